// The questions and their labels, for the labelling screen and for review.
import { byId, element } from "./dom.js";
import { LABEL_KEYS, printLayout } from "./keys.js";

const FEWEST_TO_FIND = 11;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[_-]/g, " ").toLowerCase();

export class Picker {
  /** `onFinish` runs when the last question gets its answer, and `onChange` after any change. */
  constructor(root, codebook, { onFinish, onChange }) {
    Object.assign(this, { codebook, onFinish, onChange, chosen: new Map(), active: null, finding: false });
    this.questions = codebook.questions.map((question) => this.build(question));
    root.replaceChildren(...this.questions.map((question) => question.node));
    printLayout();
  }

  build(source) {
    const question = { ...source, summary: element("span", { className: "tag", dir: "auto" }), cursor: 0 };
    const option = (name, code, title) => {
      const key = code ? [element("kbd", {}, code.at(-1))] : [];
      const button = element("button", { type: "button", title }, ...key, element("bdi", {}, name ?? "None of these"));
      if (code) button.dataset.position = code;
      button.onclick = (event) => {
        if (event.detail) button.blur(); // or Enter would press it again
        this.choose(question, name);
      };
      return { name, code, button };
    };
    question.options = source.labels.map((label, index) => option(label.name, LABEL_KEYS[index], label.definition));
    if (source.kind === "multi") question.options.push(option(null, "KeyN", ""));
    const amount = source.labels.length > LABEL_KEYS.length ? "many" : question.options.length <= 4 ? "few" : "";
    question.grid = element("div", { className: `options ${amount}` }, ...question.options.map((each) => each.button));
    question.find = element("input", { type: "search", placeholder: "Find a label", autocomplete: "off" });
    if (matchMedia("(hover: hover)").matches) question.find.placeholder = "Press F and type to find a label";
    question.find.ariaLabel = `Find a label for ${source.name}`;
    question.find.oninput = () => this.filter(question, 0);
    question.find.onfocus = () => (this.finding = true);
    const prompt = (source.prompt || source.name) + (source.kind === "multi" ? " (all that apply)" : "");
    question.heading = element("button", { type: "button", className: "prompt" }, element("bdi", {}, prompt), question.summary);
    question.heading.onclick = (event) => {
      if (event.detail) question.heading.blur();
      this.activate(question);
    };
    question.node = element("div", { className: "question" }, question.heading, question.find, question.grid);
    question.node.role = "group";
    question.node.ariaLabel = source.name;
    return question;
  }

  /** `values` and `contested` map question names to label names. */
  reset(values = {}, contested = {}) {
    this.chosen = new Map();
    for (const question of this.questions) {
      const given = Object.hasOwn(values, question.name) ? values[question.name] : null;
      const offered = given?.filter((name) => question.labels.some((label) => label.name === name));
      if (offered && offered.length === given.length) this.chosen.set(question.name, offered);
      const disputed = Object.hasOwn(contested, question.name) ? contested[question.name] : [];
      for (const { name, button } of question.options) button.classList.toggle("contested", disputed.includes(name));
    }
    this.activate(this.unanswered() ?? this.asked()[0]);
  }

  asked() {
    const asked = [];
    for (const question of this.questions) {
      const holds = ([parent, labels]) =>
        asked.some((each) => each.name === parent) && this.chosen.get(parent)?.some((name) => labels.includes(name));
      if (Object.entries(question.when).every(holds)) asked.push(question);
    }
    return asked;
  }

  unanswered() {
    return this.asked().find((question) => !this.chosen.has(question.name));
  }

  value() {
    return Object.fromEntries(this.asked().map((question) => [question.name, this.chosen.get(question.name)]));
  }

  choose(question, name) {
    if (question.kind !== "multi" || name === null) {
      this.chosen.set(question.name, name === null ? [] : [name]);
      return this.advance();
    }
    const before = this.chosen.get(question.name) ?? [];
    const after = before.includes(name) ? before.filter((each) => each !== name) : [...before, name];
    // "None of these" has its own key, so that a stray Enter is never an answer.
    if (after.length) this.chosen.set(question.name, after);
    else this.chosen.delete(question.name);
    this.activate(question);
  }

  advance() {
    const asked = this.asked();
    const next = asked[asked.indexOf(this.active) + 1] ?? this.unanswered();
    this.activate(next ?? this.active);
    if (!next) this.onFinish();
  }

  /** Enter. True if every question has its answer; otherwise it goes to the next that has none. */
  confirm() {
    const next = this.unanswered();
    if (next) this.activate(next);
    return !next;
  }

  step(by) {
    const asked = this.asked();
    const next = asked[asked.indexOf(this.active) + by];
    if (next) this.activate(next);
    return Boolean(next);
  }

  activate(active) {
    const hadFocus = this.active?.grid.contains(document.activeElement);
    const moved = this.active !== active;
    this.active = active;
    const asked = this.asked();
    for (const question of this.questions) {
      const chosen = this.chosen.get(question.name);
      question.node.hidden = !asked.includes(question);
      question.heading.ariaExpanded = question === active;
      question.summary.textContent = chosen && question !== active ? chosen.join(", ") || "none" : "";
      question.grid.hidden = question !== active;
      question.find.hidden = question !== active || question.labels.length < FEWEST_TO_FIND;
      for (const { name, button } of question.options) {
        button.ariaPressed = Boolean(name === null ? chosen?.length === 0 : chosen?.includes(name));
      }
    }
    active.find.value = "";
    this.filter(active, 0);
    // Someone who finds labels by typing keeps doing so until they press Escape.
    if (this.finding && !active.find.hidden) active.find.focus({ preventScroll: true });
    else if (document.activeElement?.matches(".picker input")) document.activeElement.blur();
    else if (hadFocus && moved) active.options[0].button.focus();
    this.onChange(this);
  }

  filter(question, cursor) {
    const query = fold(question.find.value).trim();
    const rank = ({ name }) => (fold(name) === query ? 0 : fold(name).startsWith(query) ? 1 : 2);
    const fits = ({ name }) => name !== null && query.split(" ").every((word) => fold(name).includes(word));
    question.found = query ? question.options.filter(fits).sort((a, b) => rank(a) - rank(b)) : [];
    question.cursor = Math.max(Math.min(cursor, question.found.length - 1), 0);
    for (const option of question.options) {
      option.button.hidden = Boolean(query) && !question.found.includes(option);
      option.button.style.order = query ? question.found.indexOf(option) : "";
      option.button.classList.toggle("found", option === question.found[question.cursor]);
    }
  }

  /** True if the key was the picker's. Typing in its find box labels nothing until Enter. */
  press(code, event) {
    const question = this.active;
    if (event.target === question.find) {
      if (code === "Escape") {
        this.finding = false;
        question.find.blur();
        this.activate(question);
      } else if (code === "ArrowDown" || code === "ArrowUp") {
        this.filter(question, question.cursor + (code === "ArrowDown" ? 1 : -1));
      } else if (code === "Enter" && question.find.value) {
        if (question.found.length) this.choose(question, question.found[question.cursor].name);
      } else return false;
      return true;
    }
    const option = question.options.find((each) => each.code === code);
    if (option) this.choose(question, option.name);
    else if ((code === "KeyF" || code === "Slash") && !question.find.hidden) question.find.focus();
    else if (code === "ArrowLeft" || code === "ArrowRight") this.step(code === "ArrowLeft" ? -1 : 1);
    else return false;
    return true;
  }

  showDefinitions() {
    const key = (index) => this.active.options[index].button.querySelector("kbd")?.cloneNode(true) ?? "";
    const entry = ({ name, definition, examples }, index) =>
      element(
        "div",
        {},
        element("h3", { className: "row" }, key(index), element("bdi", {}, name)),
        element("p", { dir: "auto" }, definition || "No definition yet."),
        element("ul", { className: "examples" }, ...examples.map((text) => element("li", { dir: "auto" }, text))),
      );
    const { guidelines } = this.codebook;
    byId("definitions").replaceChildren(
      ...this.active.labels.map(entry),
      ...(guidelines ? [element("h3", {}, "Guidelines"), element("p", { className: "prose", dir: "auto" }, guidelines)] : []),
    );
    byId("help").showModal();
    byId("definitions").scrollTop = 0;
  }
}
