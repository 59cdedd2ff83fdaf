// Keeps an import's preview in step with what is chosen.
import { byId } from "./dom.js";

let latest = 0;

document.addEventListener("change", async (event) => {
  if (!event.target.closest("[data-refresh]")) return;
  const turn = ++latest;
  const body = new FormData(byId("preview"));
  byId("preview").ariaBusy = "true";
  // If this fails, the form's own button still updates the preview.
  const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (turn !== latest) return;
  byId("preview").ariaBusy = null;
  if (response?.redirected) return location.assign(response.url);
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("preview");
  if (!fresh) return;
  const focused = document.activeElement.id;
  const opened = [...document.querySelectorAll("details[open]")].map((details) => details.id);
  byId("preview").replaceWith(fresh);
  for (const id of opened) byId(id)?.setAttribute("open", "");
  document.dispatchEvent(new Event("input"));
  byId(focused)?.focus({ preventScroll: true });
});
