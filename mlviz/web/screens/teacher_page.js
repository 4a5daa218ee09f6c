// The teacher's page: lessons are ticked to make a homework link, and hand-ins are marked.

import { copier } from "../controls/share.js";
import { element, showList } from "../core/dom.js";
import { Downloads } from "../core/downloads.js";

/** @param {App} app */
function setting({ setup: { chapters, words, limits }, link, notes: { teacher: draft } }) {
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
    trial.href = link.address.url(`lessons?${query}`);
    address.value = buttons.hidden ? "" : trial.href;
    link.stage.link = buttons.hidden ? null : `lessons?${query}`;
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

/** @implements {Page} */
export class TeacherPage {
  root = element("section.course.teacher");
  news = element("div.findings", { role: "status" });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const tell = (/** @type {string} */ text) => showList(this.news, "p", text.split("\n"));
    this.downloads = new Downloads(app, (frame) => tell(frame.message));
    app.live.follow([this.downloads.feed]);
  }

  /** @param {Setup} setup */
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

  update() {
    const [{ form, list }, { setup }] = [setting(this.app), this.app];
    this.root.replaceChildren(
      element("h1", {}, setup.words.desk),
      element(
        "div.side",
        {},
        element("div.set", {}, form),
        element("div.mark", {}, this.marking(setup)),
      ),
      list,
    );
  }
}
