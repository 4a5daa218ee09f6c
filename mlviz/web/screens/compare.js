// The Compare page: one pane, with its own controls.

import { exercise } from "../core/exercise.js";
import { parseFrame } from "../plot/plot.js";
import { saveWall } from "../plot/saving.js";
import { Pane } from "./pane.js";

/** @implements {Page} */
export class Compare {
  /** @param {App} app */
  constructor(app) {
    const { link, live } = app;
    this.app = app;
    /** @type {Pane} */
    this.pane = new Pane("section.pane.compare", app, {
      follower: () => live,
      download: () => saveWall(this.pane.figures, this.pane.frame.caption),
    });
    this.root = this.pane.root;
    live.follow([{ pane: "main", query: link.ofFigure, paint: this.paint.bind(this) }]);
  }

  /** @param {string} text @param {boolean} current */
  paint(text, current) {
    const [{ pane }, { link, pages, words }] = [this, this.app];
    /** @type {CompareFrame} */
    const frame = parseFrame(text, this.app);
    const { hidden } = exercise(link);
    pane.root.classList.toggle("concealed", hidden);
    if (current) {
      link.stage = { link: frame.link, of: link.run(), rejected: [], controls: frame.controls };
      pages.rememberProject(frame.carry);
    }
    if (!(frame.unread && pane.row.children.length)) pane.showControls(frame.controls, current);
    pane.show({ ...frame, title: "", notices: hidden ? [words.scores_hidden] : [] });
  }

  clear() {
    this.pane.show({ status: "ready", message: "" });
  }

  destroy() {
    this.pane.destroy();
  }
}
