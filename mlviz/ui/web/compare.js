// The Compare page: one pane, with its own controls.

import { exercise } from "./exercise.js";
import * as link from "./link.js";
import { Live } from "./live.js";
import { Pane } from "./pane.js";
import { parseFrame } from "./plot.js";
import { saveWall } from "./saving.js";
import { fillWindow, persistent } from "./streamlit.js";

export default persistent((first) => {
  /** @type {Pane} */
  const pane = new Pane("section.mlviz.pane.compare", first, {
    follower: () => live,
    retry: () => live.askAgain(),
    download: () => saveWall(pane.figures, pane.frame.caption),
  });

  /** @param {string} text @param {boolean} current */
  function paint(text, current) {
    const frame = parseFrame(text, pane.root, pane.setup.dark);
    const { hidden } = exercise();
    pane.root.classList.toggle("concealed", hidden);
    if (current)
      Object.assign(link.stage, {
        link: frame.link,
        of: link.run(),
        rejected: [],
        view: null,
        controls: frame.controls,
      });
    if (current) link.rememberProject(frame.carry);
    if (!(frame.unread && pane.row.children.length)) pane.showControls(frame.controls, current);
    pane.show({ ...frame, title: "", notices: hidden ? [pane.setup.words.scores_hidden] : [] });
  }

  const live = new Live(pane.root, [{ pane: "main", query: link.ofFigure, paint }]);
  const stopFilling = fillWindow(pane.root);
  return {
    root: pane.root,
    update(message) {
      pane.setup = message;
      live.receive(message);
    },
    destroy() {
      stopFilling();
      live.destroy();
      pane.destroy();
    },
  };
});
