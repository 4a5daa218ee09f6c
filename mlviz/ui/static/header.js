// The menu of pages, Share and the language switch.

import { element, persistent } from "./dom.js";
import * as link from "./link.js";
import { loadPlotly } from "./plot.js";

function share(words) {
  const text = element("textarea", { readonly: true, rows: 5, "aria-label": words.share_title });
  text.value = link.shareable();
  const copy = element("button.primary", { type: "button", autofocus: true }, words.copy);
  copy.onclick = async () => {
    text.select();
    // The clipboard API is missing on plain http, which is how a laptop serves a room.
    const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) copy.textContent = words.copied;
  };
  const close = element("button", { type: "button", onclick: () => dialog.close() }, words.close);
  const dialog = element(
    "dialog",
    { "aria-label": words.share_title, onclose: () => dialog.remove() },
    element("h2", {}, words.share_title),
    text,
    element("p.caption", {}, link.params().get("data") === "file" ? words.share_file : words.share_note),
    element("div.actions", {}, close, copy),
  );
  return dialog;
}

export default persistent(({ data }) => {
  loadPlotly(data.plotly); // while the server is still fitting
  const root = element("header.mlviz.header");
  let here = null;
  let drawn = null;
  let pinWords = [];
  const pinned = () => link.params().has("pin");
  const pin = element("button.pin", { type: "button", onclick: () => link.set({ pin: pinned() ? null : link.stage.run }) });
  const labelPin = () => {
    pin.textContent = pinWords[+pinned()];
    pin.classList.toggle("on", pinned());
  };
  const unsubscribe = link.subscribe(() => {
    labelPin();
    if (here && location.pathname.endsWith(`/${here}`)) link.rememberPage(here);
  });

  function update({ data: { page, pages, pins, lang, words } }) {
    here = page;
    if (page && location.pathname.endsWith(`/${page}`)) link.rememberPage(page);
    pinWords = [words.pin, words.unpin];
    pin.hidden = !pins;
    labelPin();
    if (drawn === `${page} ${lang}`) return;
    drawn = `${page} ${lang}`;
    document.documentElement.lang = lang === "zh" ? "zh-CN" : "en";
    const anchor = (tag, name, label) =>
      element(tag, { href: link.addressOf(name), onclick: link.follow(name), "aria-current": name === page && "page" }, label);
    const anchors = () => pages.map(([name, label]) => anchor("a", name, label));
    const openShare = () => root.appendChild(share(words)).showModal();
    const language = element(
      "button.language",
      { type: "button", title: words.switch_language, onclick: () => link.set({ lang: lang === "zh" ? "en" : "zh" }) },
      words.other_language,
    );
    const hadFocus = document.activeElement?.matches(".language");
    root.replaceChildren(
      anchor("a.brand", "", "mlviz"),
      element("nav.wide", { "aria-label": words.pages }, anchors()),
      element(
        "details.narrow",
        {},
        element("summary", {}, new Map(pages).get(page) ?? words.pages),
        element("nav", { "aria-label": words.pages }, anchors()),
      ),
      element("div.actions", {}, pin, element("button", { type: "button", onclick: openShare }, words.share), language),
    );
    if (hadFocus) language.focus();
  }
  return { root, update, destroy: unsubscribe };
});
