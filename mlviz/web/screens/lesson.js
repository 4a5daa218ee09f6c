// What a lesson puts around the stage: its task above the controls, and its remarks below.

import { element, setText } from "../core/dom.js";
import { changesIn, cleared } from "../core/link.js";
import { AnswerBox, answersOf, overview, resumed } from "./answers.js";

const PARTS = ["predict", "explore", "challenge"];

export class Guide {
  answer = "";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.link = app.link;
    this.back = element("a");
    this.workbench = element("a");
    this.next = element("a.button");
    this.title = element("h1");
    this.count = element("span");
    this.task = element("p.task", { tabindex: -1 });
    this.parts = PARTS.map((part) =>
      element("button", { type: "button", onclick: () => this.go(part) }),
    );
    this.choices = element("div.choices", { role: "group" });
    this.head = element(
      "div.guide",
      {},
      element("p.trail", {}, this.back, this.count),
      this.title,
      element("div.parts", {}, this.parts),
      this.task,
      this.choices,
    );
    this.outcome = element("strong");
    this.remark = element("p");
    this.verdict = element("div.verdict", { role: "status" }, this.outcome, this.remark);
    this.onward = element("button", { type: "button", onclick: () => this.go("challenge") });
    this.box = new AnswerBox(app);
    this.foot = element(
      "div.remarks",
      {},
      this.verdict,
      this.box.root,
      this.onward,
      this.next,
      this.workbench,
    );
  }

  /** Each part starts from its own settings. @param {string} part */
  go(part, guess = this.lesson.guess) {
    this.link.set({
      ...cleared(this.lesson.changed),
      ...changesIn(part === "challenge" ? this.kept() : ""),
      guess: part === "predict" ? null : guess,
      step: part === "challenge" ? part : null,
    });
    this.task.focus({ preventScroll: true });
    this.app.scrollToTop();
  }

  /** @param {StageFrame} frame @param {Setup} setup */
  show(frame, { lesson: { this: place, next, total }, homework, words, lang }) {
    const { pages, notes } = this.app;
    /** @param {HTMLElement} anchor @param {string} address @param {string} text */
    const point = (anchor, address, text) =>
      setText(Object.assign(anchor, pages.to(address)), text);
    const { lesson, verdict, status } = frame;
    this.lesson = lesson;
    if (homework) this.box.show(frame, homework, place.name, words);
    this.kept = () => (homework && answersOf(this.app, homework)[place.name]?.settings) || "";
    const { part, guess } = lesson;
    const { task, choices } = lesson.words;
    const course = homework ? overview(homework) : `lessons?lang=${lang}`;
    const all = homework ? words.to_homework : words.all_lessons;
    point(this.back, course, `‹ ${all}`);
    point(this.workbench, lesson.workbench, words.open_workbench);
    point(
      this.next,
      !next ? course : homework ? resumed(this.app, homework, next) : next.address,
      next ? words.next_lesson + next.title : all,
    );
    setText(this.count, `${place.topic} · ${place.number} / ${total}`);
    setText(this.title, place.title);
    setText(this.task, task);
    setText(this.onward, words.to_challenge);
    [words.predict, words.explore, words.challenge].forEach((name, i) => {
      setText(this.parts[i], `${i + 1} ${name}`);
      this.parts[i].ariaCurrent = PARTS[i] === part ? "step" : null;
      this.parts[i].disabled = !guess && PARTS[i] !== part && i > 0;
    });
    this.choices.hidden = part !== "predict";
    this.choices.ariaLabel = words.predict;
    if (this.choices.textContent !== Object.values(choices).join("")) {
      const button = (/** @type {string[]} */ [number, text]) =>
        element("button", { type: "button", onclick: () => this.go("explore", number) }, text);
      this.choices.replaceChildren(...Object.entries(choices).map(button));
    }
    this.foot.hidden = part === "predict";
    this.onward.hidden = part !== "explore";
    this.next.hidden = part !== "challenge";
    // A remark is about the figure beside it, so it goes when there is no result.
    this.verdict.hidden = !verdict;
    for (const way of [this.onward, this.next])
      way.classList.toggle("primary", Boolean(verdict?.met));
    if (!verdict) return;
    const { met, remark, answer } = verdict;
    // Once the answer has been shown, trying other settings does not take it back.
    this.answer = answer ?? this.answer;
    const predicted = !this.answer
      ? words.you_predicted + choices[guess]
      : (this.answer === guess ? words.predicted_well : words.the_answer) + choices[this.answer];
    setText(
      this.outcome,
      part === "explore" ? predicted : met ? `✓ ${words.challenge_met}` : words.not_yet,
    );
    setText(this.remark, remark);
    this.verdict.classList.toggle("met", met);
    if (!notes.lessons.read()[place.name]) notes.lessons.write(place.name, "started");
    // A link that already holds a solution is somebody else's work.
    if (part === "challenge" && !met) this.tried = place.name;
    if (met && part === "challenge" && status !== "pending" && this.tried === place.name)
      notes.lessons.write(place.name, true);
  }
}
