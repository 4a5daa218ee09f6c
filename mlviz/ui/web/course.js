// The course by chapters, with how far this browser has got.

import { element, thumbnail } from "./dom.js";
import * as link from "./link.js";
import { lessonProgress } from "./storage.js";
import { persistent } from "./streamlit.js";

/** @param {LessonLink} lesson @param {Sketch} picture @param {string} state @param {boolean} done */
export const lessonCard = ({ number, title, topic, address }, { points, paths }, state, done) =>
  element(
    "a",
    { href: address, onclick: link.open(address) },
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

export default persistent(() => {
  const root = element("section.mlviz.course");
  /** @param {Message} message */
  function update({ chapters, pictures, intro, problems, words }) {
    Object.assign(link.stage, { link: null, controls: [], view: null });
    const progress = lessonProgress.read();
    /** @param {LessonLink} lesson */
    const done = ({ name }) => progress[name] === true;
    /** @param {LessonLink} lesson */
    const card = (lesson) => {
      const state = done(lesson) ? words.done : progress[lesson.name] && words.started;
      return lessonCard(lesson, pictures[lesson.name], state, done(lesson));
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
    const desk = `lessons?desk=true&lang=${document.documentElement.lang.slice(0, 2)}`;
    root.replaceChildren(
      element("h1", {}, intro[0]),
      element("p.about", {}, intro[1]),
      element(
        "div.buttons-row",
        {},
        next &&
          element(
            "a.button.primary",
            { href: next.address, onclick: link.open(next.address) },
            Object.keys(progress).length ? words.go_on_learning : words.start_learning,
          ),
        element("a.button", { href: desk, onclick: link.open(desk) }, words.desk),
      ),
      ...alerts(problems),
      ...chapters.map(section),
    );
  }
  return { root, update };
});
