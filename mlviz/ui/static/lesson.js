// What a lesson puts around the stage: its task above the controls, and its remarks below.

import { element, setText } from "./dom.js";
import * as link from "./link.js";
import { finishedLessons } from "./memory.js";

const PARTS = ["predict", "explore", "challenge"];

function point(anchor, address, text) {
  anchor.href = address;
  anchor.onclick = link.open(address);
  setText(anchor, text);
}

export class Guide {
  constructor() {
    [this.back, this.workbench, this.next] = ["a", "a", "a.button"].map((tag) => element(tag));
    [this.title, this.count, this.task] = [element("h1"), element("span"), element("p.task", { tabindex: -1 })];
    this.parts = PARTS.map((part) => element("button", { type: "button", onclick: () => this.go(part) }));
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
    [this.outcome, this.remark] = [element("strong"), element("p")];
    this.verdict = element("div.verdict", { role: "status" }, this.outcome, this.remark);
    this.onward = element("button", { type: "button", onclick: () => this.go("challenge") });
    this.foot = element("div.remarks", {}, this.verdict, this.onward, this.next, this.workbench);
  }

  // Each part starts from its own settings.
  go(part, guess = this.lesson.guess) {
    const cleared = Object.fromEntries(this.lesson.changed.map((key) => [key, null]));
    link.set({ ...cleared, guess: part === "predict" ? null : guess, step: part === "challenge" ? part : null });
    this.task.focus({ preventScroll: true });
    document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  }

  show({ lesson, verdict, pending }, place, words) {
    this.lesson = lesson;
    const { part, guess, choices } = lesson;
    const language = new URL(place.address, document.baseURI).searchParams.get("lang");
    const course = `lessons?lang=${language}`;
    point(this.back, course, `‹ ${words.all_lessons}`);
    point(this.workbench, lesson.workbench, words.open_workbench);
    point(this.next, place.next?.address ?? course, place.next ? words.next_lesson + place.next.title : words.all_lessons);
    setText(this.count, `${place.number} / ${place.total}`);
    setText(this.title, place.title);
    setText(this.task, lesson.task);
    setText(this.onward, words.to_challenge);
    [words.predict, words.explore, words.challenge].forEach((name, i) => {
      setText(this.parts[i], `${i + 1} ${name}`);
      this.parts[i].ariaCurrent = PARTS[i] === part ? "step" : null;
      this.parts[i].disabled = !guess && PARTS[i] !== part && i > 0;
    });
    this.choices.hidden = part !== "predict";
    this.choices.ariaLabel = words.predict;
    if (this.choices.textContent !== Object.values(choices).join("")) {
      const button = ([number, text]) => element("button", { type: "button", onclick: () => this.go("explore", number) }, text);
      this.choices.replaceChildren(...Object.entries(choices).map(button));
    }
    this.foot.hidden = part === "predict";
    this.onward.hidden = part !== "explore";
    this.next.hidden = part !== "challenge";
    // A remark is about the figure beside it, so it goes when there is no result.
    this.verdict.hidden = !verdict;
    for (const way of [this.onward, this.next]) way.classList.toggle("primary", Boolean(verdict?.met));
    if (!verdict) return;
    const { met, remark, answer } = verdict;
    const predicted = !met ? words.you_predicted + choices[guess] : (answer === guess ? words.predicted_well : words.the_answer) + choices[answer];
    setText(this.outcome, part === "explore" ? predicted : met ? `✓ ${words.challenge_met}` : words.not_yet);
    setText(this.remark, remark);
    this.verdict.classList.toggle("met", met);
    // A link that already holds a solution is somebody else's work.
    if (part === "challenge" && !met) this.tried = place.name;
    if (met && part === "challenge" && !pending && this.tried === place.name) finishedLessons.write(place.name, true);
  }
}
