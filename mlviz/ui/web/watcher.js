// Tells the server whether the open tab is on screen. On a phone it seldom is, and then is not computed.

import { element } from "./dom.js";
import { persistent, scroller, tabRow, tabs } from "./streamlit.js";

const LABELS = 72; // the height of the row of tabs, which alone is no reason to fill them
const ROOM = 440;

// A tab that is picked at the foot of the window would otherwise open out of sight.
addEventListener(
  "click",
  ({ target }) => {
    const row = tabRow(/** @type {Element} */ (target));
    const top = row && row.getBoundingClientRect().top + ROOM - innerHeight;
    const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
    if (top > 0) scroller().scrollBy({ top, behavior });
  },
  true,
);

export default persistent((first) => {
  let message = first;
  const observer = new IntersectionObserver(
    (entries) => {
      const seen = entries.at(-1).isIntersecting;
      if (seen !== message.seen) message.report("seen", seen);
    },
    // Inside a course page, a margin counts only against a root of our own.
    { root: document, rootMargin: `0px 0px -${LABELS}px` },
  );
  return {
    root: element("div"),
    update(latest) {
      message = latest;
      // Observing afresh reports again, which a new session needs.
      observer.disconnect();
      observer.observe(tabs());
    },
    destroy: () => observer.disconnect(),
  };
});
