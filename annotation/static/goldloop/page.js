// What ordinary pages need: live sections, fields that depend on others, confirming and copying.
import { byId } from "./dom.js";

const withoutTokens = (node) => node.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

async function keepLive() {
  let shown = byId("live") && withoutTokens(byId("live"));
  while (byId("live")?.dataset.live) {
    await new Promise((resume) => setTimeout(resume, 1000 * byId("live").dataset.live));
    if (document.hidden) continue;
    // While the server is away the page keeps what it has, and asks again.
    const response = await fetch(location.href).catch(() => null);
    if (response?.redirected) return location.assign(response.url);
    if (!response?.ok) continue;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
    if (!fresh || withoutTokens(fresh) === shown) continue;
    shown = withoutTokens(fresh);
    const controls = () => [...byId("live").querySelectorAll("a, button")];
    const focused = controls().includes(document.activeElement) && document.activeElement.textContent;
    byId("live").replaceWith(fresh);
    controls().find((control) => control.textContent === focused)?.focus({ preventScroll: true });
  }
}

/** data-when="kind=label final" shows an element for those values of the field; != for all others. */
function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const [, name, not, values] = part.dataset.when.match(/(\w+)(!?)=(.*)/);
    part.hidden = values.split(" ").includes(part.closest("form").elements[name].value) === Boolean(not);
  }
}

document.addEventListener("input", showWhatApplies);
document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button?.dataset.copy) {
    byId(button.dataset.copy).select();
    // Browsers offer the clipboard only on HTTPS and localhost.
    await navigator.clipboard?.writeText(byId(button.dataset.copy).value);
    button.textContent = navigator.clipboard ? "Copied" : "Press Ctrl+C";
  }
});
showWhatApplies();
keepLive();
