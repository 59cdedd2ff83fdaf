// Previews weak labels as their rules are typed.
import { byId, element } from "./dom.js";

const PAUSE_MS = 350;
const POLL_MS = 120;
const form = byId("rules");
let latest = 0;
let timer;

async function resultsOf(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.getElementById("draft") ?? page.querySelector("[role=alert]");
}

async function preview() {
  const turn = ++latest;
  const shown = () => document.querySelector(".results");
  // The section no longer shows the saved rules, so the page must stop refreshing it.
  Object.assign(shown(), { id: "draft", ariaBusy: "true" });
  let results;
  try {
    const sent = await fetch(form.action, { method: "POST", body: new FormData(form) });
    results = await resultsOf(sent);
    for (let polls = 1; results?.ariaBusy && turn === latest; polls++) {
      if (polls % 15 === 0) shown().replaceChildren(...results.childNodes); // slow, so show its progress
      await new Promise((resume) => setTimeout(resume, Math.min(POLL_MS * polls, 1000)));
      results = await resultsOf(await fetch(sent.url));
    }
  } catch {
    results = null;
  }
  if (turn !== latest) return;
  const failure = results?.textContent ?? "The preview did not reach the server. Your edits are still here.";
  shown().replaceChildren(...(results?.id === "draft" ? results.childNodes : [element("p", { className: "notice error" }, failure)]));
  shown().ariaBusy = null;
}

function previewSoon() {
  byId("threshold").value = form.elements.threshold.value;
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
}

if (form) {
  form.oninput = previewSoon;
  byId("preview").onclick = (event) => {
    event.preventDefault();
    preview();
  };
  for (const suggestion of form.querySelectorAll(".suggestion")) {
    suggestion.onclick = () => {
      const field = form.elements[suggestion.dataset.field];
      field.value = `${field.value.trim()}\n${suggestion.value}`.trim();
      field.scrollTop = field.scrollHeight;
      suggestion.disabled = true;
      previewSoon();
    };
  }
  if (byId("draft")?.ariaBusy) preview();
}
