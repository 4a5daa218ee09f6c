// The teacher's page: lessons are ticked to make a homework link, and hand-ins are marked.

import { element, setText, showList } from "./dom.js";
import * as link from "./link.js";
import { Live } from "./live.js";
import { Downloads } from "./saving.js";
import { copier } from "./share.js";
import { storedNotes } from "./storage.js";
import { persistent, publicAddress } from "./streamlit.js";

const draft = storedNotes("sessionStorage", "mlviz desk");

/** @param {Message} message */
function setting({ chapters, words, limits }) {
  const { name: value = "", ticked = [] } = draft.read();
  const name = element("input", { name: "homework", maxlength: limits.name, value });
  const address = element("textarea.link", {
    readonly: true,
    rows: 3,
    "aria-label": words.homework_link,
    placeholder: words.homework_unset,
  });
  const trial = element("a.button", { target: "_blank" }, words.exercise_try);
  const buttons = element("div.buttons-row", {}, copier(address, words, words.copy), trial);
  /** @param {LessonLink} lesson */
  const tick = ({ name, title, topic }) =>
    element(
      "label.tick",
      {},
      element("input", { type: "checkbox", value: name, checked: ticked.includes(name) }),
      element("span", {}, title, element("span.caption", {}, topic)),
    );
  const list = element(
    "div.ticks",
    {},
    chapters.map(({ title, lessons }) =>
      element("fieldset", {}, element("legend", {}, title), lessons.map(tick)),
    ),
  );
  function refresh() {
    const chosen = [...list.querySelectorAll("input")]
      .filter((box) => box.checked)
      .map((box) => box.value);
    draft.write("name", name.value);
    draft.write("ticked", chosen);
    const query = new URLSearchParams([
      ["homework", name.value.trim()],
      ...chosen.map((each) => ["lessons", each]),
    ]);
    buttons.hidden = !(name.value.trim() && chosen.length);
    trial.href = publicAddress(new URL(`lessons?${query}`, document.baseURI).href);
    address.value = buttons.hidden ? "" : trial.href;
    link.stage.link = address.value || null;
  }
  name.oninput = list.oninput = refresh;
  refresh();
  return {
    form: [
      element("h2", {}, words.set_homework),
      element("label", {}, words.homework_name, name),
      address,
      buttons,
      element("p.caption", {}, words.set_note),
    ],
    list,
  };
}

/** @implements {Part} */
class Desk {
  root = element("section.mlviz.course.desk");
  news = element("div.findings", { role: "status" });
  drawn = "";

  constructor() {
    const tell = (/** @type {string} */ text) => showList(this.news, "p", text.split("\n"));
    this.downloads = new Downloads(
      (frame) => tell(frame.message),
      () => this.live.resume(),
    );
    /** @type {Live} */
    this.live = new Live(this.root, [
      { pane: "main", query: link.ofFigure, paint() {} },
      this.downloads.feed,
    ]);
  }

  /** @param {Message} message */
  marking({ words, limits }) {
    const input = element("input", {
      type: "file",
      multiple: true,
      hidden: true,
      "aria-label": words.mark_files,
    });
    input.onchange = async () => {
      /** @type {Map<string, string>} */
      const texts = new Map();
      for (const file of [...input.files]) {
        // A file that is plainly no hand-in is still named, but need not travel.
        const text = file.size > limits.file ? "" : await file.text().catch(() => "");
        texts.set(
          texts.has(file.name) ? `${file.name} (${texts.size})` : file.name,
          text.includes("\ufffd") && !text.includes("mlviz") ? "" : text,
        );
      }
      input.value = "";
      const bundle = new Blob([JSON.stringify(Object.fromEntries(texts))]);
      if (!texts.size) return;
      showList(this.news, "p", [
        bundle.size > limits.files ? words.too_much_to_mark : words.preparing,
      ]);
      if (bundle.size <= limits.files) this.downloads.start("marks", bundle);
    };
    return [
      element("h2", {}, words.mark_homework),
      element("button.primary", { type: "button", onclick: () => input.click() }, words.mark_files),
      input,
      this.news,
      element("p.caption", {}, words.mark_note),
    ];
  }

  /** @param {Message} message */
  update(message) {
    if (this.drawn !== message.words.desk) {
      this.drawn = message.words.desk;
      Object.assign(link.stage, { of: undefined, controls: [], view: null });
      const [{ form, list }, title] = [setting(message), element("h1")];
      setText(title, message.words.desk);
      this.root.replaceChildren(
        title,
        element(
          "div.side",
          {},
          element("div.set", {}, form),
          element("div.mark", {}, this.marking(message)),
        ),
        list,
      );
    }
    this.live.receive(message);
  }

  destroy() {
    this.live.destroy();
  }
}

export default persistent(() => new Desk());
