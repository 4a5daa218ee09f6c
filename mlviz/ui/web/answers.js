// A student's homework answers, which only their browser keeps, and the box that takes them.

import { element, setText } from "./dom.js";
import * as link from "./link.js";
import { storedNotes } from "./storage.js";

/**
 * As in lessons/hand_ins.py, and two things that only the page needs.
 * @typedef {object} Answer
 * @property {number} sample
 * @property {string} settings
 * @property {number | null} number
 * @property {string} read_at
 * @property {string} words
 * @property {boolean} met
 * @property {string} guess
 */
const stored = storedNotes("localStorage", "mlviz homework");

/** As the sample does, this ignores case and spacing. @param {HomeworkSpec} homework */
const keyOf = ({ name, student }) =>
  JSON.stringify([name, student]).normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** By lesson. @param {HomeworkSpec} homework @returns {Record<string, Answer>} */
export const answersOf = (homework) => stored.read()[keyOf(homework)] ?? {};

/** Where the student left off. @param {HomeworkSpec} homework @param {LessonLink} lesson */
export function resumed(homework, { name, address }) {
  const answer = answersOf(homework)[name];
  return answer ? `${address}&guess=${answer.guess}&step=challenge&${answer.settings}` : address;
}

/** The homework's own page. @param {HomeworkSpec} homework */
export const overview = ({ address, student }) => `${address}&${new URLSearchParams({ student })}`;

export class AnswerBox {
  question = element("span");
  hint = element("p.caption", { role: "status" });
  prompt = element("span");
  /** @type {HTMLInputElement} */
  number = element("input", { type: "number", step: "any", name: "answer" });
  /** @type {HTMLTextAreaElement} */
  explanation = element("textarea", { rows: 2, maxlength: 1000, name: "explanation" });
  asked = element("label", {}, this.question, this.number);
  root = element(
    "div.answer",
    { hidden: true },
    this.asked,
    this.hint,
    element("label", {}, this.prompt, this.explanation),
  );

  constructor() {
    this.number.oninput = () => {
      const number = Number.isFinite(this.number.valueAsNumber) ? this.number.valueAsNumber : null;
      this.save({ number, read_at: this.screen.settings });
    };
    this.explanation.oninput = () => this.save({ words: this.explanation.value });
  }

  get answer() {
    return answersOf(this.homework)[this.name];
  }

  /** @param {Partial<Answer>} changes */
  save(changes) {
    const answer = { ...this.answer, ...changes };
    stored.write(keyOf(this.homework), { ...answersOf(this.homework), [this.name]: answer });
    const { words } = this;
    const moved = answer.number !== null && answer.read_at !== this.screen.settings;
    const typed = this.number.validity.badInput
      ? words.not_a_number
      : moved && words.read_elsewhere;
    setText(this.hint, typed || words.answer_kept);
  }

  /** @param {Frame} frame @param {HomeworkSpec} homework @param {string} name @param {Words} words */
  show({ lesson, verdict, status }, homework, name, words) {
    if (lesson.part !== "challenge") this.root.hidden = true;
    if (lesson.part !== "challenge" || !lesson.homework || status !== "ready" || !verdict) return;
    Object.assign(this, { homework, name, words, screen: lesson.homework });
    const { sample, settings, question } = lesson.homework;
    // A link from the mark sheet shows a screen, and is not work to keep.
    const visiting = link.params().has("sample");
    this.root.hidden = false;
    this.root.classList.toggle("visiting", visiting);
    this.asked.hidden = !question;
    setText(this.question, question);
    setText(this.prompt, words.explain);
    if (visiting) return;
    if (this.answer?.sample !== sample)
      this.save({ sample, number: null, read_at: "", met: false, words: this.answer?.words ?? "" });
    // Going Back, or playing on, must not undo a challenge that was met.
    const better = verdict.met || !this.answer.met;
    this.save(better ? { settings, met: verdict.met, guess: lesson.guess ?? "" } : {});
    if (document.activeElement !== this.number && !this.number.validity.badInput)
      this.number.value = String(this.answer.number ?? "");
    if (document.activeElement !== this.explanation) this.explanation.value = this.answer.words;
  }

  name = "";
  /** @type {HomeworkSpec} */
  homework;
  /** @type {AnswerSpec} */
  screen;
  /** @type {Words} */
  words;
}
