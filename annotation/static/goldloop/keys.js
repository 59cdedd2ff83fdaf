// Keys go by position, so they are the same on AZERTY, Cyrillic and every other layout.

/** Labels take the digit row and the row below it. Commands keep to the two rows under those. */
export const LABEL_KEYS = [..."1234567890"].map((digit) => `Digit${digit}`).concat([..."QWERTYUIOP"].map((letter) => `Key${letter}`));

const DOUBLE_PRESS_MS = 250;

export const isTyping = (event) => event.target.matches("input, textarea, select");

/** Null for what is not a plain press: a shortcut, a held key, or a step in composing a character. */
export function codeOf(event) {
  if (event.isComposing || event.keyCode === 229 || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return null;
  return event.code.replace(/^Numpad(\d)$/, "Digit$1").replace("NumpadEnter", "Enter");
}

/** Tells whether a press repeats the one that just ended an item, so that it cannot answer the next unread. */
export function doublePressGuard() {
  let last = null;
  let ending = null;
  return {
    isEcho(code, event) {
      last = { code, at: event.timeStamp };
      return ending?.code === code && event.timeStamp - ending.at < DOUBLE_PRESS_MS;
    },
    itemEnded() {
      ending = last;
    },
  };
}

/** Presses the control that has this key as its data-key. */
export function pressControl(code) {
  const control = document.querySelector(`[data-key="${CSS.escape(code)}"]`);
  control?.click();
  return Boolean(control);
}

/** Where the browser knows the layout, letter keys show what is printed on them. */
export async function printLayout() {
  const layout = await navigator.keyboard?.getLayoutMap();
  for (const control of layout ? document.querySelectorAll("[data-key^=Key], [data-position^=Key]") : []) {
    const printed = layout.get(control.dataset.key ?? control.dataset.position);
    if (printed) control.querySelector("kbd").textContent = printed.toUpperCase();
  }
}
