// The workbench: controls, headline numbers, the main figure and one view beside it.

import { Sidebar } from "../controls/sidebar.js";
import { arrangement, Switcher } from "../controls/switcher.js";
import { element, setText, showList } from "../core/dom.js";
import { Downloads } from "../core/downloads.js";
import { conceal, exercise } from "../core/exercise.js";
import { Handles } from "../plot/handles.js";
import { parseFrame } from "../plot/plot.js";
import { saveFigure } from "../plot/saving.js";
import { Pane } from "./pane.js";
import { countReveals, Question } from "./project.js";

/** @param {HTMLElement} box @param {StageFrame} frame @param {App} app */
function showCards(box, frame, app) {
  const { link, words } = app;
  const cards = frame.cards ?? [];
  while (box.children.length > cards.length) box.lastChild.remove();
  box.classList.toggle("four", cards.length >= 4);
  box.classList.toggle("five", cards.length >= 5);
  for (const [i, card] of cards.entries()) {
    const parts = () => ["span.label", "strong.value", "span.note"].map((tag) => element(tag));
    const node = box.children[i] ?? box.appendChild(element("div.card", {}, parts()));
    const [label, value, note] = node.children;
    const reveals = card.test && countReveals(app, frame);
    node.classList.toggle("test", card.test);
    setText(label, card.label);
    setText(note, reveals ? `${card.note} · ${words.reveals} ${reveals}` : card.note);
    node.classList.toggle("bare", !note.textContent);
    if (!card.test || card.value) setText(value, card.value);
    else if (value.textContent !== words.reveal_test) {
      const onclick = () => link.set({ reveal: "true" });
      value.replaceChildren(
        element("button.primary", { type: "button", onclick }, words.reveal_test),
      );
    }
  }
}

/** @param {Figure} figure @param {HighlightSpec} highlight @returns {Figure} */
function withHighlight({ data, layout }, { points, marks }) {
  const dimmed = data.map((trace, i) =>
    points[i] ? { ...trace, selectedpoints: points[i] } : trace,
  );
  return { data: [...dimmed, ...marks], layout };
}

/** @implements {Page} */
export class Stage {
  /** The last frame of the main figure, and its query. @type {StageFrame | null} */
  frame = null;
  query = "";
  /** The main query that the view on show belongs to. @type {string | null} */
  viewOf = null;
  /** The view's own query, once it is finished. @type {string | null} */
  viewQuery = null;
  /** A replay's step, while it stands for the run. @type {{ figure: Figure | null, cards: CardSpec[] } | null} */
  step = null;

  /** @param {App} app */
  constructor(app) {
    const { setup, live } = app;
    this.app = app;
    this.link = app.link;
    /** Home and a lesson choose the views themselves. */
    this.isGuided = setup.kind === "home" || Boolean(setup.lesson);
    const events = { follower: () => (this.frame.live ? live : null) };
    this.main = new Pane("section.pane.main", app, {
      ...events,
      tap: (place) => this.tap(place),
      opening: (view, always) => this.opening(view, always),
    });
    this.view = new Pane("section.pane.view", app, {
      ...events,
      download: (kind, attachment) =>
        ["png", "svg"].includes(kind)
          ? saveFigure(plot, kind)
          : this.downloads.start(kind, kind === "html" ? plot.hiddenNames() : attachment),
      tap: (place) => this.viewHandles.tap(place),
      yields: true,
      isCurrent: () => this.viewQuery === this.link.current(),
      step: (figure, cards) => this.showStep(figure, cards),
    });
    const plot = this.main.figures.plot(0);
    this.switcher = new Switcher(app);
    this.cards = element("div.cards", { "aria-live": "polite" });
    this.rejected = element("div.rejected", { role: "alert" });
    this.panes = element(
      "div.panes",
      {},
      this.main.root,
      this.switcher.groups,
      this.switcher.pills,
      this.view.root,
    );
    this.root = element(
      `div.stage${setup.kind === "home" ? ".brief" : setup.lesson ? ".lesson" : ""}`,
    );
    this.downloads = new Downloads(app, ({ status, message }) =>
      this.view.tell(status === "pending" ? this.app.words.preparing : message),
    );
    live.follow(
      [
        { pane: "main", query: this.link.ofFigure, paint: this.paintMain.bind(this) },
        {
          pane: "view",
          query: (query) =>
            arrangement(this.app, this.frame).view && !this.concealed ? query : null,
          paint: this.paintView.bind(this),
          needsFit: () => arrangement(app, this.frame).view.needsFit,
        },
        this.downloads.feed,
      ],
      () => this.join(),
    );
    this.sidebar = new Sidebar(app, plot, this.main);
    this.handles = new Handles(app, () => plot);
    this.viewHandles = new Handles(app, () => this.view.figures.plots[0]);
    this.question = new Question(app);
    this.root.append(this.rejected, this.question.root, this.sidebar.root, this.cards, this.panes);
  }

  get concealed() {
    return exercise(this.link).hidden && !arrangement(this.app, this.frame).view?.scoreless;
  }

  get switches() {
    return Boolean(this.frame?.views && !this.isGuided && !exercise(this.link).hidden);
  }

  /** @param {number[]} place */
  tap(place) {
    if (this.step) this.view.place(place);
    return Boolean(this.step) || this.handles.tap(place);
  }

  /** @param {string | null} view @param {boolean} always @returns {Changes} */
  opening(view, always) {
    if (this.view.frame.placeKey === "at") return {}; // the open view follows the point itself
    return view && this.switches && (always || !arrangement(this.app, this.frame).view)
      ? { view }
      : {};
  }

  /** @param {string} text @param {boolean} current @param {string} query */
  paintMain(text, current, query) {
    /** @type {StageFrame} */
    const next = parseFrame(text, this.app);

    // Only a worker knows the controls for a large file. Until it answers, those on screen stay.
    const keeps = Boolean(next.unread && this.frame);
    const { status, message, progress, retry } = next;
    const frame = keeps ? { ...this.frame, figures: null, status, message, progress, retry } : next;
    this.frame = frame;
    if (exercise(this.link).hidden) conceal(frame);
    this.sidebar.show(frame, current && !keeps);
    this.question.show(frame.question, this.app.words);
    showList(this.rejected, "p", Object.values(frame.rejected));
    const waits = status === "pending" && !frame.figures;
    this.root.classList.toggle("preparing", frame.onward?.length > 0);
    this.root.classList.toggle("outdated", waits);
    this.root.classList.toggle("drawn", this.link.params().get("data") === "drawn");
    this.root.classList.toggle("failed", status === "failed");
    if (waits) return this.main.show(frame);
    this.query = query;
    this.handles.show(frame);
    this.ready = frame;
  }

  /** @param {string} text @param {boolean} current @param {string} query */
  paintView(text, current, query) {
    /** @type {ViewFrame} */
    const frame = parseFrame(text, this.app);
    if (frame.view !== arrangement(this.app, this.frame).view.name) return;
    this.openView(frame.view);
    if (
      frame.status === "failed" &&
      frame.message === this.frame.message &&
      this.panes.dataset.shown === "both"
    )
      frame.message = this.app.words.nothing_fitted;
    if (frame.controls)
      this.view.showControls(this.app.setup.lesson ? [] : frame.controls, current);
    if (frame.status !== "pending" || frame.figures) this.viewOf = this.link.ofFigure(query);
    this.view.show(frame);
    if (frame.figures) this.viewHandles.show(frame);
    this.viewQuery = frame.status === "pending" ? null : query;
    if (this.view.presses.length) setTimeout(() => this.view.press());
  }

  /** Empties the pane when another view is opened. @param {string} [name] */
  openView(name) {
    if (this.view.root.dataset.view === name) return;
    if (name) this.view.root.dataset.view = name;
    else delete this.view.root.dataset.view;
    [this.viewOf, this.viewQuery, this.view.presses] = [null, null, []];
    this.view.showControls([], true);
    this.view.show({ status: "ready", message: "" });
    this.viewHandles.show(this.view.frame);
  }

  /** @param {Figure} figure @param {CardSpec[]} cards */
  showStep(figure, cards) {
    const lends = arrangement(this.app, this.frame).shown === "both";
    this.step = { figure: lends ? figure : null, cards };
    this.showMain();
    return lends;
  }

  // Whatever depends on both frames.
  join() {
    if (!this.frame) return;
    const { view, shown } = arrangement(this.app, this.frame);
    const { words } = this.app;
    Object.assign(this.link.stage, { view, namesView: this.switches });
    this.panes.dataset.shown = shown;
    this.panes.classList.toggle("views-first", Boolean(this.frame.viewsFirst));
    this.switcher.show(this.frame, words, this.switches);
    this.openView(view?.name);
    this.view.root.ariaLabel = view?.label ?? "";
    if (view && this.concealed) {
      this.viewOf = null;
      this.view.showControls([], true);
      this.view.show({ status: "ready", message: "", lines: [words.scores_hidden] });
    }
    this.view.root.classList.toggle("behind", this.viewOf !== null && this.viewOf !== this.query);
    this.showMain();
  }

  // A view marks the main figure only while the two show the same run.
  showMain() {
    const frame = this.ready;
    if (frame !== this.frame) return;
    const together = this.viewOf === this.query;
    const { highlighted, replay } = this.view.frame;
    const [own] = /** @type {Figure[]} */ (frame.figures ?? []);
    // Until the new run's steps arrive, the old step stays, unless the figure is that very step.
    const ended = replay && !replay.remark && this.view.player.followsEnd;
    if (!replay || (!together && ended) || frame.status === "failed") this.step = null;
    const { step } = this;
    this.root.classList.toggle("step-behind", Boolean(step && !together));
    this.root.classList.toggle("other-run", Boolean(step && replay.remark));
    const figure =
      step?.figure ?? (own && together && highlighted ? withHighlight(own, highlighted) : own);
    const caption = step?.figure
      ? frame.about
      : own
        ? `${frame.about} ${frame.caption}`.trim()
        : "";
    const cards = step?.cards ?? frame.cards;
    showCards(this.cards, { ...frame, cards }, this.app);
    const numbers = cards?.map(({ label, value }) => `${label} ${value}`).join(", ");
    const description = `${frame.lesson?.words.task ?? ""} ${caption} ${numbers}`;
    this.main.show(
      { ...frame, ...(step && { lines: [], clickKey: null }), figures: figure && [figure] },
      { caption, description, keepsFigure: true },
    );
  }

  clear() {
    this.main.figures.plot(0).clear();
    this.openView();
  }

  destroy() {
    this.main.destroy();
    this.view.destroy();
  }
}
