// A list of lessons, with those that this browser has finished ticked.

import { element, persistent } from "./dom.js";
import * as link from "./link.js";
import { finishedLessons } from "./memory.js";

export default persistent(() => {
  const root = element("section.mlviz.course");
  function update({ data: { lessons, intro, problems = [], done } }) {
    if (intro) Object.assign(link.stage, { link: null, controls: [] });
    const finished = finishedLessons.read();
    const door = ({ name, number, title, topic, address }) =>
      element(
        "a",
        { href: address, onclick: link.open(address) },
        finished[name] ? element("span.number.done", { role: "img", "aria-label": done }, "✓") : element("span.number", {}, String(number)),
        element("span", {}, element("strong", {}, title), topic),
      );
    root.replaceChildren(
      ...(intro ? [element("h1", {}, intro[0]), element("p.about", {}, intro[1])] : []),
      ...problems.map((problem) => element("p.problem", { role: "alert" }, problem)),
      element("div.doors", {}, lessons.map(door)),
    );
  }
  return { root, update };
});
