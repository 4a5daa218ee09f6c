// The menu of pages, with Pin, Present, Share and the language switch.

import { element, setText } from "./dom.js";
import { Banner } from "./exercise.js";
import * as link from "./link.js";
import { loadPlotly } from "./plotly.js";
import { focusFirstControl, presenterKeys, presenting } from "./presenting.js";
import { Share } from "./share.js";
import { persistent } from "./streamlit.js";

addEventListener("keydown", presenterKeys);

export default persistent((first) => {
  let message = first;
  loadPlotly(message.plotly); // while the server is still fitting
  const bar = element("header.header");
  const banner = new Banner();
  const root = element("div.mlviz", {}, bar, banner.root);
  let drawn = "";
  /** @type {Share | null} */
  let share = null;
  /** @param {string} name @param {() => void} onclick */
  const button = (name, onclick) => element(`button.${name}`, { type: "button", onclick });
  const pinned = () => link.params().has("pin");
  const pin = button("pin", () => link.set({ pin: pinned() ? null : link.pinnable() }));
  const present = button("present", () => {
    link.set({ present: presenting() ? null : "true" });
    if (presenting()) focusFirstControl();
  });
  const sharer = button("sharer", () => {
    share = new Share(message.words, (address) => message.request({ link: address }));
    root.appendChild(share.root).showModal();
  });
  const language = button("language", () =>
    link.set({ lang: message.lang === "zh" ? "en" : "zh" }),
  );
  const [menu, keys] = [element("div.menu"), element("span.keys")];
  bar.append(menu, keys, element("div.actions", {}, pin, present, sharer, language));

  function followLink() {
    const { page, words } = message;
    if (page && link.isAt(message)) link.rememberPage(page);
    setText(pin, pinned() ? words.unpin : words.pin);
    pin.classList.toggle("on", pinned());
    setText(present, presenting() ? words.stop_presenting : words.present);
    document.documentElement.classList.toggle("presenting", presenting());
    document.documentElement.classList.toggle("embedded", link.params().get("embed") === "true");
    banner.show(words);
  }

  /** @param {Message} latest */
  function update(latest) {
    message = latest;
    const { page, menu: pages, pins, lang, words, code } = message;
    share?.receive(code);
    link.noticeFile(message.file);
    followLink();
    if (drawn === `${page} ${lang}`) return;
    drawn = `${page} ${lang}`;
    document.documentElement.lang = lang === "zh" ? "zh-CN" : "en";
    pin.hidden = !pins;
    language.title = words.switch_language;
    setText(language, words.other_language);
    setText(sharer, words.share);
    setText(keys, words.present_keys);
    /** @param {string} tag @param {string} name @param {string} label */
    const anchor = (tag, name, label) =>
      element(tag, { ...link.toPage(name), "aria-current": name === page && "page" }, label);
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
