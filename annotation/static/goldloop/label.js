// The labelling screen. It holds a few items ahead, so no key press waits for the server.
import { byId, element } from "./dom.js";
import { codeOf, doublePressGuard, isTyping, pressControl } from "./keys.js";
import { Outbox, call } from "./outbox.js";
import { Picker } from "./picker.js";

const LONG_TEXT = 700;
const IDLE_POLL_MS = 4000;
const TALLY_MS = 20000;
const MOST_RECENT = 20;

const setup = JSON.parse(byId("setup").textContent);
const request = (method, url, body) => call(method, url, setup.csrfCookie, body);
const guard = doublePressGuard();

let picker;
let newerCodebook = null;
let queue = [];
let current = null;
let recent = []; // newest first; each has its `answer`
let revising = -1; // the place in `recent` of the item on screen
let feedbackFor = null;
let tally = null;
let talliedAt = 0;
let shownAt = 0;
let nextStatus = null;
let asking = false;
let askAgain = false;
let poll;
const answered = new Set();

const outbox = new Outbox(setup.owner, (id, answer) => request("PUT", setup.urls.answer.replace("/0/", `/${id}/`), answer), {
  onChange: showSaved,
  onSaved({ assignment }, receipt) {
    if (feedbackFor?.id === assignment.id) showFeedback(receipt.feedback);
    if (!outbox.waiting.size) topUp();
  },
  onRefused({ assignment }, { detail }) {
    byId("trouble").textContent = `An answer was not saved, so its item comes again. ${detail}`;
    byId("trouble").hidden = false;
    answered.delete(assignment.id);
    recent = recent.filter((each) => each.id !== assignment.id);
    queue.push({ ...assignment, answer: undefined, again: true });
    if (!current || feedbackFor) showNext();
  },
});

function useCodebook(codebook) {
  picker = new Picker(byId("picker"), codebook, {
    onFinish: () => submit(false),
    onChange: (changed) => (byId("confirm").hidden = !changed.chosen.has(changed.active.name)),
  });
}

async function topUp() {
  askAgain = asking;
  if (asking) return;
  asking = true;
  clearTimeout(poll);
  const { status, data } = await request("POST", setup.urls.next);
  nextStatus = status;
  if (status === 200) {
    if (data.codebook_version !== (newerCodebook ?? picker.codebook).version) {
      const codebook = await request("GET", setup.urls.codebook);
      if (codebook.status === 200) newerCodebook = codebook.data;
    }
    const kept = queue.filter((each, place) => each.again || (place === 0 && revising >= 0));
    const isNew = ({ id }) => !answered.has(id) && id !== current?.id && !kept.some((each) => each.id === id);
    queue = [...kept, ...data.assignments.filter(isNew)];
    if (!current && queue.length) showNext();
    if (!current || Date.now() > talliedAt + TALLY_MS) await updateTally();
  }
  asking = false;
  showSaved();
  if (!current) showIdle();
  if (askAgain) topUp();
  else if (!current) poll = setTimeout(() => !document.hidden && topUp(), IDLE_POLL_MS);
}

async function updateTally() {
  const { status, data } = await request("GET", setup.urls.work);
  talliedAt = Date.now();
  if (status === 200 && !outbox.waiting.size) tally = data;
  showTally();
}

function showTally() {
  const total = tally ? tally.answered + tally.left : 0;
  byId("tally").textContent = total ? `${tally.answered} done, up to ${tally.left} to go` : "";
  Object.assign(byId("progress"), { hidden: !total, max: total || 1, value: tally?.answered ?? 0 });
}

function showSaved() {
  const { isFailing } = outbox;
  const unsaved = outbox.waiting.size;
  const status = unsaved ? outbox.lastStatus : nextStatus;
  const cause = { 0: "offline", 401: "signed out", 403: "signed out", 404: "no access" }[status] ?? "server error";
  const mark = byId("saved");
  mark.textContent = isFailing ? `✕ ${unsaved} not saved: ${cause}` : unsaved ? "Saving…" : answered.size && byId("trouble").hidden ? "✓ Saved" : "";
  mark.className = `saved ${isFailing ? "failing" : unsaved ? "pending" : ""}`;
  byId("signed-out").hidden = status !== 401 && status !== 403;
  if (isFailing && !current) showIdle();
}

function showIdle() {
  const marks = tally?.qualification;
  const result = marks ? `Qualification: ${marks.right} of ${marks.items} right, ${marks.passed ? "passed" : "not passed"}. ` : "";
  let [title, text] = [answered.size ? "All done for now" : "Nothing to label now", `${result}New items appear here when a round opens.`];
  if (nextStatus === 404) [title, text] = ["You no longer have a role in this project", "Ask its coordinator."];
  else if (nextStatus !== 200 || outbox.isFailing) [title, text] = ["Waiting for the server", "Your answers are kept on this device until it has them."];
  else if (outbox.waiting.size) [title, text] = ["Saving your answers", "More items follow once they are saved."];
  else if (tally?.left) [title, text] = ["Others are holding the last items", "Any that they leave will appear here."];
  else if (tally?.paused) [title, text] = ["The round is paused", "Items appear here when it resumes."];
  byId("idle-title").textContent = title;
  byId("idle-text").textContent = text;
}

function bannerFor({ kind, shown, answer }) {
  const labels = Object.values(shown ?? {}).flat().join(", ");
  if (answer) return "You have answered this. Choose again to change it, or press Esc to go on.";
  if (kind === "qualification") return "Qualification: you see the right answer after each item.";
  if (!shown) return "";
  if (!Object.keys(shown).length) return "This item is in dispute. Your answer settles it.";
  return `${kind === "label" ? "Suggested" : "Earlier label"}: ${labels || "none"}. Press Enter to confirm, or choose another.`;
}

function show(assignment) {
  current = assignment;
  feedbackFor = null;
  byId("work").hidden = !assignment;
  byId("idle").hidden = Boolean(assignment);
  if (!assignment) return showIdle();
  if (newerCodebook) useCodebook(newerCodebook);
  newerCodebook = null;
  const { item, answer, shown } = assignment;
  byId("context").textContent = item.context ?? "";
  byId("text").textContent = item.text;
  byId("text").classList.toggle("long", item.text.length > LONG_TEXT);
  byId("metadata").textContent = Object.entries(item.metadata ?? {}).map(([name, cell]) => `${name}: ${cell}`).join(" · ");
  byId("banner").textContent = bannerFor(assignment);
  byId("banner").hidden = !byId("banner").textContent;
  byId("feedback").hidden = true;
  byId("picker").hidden = false;
  byId("confirm").firstChild.data = "Confirm ";
  byId("comment").value = answer?.comment ?? "";
  setDoubt(answer?.doubt ?? false);
  picker.reset(answer?.labels ?? shown);
  scrollTo(0, 0);
  shownAt = performance.now();
}

function showNext() {
  revising = -1;
  show(queue.shift() ?? null);
  if (!current && !outbox.waiting.size) topUp(); // otherwise the last receipt does
}

function submit(skipped) {
  if (!current || feedbackFor) return;
  const doubt = byId("doubt").ariaPressed === "true";
  const answer = {
    labels: skipped ? {} : picker.value(),
    skipped,
    doubt,
    comment: doubt ? byId("comment").value : "",
    seconds: Math.round(performance.now() - shownAt) / 1000,
    codebook_version: picker.codebook.version,
  };
  const assignment = { ...current, answer };
  if (tally && !current.answer) Object.assign(tally, { answered: tally.answered + 1, left: Math.max(tally.left - 1, 0) });
  answered.add(assignment.id);
  guard.itemEnded();
  byId("trouble").hidden = true;
  outbox.add(assignment, answer);
  showTally();
  if (assignment.kind === "qualification") return awaitFeedback(assignment);
  recent = [assignment, ...recent.filter((each) => each.id !== assignment.id)].slice(0, MOST_RECENT);
  showNext();
}

function awaitFeedback(assignment) {
  feedbackFor = assignment;
  byId("picker").hidden = byId("confirm").hidden = true;
  byId("feedback").hidden = false;
  byId("feedback").replaceChildren("Checking…");
}

function showFeedback({ correct, labels }) {
  const lines = picker.codebook.questions
    .filter(({ name }) => Object.hasOwn(labels, name))
    .map((question) => {
      const right = question.labels.filter((label) => labels[question.name].includes(label.name));
      const names = right.map((label) => label.name).join(", ") || "none";
      return element("p", { dir: "auto" }, `${question.name}: `, element("b", {}, names), " ", right.map((label) => label.definition).join(" "));
    });
  const verdict = correct ? "✓ Right" : "✕ Not quite. The right answer is:";
  byId("feedback").replaceChildren(element("p", { className: `notice ${correct ? "success" : "error"}` }, verdict), ...lines);
  byId("confirm").firstChild.data = "Go on ";
  byId("confirm").hidden = false;
}

function revise(place) {
  if (!recent[place] || feedbackFor) return;
  if (current && revising < 0) queue.unshift(current);
  revising = place;
  show(recent[place]);
}

function setDoubt(raised) {
  byId("doubt").ariaPressed = raised;
  byId("doubt-box").hidden = !raised;
}

function listRecent() {
  const entry = (assignment, place) => {
    const { labels, skipped, doubt } = assignment.answer;
    const open = element("button", { type: "button", className: "snippet", dir: "auto" }, assignment.item.text.slice(0, 200));
    open.onclick = () => {
      byId("recent").close();
      revise(place);
    };
    const names = [...(skipped ? ["skipped"] : Object.values(labels).flat()), ...(doubt ? ["doubt"] : [])];
    const href = `${setup.urls.item}?id=${encodeURIComponent(assignment.item.id)}`;
    const discussion = skipped ? [] : [element("a", { href }, "Discussion")];
    const tags = names.map((name) => element("span", { className: "tag" }, name));
    return element("li", {}, open, element("div", { className: "row meta" }, ...tags, ...discussion));
  };
  byId("recent-list").replaceChildren(...(recent.length ? recent.map(entry) : [element("li", {}, "You have not answered anything yet.")]));
  byId("recent-list").querySelector("button")?.focus();
}

const commands = {
  confirm() {
    if (feedbackFor && !byId("confirm").hidden) {
      guard.itemEnded();
      showNext();
    } else if (current && !feedbackFor && picker.confirm()) submit(false);
  },
  undo: () => (current && !feedbackFor && picker.step(-1)) || revise(revising + 1),
  skip: () => submit(true),
  doubt() {
    if (!current || feedbackFor) return;
    setDoubt(byId("doubt").ariaPressed !== "true");
    byId("comment").focus();
  },
  "open-help": () => picker.active && picker.showDefinitions(),
  "open-recent"() {
    byId("recent").showModal();
    listRecent();
  },
};
for (const [id, run] of Object.entries(commands)) {
  byId(id).onclick = (event) => {
    if (event.detail) byId(id).blur();
    run();
  };
}

function press(code, event) {
  const isInPicker = byId("picker").contains(event.target);
  if (isTyping(event) && !isInPicker) {
    const isDone = code === "Escape" || (code === "Enter" && !event.shiftKey);
    if (isDone) event.target.blur();
    return isDone;
  }
  if (guard.isEcho(code, event)) return true;
  if (current && !feedbackFor && picker.press(code, event)) return true;
  if (code === "Enter" && !event.target.matches("button, a")) commands.confirm();
  else if (code === "Backspace" && !event.target.value) commands.undo();
  else if (code === "Escape" && revising >= 0) showNext();
  else return !isTyping(event) && pressControl(code);
  return true;
}

document.addEventListener("keydown", (event) => {
  const code = codeOf(event);
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return code === "KeyH" && dialog.close();
  // A held Enter would otherwise keep pressing the focused label.
  if (code ? press(code, event) : event.repeat && event.target.matches("button") && event.key === "Enter") event.preventDefault();
});
document.addEventListener("click", (event) => event.detail && guard.isEcho("click", event) && event.stopPropagation(), true);

// Time in another tab is not time spent on the item.
let hiddenAt = 0;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = performance.now();
  else {
    shownAt += performance.now() - Math.max(hiddenAt, shownAt);
    if (!current) topUp();
  }
});

useCodebook(setup.codebook);
for (const { assignment } of outbox.waiting.values()) {
  answered.add(assignment.id);
  if (assignment.kind !== "qualification") recent.unshift(assignment);
}
outbox.flush();
topUp().then(async () => {
  byId("idle").hidden = Boolean(current);
  const { status, data } = await request("GET", setup.urls.recent);
  if (status === 200) recent.push(...data.assignments.filter(({ id }) => !answered.has(id)));
  if (byId("recent").open) listRecent();
});
