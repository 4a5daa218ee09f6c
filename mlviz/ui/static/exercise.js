// A teacher's exercise: a question, fewer controls, and scores hidden until revealed.

import { element, setText } from "./dom.js";
import * as link from "./link.js";

export function exercise() {
  const now = link.params();
  const only = now.get("only")?.split(",") ?? null;
  return { ask: (now.get("ask") ?? "").slice(0, 500), only, hidden: now.get("hide_scores") === "true" };
}

// A tab may repeat a slider of the stage, and must then hide it too.
export function visible(control) {
  const { only } = exercise();
  return !only || only.includes(control.key) || !link.stage.controls.some(({ key }) => key === control.key);
}

export class Banner {
  constructor() {
    const drop = (keys) => () => link.set(Object.fromEntries(keys.map((key) => [key, null])));
    [this.label, this.question] = [element("strong"), element("p")];
    this.reveal = element("button.primary", { type: "button", onclick: drop(["hide_scores"]) });
    this.leave = element("button.leave", { type: "button", onclick: drop(link.EXERCISE_KEYS) }, "×");
    this.root = element("div.exercise", {}, this.label, this.question, element("div.actions", {}, this.reveal, this.leave));
    // The figure gives up the height that the question takes.
    new ResizeObserver(() => {
      if (this.root.isConnected) document.documentElement.style.setProperty("--taken", `${this.root.offsetHeight && this.root.offsetHeight + 8}px`);
    }).observe(this.root);
  }

  show(words) {
    const { ask, only, hidden } = exercise();
    this.root.hidden = !(ask || only || hidden);
    document.documentElement.classList.toggle("exercising", !this.root.hidden);
    setText(this.label, words.exercise_label);
    setText(this.question, ask);
    setText(this.reveal, words.reveal);
    this.reveal.hidden = !hidden;
    this.leave.ariaLabel = this.leave.title = words.leave_exercise;
  }
}
