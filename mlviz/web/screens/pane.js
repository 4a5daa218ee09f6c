// Draws a frame: the main figure, the view beside it, or the Compare page.

import { Controls } from "../controls/controls.js";
import { Player } from "../controls/player.js";
import { table } from "../controls/table.js";
import { element, setText, showList } from "../core/dom.js";
import { allows, exercise, visible } from "../core/exercise.js";
import { changesIn, cleared } from "../core/link.js";
import { Figures } from "../plot/figures.js";
import { Network } from "../plot/network.js";
import { Runs, secondFile } from "./project.js";

/**
 * @typedef {object} Events
 * @property {() => object | null} follower null unless the frames follow a drag
 * @property {() => boolean} [isCurrent] whether its frame is that of the link
 * @property {boolean} [yields] its figures are drawn after the main figure has been painted
 * @property {(kind: string, attachment?: Blob) => void} [download]
 * @property {(place: number[]) => boolean} [tap] true if it has dealt with a click on the axes
 * @property {(view: string | null, always: boolean) => Changes} [opening] what a click adds to the link
 * @property {(figure: Figure, cards: CardSpec[]) => boolean} [step] true if it shows the figure itself
 */

/** @param {string} markup our own, from a formula in the catalogue */
const formula = (markup) => new DOMParser().parseFromString(markup, "text/html").body.firstChild;

export class Pane {
  /** @type {PaneFrame} */
  frame = { status: "pending", message: "" };
  controls = new Controls();
  /** @type {Runs | undefined} */
  runs;
  /** @type {Network | undefined} */
  network;
  /** What each box was last filled from. @type {Map<HTMLElement, string>} */
  filled = new Map();
  /** Presses that wait for the frame of the current link. @type {((frame: PaneFrame) => void)[]} */
  presses = [];

  /** @param {string} tag @param {App} app @param {Events} events */
  constructor(tag, app, events) {
    this.app = app;
    this.link = app.link;
    this.events = events;
    this.figures = new Figures(app, {
      onpick: (value) => this.pick(value),
      onplace: (place) => this.place(place),
      yields: events.yields,
    });
    this.player = new Player(app.link, (figures, shot) => this.showStep(figures, shot));
    this.row = element("div.row");
    this.prose = element("div.prose", { tabindex: 0 });
    this.lines = element("div.lines", { tabindex: 0 });
    this.tables = element("div.tables", { tabindex: 0 });
    this.code = element("pre", { tabindex: 0 });
    this.notices = element("div.notices", { role: "status" });
    this.caption = element("p.caption");
    this.buttons = element("div.downloads");
    this.retry = element("button", { type: "button", onclick: () => app.live.askAgain() });
    this.error = element("p.error", { role: "alert", hidden: true }, element("span"), this.retry);
    this.progress = element("progress");
    this.waiting = element(
      "div.waiting",
      { role: "status", hidden: true },
      element("p"),
      this.progress,
    );
    this.news = element("p.news", { role: "status" });
    this.foot = element("div.foot", {}, this.caption, this.buttons, this.news);
    this.root = element(
      tag,
      { tabindex: -1, onkeydown: (event) => this.player.key(event) },
      [this.row, this.error, this.waiting, this.prose, this.figures.root],
      [this.lines, this.tables, this.code, this.notices, this.foot],
    );
  }

  /** @param {unknown} value */
  pick(value) {
    const { clickKey, figures, opens } = this.frame;
    if (value == null) return;
    if (figures?.[0]?.layout.meta?.selectable) this.figures.highlight([value]);
    else if (clickKey === "*") {
      const pairs = Object.entries(changesIn(String(value)));
      this.link.set(Object.fromEntries(pairs.filter(([key]) => visible(this.link, { key }))));
    } else if (clickKey)
      this.link.set({ [clickKey]: String(value), ...this.events.opening?.(opens, false) });
  }

  /** @param {number[]} place */
  place(place) {
    const { placeKey, places, placeClears, opens, replay } = this.frame;
    if (
      this.events.tap?.(place) ||
      !placeKey ||
      (replay && exercise(this.link).only?.[0] === "none")
    )
      return;
    this.link.set({
      ...cleared(placeClears),
      [placeKey]: [...places, ...place].join("_"),
      ...this.events.opening?.(opens, true),
    });
  }

  /**
   * The controls stay through an error: they are the way out of it.
   * @param {ControlSpec[]} controls @param {boolean} current
   */
  showControls(controls, current) {
    /** @param {ControlSpec} control @param {Changes[string]} value */
    const set = ({ key, clears = [], entry }, value) => {
      const others = this.link
        .params()
        .getAll(key)
        .filter((each) => !each.startsWith(entry));
      const all = entry ? [...others, ...(value ? [entry + value] : [])] : value || null;
      this.link.set({ ...cleared(clears), [key]: all });
    };
    const context = {
      link: this.link,
      words: this.app.words,
      set,
      follower: () => this.events.follower(),
    };
    this.controls.update(
      controls.filter((each) => visible(this.link, each)),
      () => this.row,
      context,
      current,
    );
  }

  /** @param {HTMLElement} box @param {unknown} source @param {() => Node[]} make */
  fill(box, source, make) {
    const text = JSON.stringify([source, this.app.words.play]);
    if (this.filled.get(box) === text) return;
    const buttons = () => [...box.querySelectorAll("button")];
    const focused = buttons().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    this.filled.set(box, text);
    box.replaceChildren(...make());
    buttons()[focused]?.focus({ preventScroll: true });
  }

  /**
   * What a button does is worked out for the frame on show, so after a change it waits for the next.
   * @param {(frame: PaneFrame) => void} [act]
   */
  press(act) {
    if (act) this.presses.push(act);
    while (this.presses.length && this.events.isCurrent()) this.presses.shift()(this.frame);
  }

  /** @param {(frame: PaneFrame) => string | undefined} queryOf */
  setFrom(queryOf) {
    this.press((frame) => queryOf(frame) && this.link.set(changesIn(queryOf(frame))));
  }

  /** How a download is getting on. @param {string} news */
  tell(news) {
    setText(this.news, news);
  }

  /** @param {PaneFrame} frame */
  showStatus({ status, message, progress, retry }) {
    const [pending, failed] = [status === "pending", status === "failed"];
    this.waiting.hidden = !pending;
    setText(this.waiting.firstChild, pending ? message : "");
    if (progress) this.progress.value = progress;
    else this.progress.removeAttribute("value");
    this.error.hidden = !failed;
    setText(this.error.firstChild, failed ? message : "");
    setText(this.retry, this.app.words.retry);
    this.retry.hidden = !retry;
    this.root.classList.toggle("failed", failed);
  }

  /**
   * While a frame waits with nothing to show, the last one stays.
   * @param {PaneFrame} frame
   * @param {{ caption?: string, description?: string, keepsFigure?: boolean }} [options]
   */
  show(frame, { caption = frame.caption, description, keepsFigure } = {}) {
    const { words } = this.app;
    this.showStatus(frame);
    this.root.classList.toggle("waits", frame.status === "pending" && !frame.figures);
    if (frame.status === "pending" && !frame.figures) return;
    if (frame.axes !== this.frame.axes) {
      this.tell("");
      for (const box of [this.root, this.lines, this.tables, this.code]) box.scrollTop = 0;
    }
    this.frame = frame;
    this.holdHeights();
    const { passages = [], formulas = [], tables = [], downloads = [], takesFile } = frame;
    const actions = (frame.actions ?? []).filter(([, query, control]) =>
      allows(this.link, query, control),
    );
    this.fill(this.prose, passages, () =>
      passages.flatMap(([heading, text], i) => [
        element("h2", {}, heading),
        element("p", {}, text),
        ...(i ? [] : [element("div.formulas", {}, formulas.map(formula))]),
      ]),
    );
    this.fill(this.tables, tables, () =>
      tables.flatMap((grid) => table(grid, this.app, (value) => this.pick(value))),
    );
    this.fill(this.buttons, [downloads, actions.map(([label]) => label), takesFile], () => [
      ...downloads.map(([kind, label]) =>
        element("button", { type: "button", onclick: () => this.events.download(kind) }, label),
      ),
      ...actions.map(([label]) => {
        const onclick = () =>
          this.setFrom((now) => now.actions?.find(([its]) => its === label)?.[1]);
        return element("button.primary", { type: "button", onclick }, label);
      }),
      ...(takesFile
        ? secondFile(takesFile, words, this.events.download, (news) => this.tell(news))
        : []),
    ]);
    if (frame.run) {
      this.runs ??= new Runs(this.app, this.events.download, (act) => this.press(act));
      this.runs.show(frame.scope, frame.run, words);
      if (!this.runs.root.isConnected) this.row.after(this.runs.root);
    } else this.runs?.root.remove();
    this.root.classList.toggle("networked", Boolean(frame.network));
    this.root.classList.toggle("tabled", tables.length > 0);
    if (frame.network) {
      this.network ??= new Network(
        this.link,
        (place) => this.place(place),
        (queryOf) => this.setFrom(queryOf),
      );
      if (!this.network.root.isConnected) this.row.after(this.network.root);
      this.network.show(frame.network, words, `${frame.title} ${caption}`);
    } else this.network?.root.remove();
    showList(this.lines, "p", frame.lines ?? []);
    showList(this.notices, "p", frame.notices ?? []);
    setText(this.code, frame.code);
    setText(this.caption, caption);
    if (frame.replay && !this.player.root.isConnected) this.row.after(this.player.root);
    this.player.load(frame.replay, words);
    if (!frame.replay && (frame.figures || !keepsFigure))
      this.draw(
        /** @type {Figure[]} */ (frame.figures ?? []),
        description ?? `${frame.title} ${caption}`,
      );
  }

  // Text that shrinks during a drag keeps its room, so that the figure does not jump.
  holdHeights() {
    const boxes = [this.lines, this.foot];
    const held = this.link.isDraft && this.figures.plots.length > 0;
    const heights = boxes.map((box) => (held ? `${box.getBoundingClientRect().height}px` : ""));
    for (const [i, box] of boxes.entries()) box.style.minHeight = heights[i];
  }

  /** @param {Figure[]} figures @param {string} description */
  draw(figures, description) {
    const { axes, wall } = this.frame;
    this.root.classList.toggle("pictured", figures.length > 0);
    this.figures.show(figures, { axes, description, words: this.app.words }, wall);
  }

  /** The first figure is the model at that step. @param {Figure[]} figures @param {ShotSpec} shot */
  showStep(figures, { sentence, cards }) {
    this.draw(figures.slice(this.events.step?.(figures[0], cards) ? 1 : 0), sentence);
  }

  destroy() {
    this.player.pause();
    this.figures.show([]);
  }
}
