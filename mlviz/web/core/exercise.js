// A teacher's exercise: a question, fewer controls, and scores hidden until revealed.

import { element, setText } from "./dom.js";
import { cleared } from "./link.js";

/** @param {Link} link */
export function exercise(link) {
  const now = link.params();
  const only = now.get("only")?.split(",") ?? null;
  return {
    ask: (now.get("ask") ?? "").slice(0, 500),
    only,
    hidden: now.get("hide_scores") === "true",
  };
}

/**
 * A view may repeat a slider of the stage, and must then hide it too.
 * @param {Link} link @param {{ key: string }} control
 */
export function visible(link, control) {
  const { only } = exercise(link);
  return (
    !only ||
    only.includes(control.key) ||
    !link.stage.controls.some(({ key }) => key === control.key)
  );
}

/**
 * Whether an exercise lets a button set this query.
 * @param {Link} link @param {string} query @param {string} [control] the key of the control that it stands for
 */
export function allows(link, query, control) {
  const { only } = exercise(link);
  if (control) return !only || only.includes(control);
  return [...new URLSearchParams(query).keys()].every((key) => visible(link, { key }));
}

/**
 * Worked lines, notices, a lesson's remarks and some labels on the figure quote the scores, so they wait
 * too.
 * @param {StageFrame} frame
 */
export function conceal(frame) {
  frame.cards = frame.cards?.map(({ label }) => ({ label, value: "?", note: "", test: false }));
  frame.lines = null;
  frame.notices = [];
  frame.verdict = null;
  if (frame.lesson) frame.lesson = { ...frame.lesson, words: frame.lesson.unfilled };
  for (const figure of /** @type {Figure[]} */ (frame.figures ?? [])) {
    figure.data = figure.data.map((trace) =>
      trace.meta === "score" ? { type: "scatter", visible: false } : trace,
    );
    for (const [i, text] of (figure.layout.meta?.bare_titles ?? []).entries()) {
      const axis = figure.layout[`${"xyz"[i]}axis`];
      if (axis) axis.title.text = text;
    }
  }
}

export class Banner {
  /** @param {App} app */
  constructor(app) {
    const { link } = app;
    this.app = app;
    this.label = element("strong");
    this.question = element("p");
    this.reveal = element("button.primary", {
      type: "button",
      onclick: () => link.set({ hide_scores: null }),
    });
    this.leave = element(
      "button.leave",
      { type: "button", onclick: () => link.set(cleared(link.keys.exercise)) },
      "×",
    );
    this.root = element(
      "div.exercise",
      {},
      this.label,
      this.question,
      element("div.actions", {}, this.reveal, this.leave),
    );
  }

  show() {
    const { link, words, root } = this.app;
    const { ask, only, hidden } = exercise(link);
    this.root.hidden = !(ask || only || hidden);
    root.classList.toggle("exercising", !this.root.hidden);
    setText(this.label, words.exercise_label);
    setText(this.question, ask);
    setText(this.reveal, words.reveal);
    this.reveal.hidden = !hidden;
    this.leave.title = words.leave_exercise;
    this.leave.ariaLabel = words.leave_exercise;
  }
}
