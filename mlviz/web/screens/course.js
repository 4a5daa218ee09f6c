// The course by chapters, with how far this browser has got.

import { element, thumbnail } from "../core/dom.js";

/** @param {App} app @param {LessonLink} lesson @param {Sketch} picture @param {string} state @param {boolean} done */
export const lessonCard = (
  { pages },
  { number, title, topic, address },
  { points, paths },
  state,
  done,
) =>
  element(
    "a",
    pages.to(address),
    thumbnail(points, paths),
    element(
      "span",
      {},
      `${number} · ${topic}`,
      element("strong", {}, title),
      state && element(done ? "span.state.done" : "span.state", {}, done ? `✓ ${state}` : state),
    ),
  );

/** @param {string[]} problems */
export const alerts = (problems) =>
  problems.map((problem) => element("p.problem", { role: "alert" }, problem));

/** @implements {Page} */
export class Course {
  root = element("section.course");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  update() {
    const { setup, pages, notes } = this.app;
    const { chapters, pictures, intro, problems, words, lang } = setup;
    const progress = notes.lessons.read();
    /** @param {LessonLink} lesson */
    const done = ({ name }) => progress[name] === true;
    /** @param {LessonLink} lesson */
    const card = (lesson) => {
      const state = done(lesson) ? words.done : progress[lesson.name] && words.started;
      return lessonCard(this.app, lesson, pictures[lesson.name], state, done(lesson));
    };
    /** @param {Chapter} chapter */
    const section = ({ title, lessons }) =>
      element(
        "section.chapter",
        {},
        element(
          "header",
          {},
          element("h2", {}, title),
          element(
            "span.caption",
            {},
            `${lessons.filter(done).length} / ${lessons.length} ${words.done}`,
          ),
        ),
        element("div.links", {}, lessons.map(card)),
      );
    const next = chapters.flatMap(({ lessons }) => lessons).find((lesson) => !done(lesson));
    this.root.replaceChildren(
      element("h1", {}, intro[0]),
      element("p.about", {}, intro[1]),
      element(
        "div.buttons-row",
        {},
        next &&
          element(
            "a.button.primary",
            pages.to(next.address),
            Object.keys(progress).length ? words.go_on_learning : words.start_learning,
          ),
        element("a.button", pages.to(`lessons?desk=true&lang=${lang}`), words.desk),
      ),
      ...alerts(problems),
      ...chapters.map(section),
    );
  }
}
