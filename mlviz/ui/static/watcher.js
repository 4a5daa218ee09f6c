// Tells the server whether the open tab is on screen. On a phone it seldom is, and then is not computed.

import { element, persistent } from "./dom.js";

const LABELS = 72; // the height of the row of tabs, which alone is no reason to fill them
const ROOM = 440;

// A tab that is picked at the foot of the window would otherwise open out of sight.
addEventListener("click", ({ target }) => {
  const row = target.closest?.(".st-key-tabs [role=tablist]");
  const top = row && row.getBoundingClientRect().top + ROOM - innerHeight;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  if (top > 0) row.closest("[data-testid=stMain]").scrollBy({ top, behavior });
}, true);

export default persistent((component) => {
  const observer = new IntersectionObserver(
    (entries) => {
      const seen = entries.at(-1).isIntersecting;
      if (seen !== component.data.seen) component.setStateValue("seen", seen);
    },
    // Inside a course page, a margin counts only against a root of our own.
    { root: document, rootMargin: `0px 0px -${LABELS}px` },
  );
  return {
    root: element("div"),
    update(latest) {
      component = latest;
      // Observing afresh reports again, which a new session needs.
      observer.disconnect();
      observer.observe(document.querySelector(".st-key-tabs"));
    },
    destroy: () => observer.disconnect(),
  };
});
