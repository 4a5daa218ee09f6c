// What the browser keeps of an assignment: runs, notes, and which runs have met the test rows.

import { element, setText } from "../core/dom.js";
import { cleared } from "../core/link.js";

/**
 * @typedef {Pick<RunSpec, "link" | "label" | "score">} Run
 * @typedef {{ version: 1, runs: Run[], notes: string, revealed: Record<string, string> }} Project
 *   `revealed` has the link of each such run, under the keys that decide its predictions
 */

/** @param {App} app @param {string} scope @returns {Project} */
const read = (app, scope) => ({
  version: 1,
  runs: [],
  notes: "",
  revealed: {},
  ...app.notes.projects.read()[scope],
});
/** @param {App} app @param {string} scope @param {Partial<Project>} changes */
const write = (app, scope, changes) =>
  app.notes.projects.write(scope, { ...read(app, scope), ...changes });

/**
 * For how many runs the test score has been shown. Looking at one again is not counted.
 * @param {App} app @param {StageFrame} frame
 */
export function countReveals(app, { scope, fitQuery, cards, link: address }) {
  const { revealed } = read(app, scope);
  if (cards.some(({ test, value }) => test && value) && !revealed[fitQuery]) {
    revealed[fitQuery] = address;
    write(app, scope, { revealed });
  }
  return Object.keys(revealed).length;
}

/** @typedef {(kind: string, attachment: Blob) => void} Download */

export class Runs {
  /** @param {App} app @param {Download} download @param {import("./pane.js").Pane["press"]} press */
  constructor(app, download, press) {
    const { projects } = app.notes;
    this.app = app;
    this.keep = element("button.primary", {
      type: "button",
      onclick: () =>
        press(({ run }) => {
          if (!run || this.keep.disabled) return;
          const { link, label, score } = run;
          const { runs } = read(this.app, this.scope);
          runs[this.place(runs)] = { link, label, score };
          this.store(runs);
        }),
    });
    this.list = element("ol", { tabindex: -1 });
    this.board = element("a");
    /** @type {HTMLTextAreaElement} */
    this.notes = element("textarea", {
      rows: 3,
      maxlength: 20000,
      oninput: () => {
        write(this.app, this.scope, { notes: this.notes.value });
        this.warning.hidden = projects.isSafe();
      },
    });
    this.warning = element("p.news", { role: "alert" });
    // Otherwise the next key here would put this tab's old notes over the other's.
    projects.watch(
      () => this.notes.isConnected && this.show(this.scope, this.run, this.words),
      app.screenLife.signal,
    );
    this.title = element("span");
    this.report = element("button", {
      type: "button",
      onclick: () => {
        const { runs, notes, revealed } = read(this.app, this.scope);
        const sent = {
          notes,
          links: runs.map(({ link }) => link),
          revealed: Object.values(revealed),
        };
        download("report", new Blob([JSON.stringify(sent)]));
      },
    });
    this.root = element(
      "div.runs",
      {},
      element("div.buttons-row", {}, this.keep, this.board),
      this.list,
      element("label", {}, this.title, this.notes),
      this.warning,
      this.report,
    );
  }

  /** A run that was kept before its test score was revealed keeps its number. @param {Run[]} runs */
  place(runs) {
    const at = runs.findIndex(({ link }) => `${link}&reveal=true` === this.run.link);
    return at < 0 ? runs.length : at;
  }

  /** @param {Run[]} runs */
  store(runs) {
    write(this.app, this.scope, { runs });
    this.show(this.scope, this.run, this.words);
    this.list.focus({ preventScroll: true }); // the button that was pressed is gone or disabled
  }

  /** @param {string} scope @param {RunSpec} run @param {Words} words */
  show(scope, run, words) {
    Object.assign(this, { scope, run, words });
    const { runs, notes } = read(this.app, scope);
    /** @param {Run} each */
    const isThis = (each) => [run.link, `${run.link}&reveal=true`].includes(each.link);
    const [kept, full] = [runs.some(isThis), this.place(runs) >= run.most];
    this.keep.disabled = kept || full;
    setText(this.keep, kept ? words.run_kept : full ? words.runs_full : words.keep_run);
    this.list.replaceChildren(
      ...runs.map((each) => {
        const address = `${each.link}&view=runs&lang=${this.app.setup.lang}`;
        const remove = () =>
          this.store(read(this.app, scope).runs.filter(({ link }) => link !== each.link));
        return element(
          "li",
          { "aria-current": isThis(each) && "true" },
          element("a", this.app.pages.to(address), each.label),
          element("span.caption", {}, each.score),
          element(
            "button",
            { type: "button", "aria-label": words.remove_run, onclick: remove },
            "×",
          ),
        );
      }),
    );
    // Every run is listed, so that its number is the same there. One of another page is left blank.
    const [page] = run.link.split("?");
    const queries = runs.map(({ link }) =>
      link.startsWith(`${page}?`) ? link.slice(page.length + 1) : "",
    );
    const board = `${run.leaderboard}&${new URLSearchParams(queries.map((query) => ["run", query]))}`;
    this.board.hidden = !(run.leaderboard && queries.some(Boolean));
    Object.assign(this.board, this.app.pages.to(board));
    if (this.notes.value !== notes) this.notes.value = notes;
    this.warning.hidden = this.app.notes.projects.isSafe();
    setText(this.warning, words.not_stored);
    setText(this.board, words.to_leaderboard);
    setText(this.title, words.notes);
    setText(this.report, words.save_report);
  }

  scope = "";
  /** @type {RunSpec} */
  run;
  /** @type {Words} */
  words;
}

/**
 * The file is sent with the request for its predictions, so the server never holds it.
 * @param {number} most bytes @param {Words} words @param {Download} download @param {(news: string) => void} tell
 */
export function secondFile(most, words, download, tell) {
  const input = element("input", { type: "file", hidden: true, "aria-label": words.second_file });
  input.onchange = () => {
    const [file] = input.files;
    if (file?.size > most) tell(words.file_too_large);
    else if (file) download("predictions", file);
    input.value = "";
  };
  return [
    element("button.primary", { type: "button", onclick: () => input.click() }, words.choose_file),
    input,
  ];
}

// Asks what to predict, for as long as a file's target is only our guess.
export class Question {
  root = element("form.question", { hidden: true });
  shown = "";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.link = app.link;
  }

  /** @param {ControlSpec | undefined} control @param {Words} words */
  show(control, words) {
    this.root.hidden = !control;
    if (!control || this.shown === JSON.stringify(control)) return;
    this.shown = JSON.stringify(control);
    const choices = control.options.map(([value, label]) =>
      element("option", { value, selected: value === control.value }, label),
    );
    const select = element("select", {}, choices);
    this.root.onsubmit = (event) => {
      event.preventDefault();
      this.link.set({
        ...cleared(select.value === control.value ? [] : control.clears),
        target: select.value,
      });
    };
    this.root.replaceChildren(
      element("label", {}, element("strong", {}, control.label), select),
      element("button.primary", {}, words.use_target),
      element("a", this.app.pages.toPage("data"), words.look_first),
    );
  }
}
