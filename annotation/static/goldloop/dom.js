export const byId = (id) => document.getElementById(id);

/** Children are nodes or strings. A string always stays text. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
