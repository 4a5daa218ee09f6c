// The menu of pages, with Pin, Present, Share and the language switch.

import { element, persistent, setText } from "./dom.js";
import { Banner } from "./exercise.js";
import * as link from "./link.js";
import { loadPlotly } from "./plot.js";
import { focusFirstControl, presenterKeys, presenting } from "./presenting.js";
import { Share } from "./share.js";

addEventListener("keydown", presenterKeys);

export default persistent((component) => {
  loadPlotly(component.data.plotly); // while the server is still fitting
  const bar = element("header.header");
  const banner = new Banner();
  const root = element("div.mlviz", {}, bar, banner.root);
  let drawn = null;
  let share = null;
  const button = (name, onclick) => element(`button.${name}`, { type: "button", onclick });
  const pinned = () => link.params().has("pin");
  const pin = button("pin", () => link.set({ pin: pinned() ? null : link.stage.run }));
  const present = button("present", () => {
    link.set({ present: presenting() ? null : "true" });
    if (presenting()) focusFirstControl();
  });
  const sharer = button("sharer", () => {
    share = new Share(component.data.words, (address) => component.setTriggerValue("request", { link: address }));
    root.appendChild(share.root).showModal();
  });
  const language = button("language", () => link.set({ lang: component.data.lang === "zh" ? "en" : "zh" }));
  const [menu, keys] = [element("div.menu"), element("span.keys")];
  bar.append(menu, keys, element("div.actions", {}, pin, present, sharer, language));

  function followLink() {
    const { page, place, words } = component.data;
    if (page && link.isAt(place)) link.rememberPage(page);
    setText(pin, pinned() ? words.unpin : words.pin);
    pin.classList.toggle("on", pinned());
    setText(present, presenting() ? words.stop_presenting : words.present);
    document.documentElement.classList.toggle("presenting", presenting());
    document.documentElement.classList.toggle("embedded", link.params().get("embed") === "true");
    banner.show(words);
  }

  function update(latest) {
    component = latest;
    const { page, pages, pins, lang, words, code } = component.data;
    share?.receive(code);
    link.noticeFile(component.data.file);
    followLink();
    if (drawn === `${page} ${lang}`) return;
    drawn = `${page} ${lang}`;
    document.documentElement.lang = lang === "zh" ? "zh-CN" : "en";
    pin.hidden = !pins;
    language.title = words.switch_language;
    setText(language, words.other_language);
    setText(sharer, words.share);
    setText(keys, words.present_keys);
    const anchor = (tag, name, label) =>
      element(tag, { href: link.addressOf(name), onclick: link.follow(name), "aria-current": name === page && "page" }, label);
    const anchors = () => pages.map(([name, label]) => anchor("a", name, label));
    menu.replaceChildren(
      anchor("a.brand", "", "mlviz"),
      element("nav.wide", { "aria-label": words.pages }, anchors()),
      element(
        "details.narrow",
        {},
        element("summary", {}, new Map(pages).get(page) ?? words.pages),
        element("nav", { "aria-label": words.pages }, anchors()),
      ),
    );
  }

  const unsubscribe = link.subscribe(followLink);
  return { root, update, destroy: unsubscribe };
});
