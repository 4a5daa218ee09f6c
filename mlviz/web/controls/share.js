// The Share dialog: the link, its QR code, and the form that turns it into an exercise.

import { element, setText } from "../core/dom.js";
import { exercise } from "../core/exercise.js";

const TYPING_MS = 400;

/** @param {HTMLTextAreaElement} field @param {Words} words @param {string} label */
export function copier(field, words, label) {
  const button = element("button", { type: "button" }, label);
  button.onclick = async () => {
    field.select();
    // The clipboard API is missing on plain http, which is how a laptop serves a room.
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    if (!copied && !document.execCommand("copy")) return;
    setText(button, words.copied);
    setTimeout(() => setText(button, label), 2000);
  };
  return button;
}

/** @typedef {Map<string, ReturnType<typeof exercise> & { made: boolean, keys: string }>} Drafts */

/** @param {App} app @param {Drafts} drafts @param {() => void} onchange */
function exerciseForm({ link, words }, drafts, onchange) {
  const place = `${link.page} ${link.params().get("lesson")}`;
  const draft = drafts.get(place);
  const keysNow = link.stage.controls.map(({ key }) => key).join();
  const { ask, only, hidden } = draft
    ? { ...draft, only: draft.keys === keysNow ? draft.only : null }
    : exercise(link);
  /** @param {string} label @param {boolean} checked @param {string} [value] */
  const tick = (label, checked, value) =>
    element("label.tick", {}, element("input", { type: "checkbox", checked, value }), label);
  const question = element("textarea.question", { rows: 3, maxlength: 500 }, ask);
  const ticks = link.stage.controls.map(({ key, label, section }) =>
    tick(label, only ? only.includes(key) : section === "algorithm" && key !== "algo", key),
  );
  const hide = tick(words.exercise_hide, hidden);
  const trial = element("a", { target: "_blank" }, words.exercise_try);
  let made = draft?.made ?? Boolean(ask || only || hidden);
  const root = element(
    "details",
    { open: made, oninput: onchange },
    element("summary", {}, words.exercise),
    element("label", {}, words.exercise_question, question),
    ticks.length > 0 &&
      element("fieldset", {}, element("legend", {}, words.exercise_controls), ticks),
    hide,
    element("p.caption", {}, words.exercise_note),
    trial,
  );
  root.ontoggle = () => {
    made = root.open;
    onchange();
  };
  /** @returns {Record<string, string | null>} */
  function keys() {
    const kept = ticks
      .map((each) => each.querySelector("input"))
      .filter((box) => box.checked)
      .map((box) => box.value);
    if (made || draft)
      drafts.set(place, {
        ask: question.value,
        only: kept,
        hidden: hide.querySelector("input").checked,
        made,
        keys: keysNow,
      });
    else if (drafts.has(place)) drafts.get(place).made = false;
    if (!made) return {};
    const every = !ticks.length || (!exercise(link).only && kept.length === ticks.length);
    const { view } = link.stage;
    return {
      // Hidden scores hide any view that the link does not name.
      view: hide.querySelector("input").checked && view?.scoreless ? view.name : null,
      ask: question.value.trim() || null,
      only: every ? null : kept.join(",") || "none",
      hide_scores: hide.querySelector("input").checked ? "true" : null,
    };
  }
  return { root, keys, trial };
}

export class Share {
  /** What a teacher has typed and ticked on each page, for the next time. @type {Drafts} */
  drafts = new Map();
  /** The query of the QR code that the dialog waits for. @type {string | null} */
  wanted = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {import("../core/live.js").Feed} */
    this.feed = {
      pane: "qr",
      query: () => this.wanted,
      paint: (text, current) =>
        current && this.showCode(JSON.parse(text).picture, app.words.qr_too_long),
    };
  }

  dialog() {
    const { link, words, live } = this.app;
    this.text = element("textarea.link", {
      readonly: true,
      rows: 4,
      "aria-label": words.share_title,
    });
    const snippet = element("textarea", { readonly: true, rows: 4, "aria-label": words.embed });
    this.picture = element("img", { alt: words.qr });
    this.excuse = element("p", { role: "status" });
    const refresh = (delay = TYPING_MS) => {
      const address = link.shareable(form.keys());
      if (address === this.text.value) return;
      this.text.value = address;
      form.trial.href = address;
      const src = link.shareable({ ...form.keys(), embed: "true" });
      snippet.value = element("iframe", {
        src,
        title: "mlviz",
        width: "100%",
        height: 720,
        style: "border: 0",
      }).outerHTML;
      this.showCode(null, words.qr_waiting);
      clearTimeout(this.timer);
      this.wanted = null;
      this.timer = setTimeout(() => {
        this.wanted = `${new URLSearchParams({ link: address })}`;
        live.repaint();
      }, delay);
    };
    const form = exerciseForm(this.app, this.drafts, () => refresh());
    const copy = Object.assign(copier(this.text, words, words.copy), {
      className: "primary",
      autofocus: true,
    });
    const close = element(
      "button",
      { type: "button", onclick: () => this.root.close() },
      words.close,
    );
    const local = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(
      new URL(link.address.url("")).hostname,
    );
    const embedding = [
      element("summary", {}, words.embed),
      snippet,
      element("p.caption", {}, words.embed_note),
      copier(snippet, words, words.copy_code),
    ];
    const onclose = () => {
      clearTimeout(this.timer);
      this.wanted = null;
      this.root.remove();
    };
    /** @type {HTMLDialogElement} */
    this.root = element(
      "dialog.share",
      { "aria-label": words.share_title, onclose },
      element("div.code", {}, this.picture, this.excuse),
      element(
        "div.form",
        {},
        element("h2", {}, words.share_title),
        this.text,
        element(
          "p.caption",
          {},
          link.params().has("lesson")
            ? words.share_lesson
            : link.params().get("data") === "file"
              ? words.share_file
              : words.share_note,
        ),
        local && element("p.local", {}, words.share_local),
        element("div.actions", {}, close, copy),
        form.root,
        element("details", {}, embedding),
      ),
    );
    refresh(0);
    return this.root;
  }

  /** @param {string | null} picture @param {string} excuse */
  showCode(picture, excuse) {
    if (picture) this.picture.src = picture;
    this.picture.hidden = !picture;
    setText(this.excuse, picture ? "" : excuse);
  }
}
