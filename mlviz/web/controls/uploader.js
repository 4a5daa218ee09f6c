// Takes a visitor's data: a chosen, dropped or pasted file, or text.

import { element, setText } from "../core/dom.js";

const PASTED = "pasted.txt";

export class Uploader {
  /** The file that the browser is reading. @type {Blob | null} */
  reading = null;
  /** The file in use when the box last opened or closed by itself. @type {string | null | undefined} */
  foldedFor = null;

  /** @param {App} app @param {EventTarget} keyboard */
  constructor(app, keyboard) {
    this.app = app;
    /** @param {string} tag @param {string} word @param {Attributes} attributes */
    const worded = (tag, word, attributes = {}) =>
      element(tag, { "data-word": word, ...attributes });
    /** @param {string} tag @param {string} word @param {() => void} onclick */
    const button = (tag, word, onclick) => worded(tag, word, { type: "button", onclick });
    const input = element("input", { type: "file", hidden: true });
    input.onchange = () => {
      this.takeFiles([...input.files]);
      input.value = "";
    };
    this.text = element("textarea", { rows: 4, spellcheck: "false" });
    this.title = element("span");
    this.name = element("span.caption");
    this.prompt = element("span");
    this.forget = button("button", "forget_data", () => {
      this.text.value = "";
      app.file.forget();
    });
    this.box = element(
      "details",
      {},
      element("summary", {}, this.title, this.name),
      element(
        "div.ways",
        {},
        element(
          "div.drop",
          {},
          button("button.primary", "pick_file", () => input.click()),
          worded("span.dropping-hint", "drop_file"),
          worded("p.caption", "file_kinds"),
          input,
        ),
        element("label", {}, this.prompt, this.text),
        element("div", {}, worded("p.caption", "privacy"), this.forget),
        button("button.use-text", "use_text", () => this.takeText()),
      ),
    );
    this.news = element("span");
    this.bar = element("progress");
    const cancel = button("button", "cancel", () => app.file.cancel());
    this.progress = element("div.sending", { role: "status" }, this.news, this.bar, cancel);
    this.problem = element("p.problem", { role: "alert" });
    this.root = element("div.uploader", { hidden: true });
    this.listen(keyboard);
  }

  /** @param {EventTarget} keyboard */
  listen(keyboard) {
    const { root, signal } = this.app;
    /** @param {DragEvent} event */
    const takes = ({ dataTransfer }) =>
      Boolean(this.app.setup?.uploader) && dataTransfer.types.includes("Files");
    root.ondragover = (event) => {
      if (takes(event)) event.preventDefault();
      root.classList.toggle("dropping", takes(event));
    };
    root.ondragleave = () => root.classList.remove("dropping");
    root.ondrop = (event) => {
      root.classList.remove("dropping");
      if (!takes(event)) return;
      event.preventDefault();
      const { link, pages, setup } = this.app;
      if (this.root.hidden) link.set({ ...pages.startingOver(), ...setup.uploader.when });
      this.takeFiles([...event.dataTransfer.files]);
    };
    /** @param {ClipboardEvent} event */
    const paste = (event) => {
      const { clipboardData, target } = event;
      const inField = target instanceof Element && target.matches("input, textarea");
      // A spreadsheet copies a picture of its cells along with their text.
      const text = clipboardData.getData("text/plain");
      const isText = !clipboardData.files.length || /[\t\n]/.test(text);
      if (this.root.hidden || !this.box.open || (inField && isText)) return;
      event.preventDefault();
      if (!isText) return this.takeFiles([...clipboardData.files]);
      this.text.value = text;
      return this.takeText();
    };
    keyboard.addEventListener("paste", /** @type {EventListener} */ (paste), { signal });
  }

  takeText() {
    if (this.text.value.trim()) this.take(PASTED, new Blob([this.text.value]));
    else this.app.file.changed(this.app.words.nothing_pasted);
  }

  /** @param {File[]} files */
  takeFiles(files) {
    if (files.length > 1) this.app.file.changed(this.app.words.one_file);
    else if (files.length) this.take(files[0].name, files[0]);
  }

  /** @param {string} name @param {Blob} blob */
  async take(name, blob) {
    const { file, words, setup, live } = this.app;
    if (blob.size > setup.uploader.most) return file.changed(setup.uploader.refusal);
    this.reading = blob;
    live.resume();
    const buffer = await blob.arrayBuffer().catch(() => {});
    if (this.reading !== blob) return; // a later one has taken its place
    this.reading = null;
    if (buffer) file.send(name, new Uint8Array(buffer));
    else file.changed(words.file_unreadable);
  }

  show() {
    const { setup, link, file, words } = this.app;
    const [spec, { held, sending }] = [setup?.uploader, file];
    const wanted = Object.entries(spec?.when ?? {});
    this.root.hidden = !spec || wanted.some(([key, value]) => link.params().get(key) !== value);
    if (this.root.hidden) return this.root.replaceChildren();
    if (!this.box.isConnected) this.root.append(this.problem, this.progress, this.box);
    if (this.foldedFor !== held?.id) [this.foldedFor, this.box.open] = [held?.id, !held];
    for (const each of this.root.querySelectorAll("[data-word]"))
      setText(each, words[each.getAttribute("data-word")]);
    /** @param {string} name */
    const shown = (name) => (name === PASTED ? words.pasted_text : name);
    setText(this.title, held ? words.other_data : words.bring_data);
    setText(this.name, shown(held?.name));
    setText(this.prompt, spec.reads === "baskets" ? words.paste_baskets : words.paste_table);
    setText(this.problem, file.problem);
    this.forget.hidden = !held || Boolean(sending);
    this.progress.hidden = !sending;
    if (!sending) return;
    this.bar.value = sending.at / (sending.bytes.length || 1);
    this.bar.ariaLabel = `${words.sending} ${shown(sending.name)}`;
    setText(this.news, this.bar.ariaLabel);
  }
}
