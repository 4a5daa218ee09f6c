// The menu of pages, with Pin, Present, Share and the language switch.

import { element, setText } from "../core/dom.js";
import { Banner } from "../core/exercise.js";
import { focusFirstControl, presenting } from "../core/presenting.js";
import { Share } from "./share.js";

export class Header {
  /** @param {App} app */
  constructor(app) {
    const { link } = app;
    this.app = app;
    this.banner = new Banner(app);
    /** @param {string} name @param {() => void} onclick */
    const button = (name, onclick) => element(`button.${name}`, { type: "button", onclick });
    this.pin = button("pin", () =>
      link.set({ pin: link.params().has("pin") ? null : link.pinnable() }),
    );
    this.present = button("present", () => {
      link.set({ present: presenting(link) ? null : "true" });
      if (presenting(link)) focusFirstControl(app.root);
    });
    const share = new Share(app);
    this.feed = share.feed;
    this.sharer = button("sharer", () => this.root.appendChild(share.dialog()).showModal());
    this.language = button("language", () =>
      link.set({ lang: app.setup.lang === "zh" ? "en" : "zh" }),
    );
    this.menu = element("div.menu");
    this.keys = element("span.keys");
    const actions = element("div.actions", {}, this.pin, this.present, this.sharer, this.language);
    const bar = element("header.header", {}, this.menu, this.keys, actions);
    /** @type {HTMLElement} */
    this.root = element("div", { hidden: true }, bar, this.banner.root);
  }

  followLink() {
    const { link, words, root } = this.app;
    const pinned = link.params().has("pin");
    setText(this.pin, pinned ? words.unpin : words.pin);
    this.pin.classList.toggle("on", pinned);
    setText(this.present, presenting(link) ? words.stop_presenting : words.present);
    root.classList.toggle("presenting", presenting(link));
    root.classList.toggle("embedded", link.params().get("embed") === "true");
    this.banner.show();
  }

  draw() {
    const { page, menu, pins, words } = this.app.setup;
    this.root.hidden = false;
    this.pin.hidden = !pins;
    this.language.title = words.switch_language;
    setText(this.language, words.other_language);
    setText(this.sharer, words.share);
    setText(this.keys, words.present_keys);
    /** @param {string} tag @param {string} name @param {string} label */
    const anchor = (tag, name, label) =>
      element(
        tag,
        { ...this.app.pages.toPage(name), "aria-current": name === page && "page" },
        label,
      );
    const anchors = () => menu.map(([name, label]) => anchor("a", name, label));
    this.menu.replaceChildren(
      anchor("a.brand", "", "mlviz"),
      element("nav.wide", { "aria-label": words.pages }, anchors()),
      element(
        "details.narrow",
        {},
        element("summary", {}, new Map(menu).get(page) ?? words.pages),
        element("nav", { "aria-label": words.pages }, anchors()),
      ),
    );
  }
}
