// The home page: the first five minutes on a stage, and a link to each other page.

import { element, thumbnail } from "../core/dom.js";
import { Stage } from "./stage.js";

/** @implements {Page} */
export class Home {
  links = element("nav.links.pages");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.stage = new Stage(app);
    this.root = element("div", {}, this.stage.root, this.links);
  }

  update() {
    const { pages, setup } = this.app;
    /** @param {PageLink} link */
    const anchor = ({ page, name, pitch, points }) =>
      element(
        "a",
        pages.toPage(page),
        thumbnail(points),
        element("span", {}, element("strong", {}, name), pitch),
      );
    this.links.replaceChildren(element("h2", {}, setup.intro[0]), ...setup.pageLinks.map(anchor));
  }

  destroy() {
    this.stage.destroy();
  }
}
