// A list of lessons, with those that this browser has finished ticked.

import { element } from "./dom.js";
import * as link from "./link.js";
import { finishedLessons } from "./storage.js";
import { persistent } from "./streamlit.js";

export default persistent(() => {
  const root = element("section.mlviz.course");
  /** @param {Message} message */
  function update({ lessons, intro, problems = [], words }) {
    if (intro) Object.assign(link.stage, { link: null, controls: [], view: null });
    const finished = finishedLessons.read();
    /** @param {LessonLink} lesson */
    const anchor = ({ name, number, title, topic, address }) =>
      element(
        "a",
        { href: address, onclick: link.open(address) },
        finished[name]
          ? element("span.number.done", { role: "img", "aria-label": words.done }, "✓")
          : element("span.number", {}, String(number)),
        element("span", {}, element("strong", {}, title), topic),
      );
    root.replaceChildren(
      ...(intro ? [element("h1", {}, intro[0]), element("p.about", {}, intro[1])] : []),
      ...problems.map((problem) => element("p.problem", { role: "alert" }, problem)),
      element("div.links", {}, lessons.map(anchor)),
    );
  }
  return { root, update };
});
