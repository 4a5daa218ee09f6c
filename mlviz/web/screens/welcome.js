// The words and buttons of the home page's steps.

import { element, setText } from "../core/dom.js";
import { changesIn } from "../core/link.js";

export class Welcome {
  count = element("span.caption");
  title = element("h1", { tabindex: -1 });
  text = element("p");
  head = element("div.intro", {}, this.count, this.title, this.text);
  onward = element("button.primary", { type: "button" });
  back = element("button", { type: "button" });
  foot = element("div.steps", {}, this.back, this.onward);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.link = app.link;
  }

  /** @param {string} query */
  go(query) {
    this.link.set(changesIn(query));
    this.title.focus({ preventScroll: true });
    this.app.scrollToTop();
  }

  /** @param {WelcomeSpec} spec @param {Words} words */
  show({ count, title, text, back, onward, query, course }, words) {
    setText(this.count, count);
    setText(this.title, title);
    setText(this.text, text);
    setText(this.onward, onward);
    setText(this.back, words.back);
    this.back.hidden = !back;
    this.back.onclick = () => this.go(back);
    this.onward.onclick = query ? () => this.go(query) : this.app.pages.to(course).onclick;
  }
}
