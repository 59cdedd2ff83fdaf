// Review by keyboard. Unlike labelling, a choice waits for Enter, so that a reason can go with it.
import { byId, element } from "./dom.js";
import { codeOf, isTyping, pressControl } from "./keys.js";
import { Picker } from "./picker.js";

const form = byId("decision");
let picker = null;
let takeBack = () => false;

if (form) {
  const { codebook, values, contested } = JSON.parse(byId("setup").textContent);
  picker = new Picker(byId("picker"), codebook, { onFinish() {}, onChange() {} });
  picker.reset(values, contested);
  const state = () => JSON.stringify([picker.active.name, ...picker.chosen]);
  const untouched = state();
  // A slip on this item must not cost the decision on the one before it.
  takeBack = () => {
    const isTouched = state() !== untouched;
    picker.reset(values, contested);
    return isTouched;
  };
  byId("open-help").onclick = () => picker.showDefinitions();
  byId("to-comment").onclick = () => byId("comment").focus();
  let isSent = false;
  form.onsubmit = (event) => {
    const isAside = event.submitter?.name === "aside";
    if (isSent || !(isAside || picker.confirm())) return event.preventDefault();
    isSent = true;
    for (const [question, labels] of Object.entries(isAside ? {} : picker.value())) {
      // The empty value keeps "none apply" apart from no answer.
      form.append(...["", ...labels].map((value) => element("input", { type: "hidden", name: `labels.${question}`, value })));
    }
  };
}

function press(code, event) {
  if (isTyping(event) && !byId("picker")?.contains(event.target)) {
    if (code === "Escape") event.target.blur();
    return false;
  }
  if (picker?.press(code, event)) return true;
  if (form && code === "Enter" && !event.target.matches("button, a")) byId("confirm").click();
  else if (isTyping(event)) return false;
  else if (form && code === "KeyG") byId("reason").focus();
  else return (code === "Backspace" && takeBack()) || pressControl(code);
  return true;
}

document.addEventListener("keydown", (event) => {
  const code = codeOf(event);
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return code === "KeyH" && dialog.close();
  if (code && press(code, event)) event.preventDefault();
});
