// A student's homework answers, which only their browser keeps, and the box that takes them.

import { numberIn } from "../controls/typing.js";
import { element, setText } from "../core/dom.js";

/**
 * As in lessons/homework/hand_ins.py, and two things that only the page needs.
 * @typedef {object} Answer
 * @property {number} sample
 * @property {string} settings
 * @property {number | null} number
 * @property {string} read_at
 * @property {string} words
 * @property {boolean} met
 * @property {string} guess
 */

/** As the sample does, this ignores case and spacing. @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
/** @param {string} one @param {string} other */
export const sameText = (one, other) => folded(one) === folded(other);
/** @param {HomeworkSpec} homework */
const keyOf = ({ name, student }) => folded(JSON.stringify([name, student]));

/** By lesson. @param {App} app @param {HomeworkSpec} homework @returns {Record<string, Answer>} */
export const answersOf = ({ notes }, homework) => notes.homework.read()[keyOf(homework)] ?? {};

/** @param {App} app @param {HomeworkSpec} homework @param {Record<string, Answer>} answers */
export const keepAnswers = (app, homework, answers) =>
  app.notes.homework.write(keyOf(homework), { ...answersOf(app, homework), ...answers });

/** Where the student left off. @param {App} app @param {HomeworkSpec} homework @param {LessonLink} lesson */
export function resumed(app, homework, { name, address }) {
  const answer = answersOf(app, homework)[name];
  return answer
    ? `${address}&${new URLSearchParams({ guess: answer.guess, step: "challenge" })}&${answer.settings}`
    : address;
}

/** The homework's own page. @param {HomeworkSpec} homework */
export const overview = ({ address, student }) => `${address}&${new URLSearchParams({ student })}`;

export class AnswerBox {
  question = element("span");
  hint = element("p.caption", { role: "status" });
  prompt = element("span");
  /** @type {HTMLInputElement} */
  number = element("input", { name: "answer", autocomplete: "off", maxlength: 30 });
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

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.link = app.link;
    this.number.oninput = () => {
      const number = numberIn(this.number.value);
      this.save({ number: Number.isNaN(number) ? null : number, read_at: this.screen.settings });
    };
    this.explanation.oninput = () => this.save({ words: this.explanation.value });
    // Otherwise the next key here would put this tab's old text over the other's.
    app.notes.homework.watch(() => this.fill(), app.screenLife.signal);
  }

  get answer() {
    return this.homework && answersOf(this.app, this.homework)[this.name];
  }

  /** @param {Partial<Answer>} changes */
  save(changes) {
    const answer = { ...this.answer, ...changes };
    if (JSON.stringify(answer) !== JSON.stringify(this.answer))
      keepAnswers(this.app, this.homework, { [this.name]: answer });
    this.fill();
  }

  fill() {
    const { answer, words } = this;
    if (!answer) return;
    const typed = numberIn(this.number.value);
    if ((Number.isNaN(typed) ? null : typed) !== answer.number)
      this.number.value = String(answer.number ?? "");
    if (this.explanation.value !== answer.words) this.explanation.value = answer.words;
    const unread = this.number.value.trim() && answer.number === null;
    const moved = answer.number !== null && answer.read_at !== this.screen.settings;
    const problem =
      (unread && words.not_a_number) ||
      (!this.app.notes.homework.isSafe() && words.not_stored) ||
      (moved && words.read_elsewhere);
    setText(this.hint, problem || words.answer_kept);
    this.hint.classList.toggle("problem", Boolean(unread) || !this.app.notes.homework.isSafe());
  }

  /** @param {StageFrame} frame @param {HomeworkSpec} homework @param {string} name @param {Words} words */
  show({ lesson, verdict, status }, homework, name, words) {
    if (lesson.part !== "challenge") this.root.hidden = true;
    if (lesson.part !== "challenge" || !lesson.homework || status !== "ready" || !verdict) return;
    Object.assign(this, { homework, name, words, screen: lesson.homework });
    const { sample, settings, question } = lesson.homework;
    // A link from the mark sheet shows a screen, and is not work to keep.
    const visiting = this.link.params().has("sample");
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
  }

  name = "";
  /** @type {HomeworkSpec} */
  homework;
  /** @type {AnswerSpec} */
  screen;
  /** @type {Words} */
  words;
}
