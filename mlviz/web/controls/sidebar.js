// The stage's column of controls, with the notices, the tip and the lessons on offer.

import { element, isShown, setPressed, setText } from "../core/dom.js";
import { exercise, visible } from "../core/exercise.js";
import { cleared } from "../core/link.js";
import { Drawing } from "../plot/drawing.js";
import { Guide } from "../screens/lesson.js";
import { Welcome } from "../screens/welcome.js";
import { Controls } from "./controls.js";

/** @param {HTMLElement} box @param {LessonLink[]} lessons @param {App} app */
function showLessons(box, lessons, { pages, words }) {
  /** @param {LessonLink} lesson */
  const label = ({ number, title }) => `${words.lesson} ${number} · ${title}`;
  if (box.textContent === lessons.map(label).join("")) return;
  box.replaceChildren(
    ...lessons.map((lesson) => element("a", pages.to(lesson.address), label(lesson))),
  );
}

/** @param {HTMLElement} box @param {StageFrame["onward"]} pages @param {App} app */
function showOnward(box, pages, app) {
  if (box.dataset.shown === `${pages}`) return;
  box.dataset.shown = `${pages}`;
  box.replaceChildren(
    ...(pages.length ? [element("span.heading", {}, app.words.go_on)] : []),
    ...pages.map(([label, href]) => element("a", app.pages.onTo(href), label)),
  );
}

/** @param {Link} link */
function reset(link) {
  link.set(
    cleared([...link.params().keys()].filter((key) => !link.keys.keptOnReset.includes(key))),
  );
}

export class Sidebar {
  controls = new Controls();
  /** Each algorithm's settings, for when the student comes back to it. @type {Map<string, Changes>} */
  setAside = new Map();
  /** @type {StageFrame | null} */
  frame = null;

  /** @param {App} app @param {import("../plot/plot.js").Plot} plot @param {import("../screens/pane.js").Pane} main */
  constructor(app, plot, { notices, row }) {
    const { setup, link } = app;
    this.app = app;
    this.link = link;
    this.plot = plot;
    this.drawing = new Drawing(app, plot);
    this.guide = setup.lesson && new Guide(app);
    /** @param {string} tag @param {() => void} onclick */
    const button = (tag, onclick) => element(tag, { type: "button", onclick });
    this.resample = button("button", () =>
      this.link.set({ seed: String((this.frame.seed + 1) % 2 ** 31) }),
    );
    this.upload = button("button", () => {
      // With other data on screen, it only goes back to a file that is already there.
      if (this.dataControl.value === "file") app.uploader.box.open = true;
      this.set(this.dataControl, "file");
      app.scrollToTop();
    });
    this.draw = button("button", () => this.startDrawing());
    this.reset = button("button.quiet.reset", () => reset(link));
    const sections = [
      "data",
      "more_data",
      "algorithm",
      "more_algorithm",
      "scoring",
      "more_scoring",
    ];
    this.boxes = Object.fromEntries(
      sections.map((name) => [name, element(`div.section.${name}-section`)]),
    );
    const { data, more_data, algorithm, more_algorithm, scoring, more_scoring } = this.boxes;
    this.boxes.axes = row;
    this.folds = [
      element("details.more.of-data", {}, element("summary"), more_data),
      element("details.more.of-model", {}, element("summary"), more_algorithm),
      element("details.more.of-scoring", {}, element("summary"), more_scoring),
    ];
    this.onward = element("nav.onward");
    this.welcome = setup.kind === "home" ? new Welcome(app) : null;
    this.tip = element("p.tip");
    this.lessons = element("div.lesson-links");
    /** @type {HTMLElement[]} */
    let parts = [
      data,
      this.drawing.root,
      this.folds[0],
      algorithm,
      this.folds[1],
      scoring,
      this.folds[2],
      this.onward,
      this.reset,
      notices,
      this.tip,
      this.lessons,
    ];
    if (this.welcome) parts = [this.welcome.head, this.welcome.foot, algorithm];
    if (this.guide) parts = [this.guide.head, algorithm, scoring, this.guide.foot, notices];
    this.root = element("div.controls", {}, parts);
  }

  get dataControl() {
    return this.frame.controls.find(({ key }) => key === "data");
  }

  /** @param {ControlSpec} control @param {Changes[string]} value @param {Changes} more */
  set(control, value, more = {}) {
    const changes = cleared(control.clears);
    if (control.kind === "picker") {
      const now = this.link.params();
      this.setAside.set(
        control.value,
        Object.fromEntries(control.clears.map((key) => [key, now.getAll(key)])),
      );
      Object.assign(changes, this.setAside.get(String(value)));
    } else if (control.clears.length) {
      if (value === control.value) return;
      this.setAside.clear();
    }
    this.link.set({ ...changes, [control.key]: value, ...more });
  }

  startDrawing() {
    const [{ drawing, figures }, { chart }] = [this.frame, this.plot];
    // The chart may be showing a step of a replay, with fewer points or none in colour.
    const [own] = /** @type {Figure[]} */ (figures ?? []);
    const start =
      drawing.traceable && own
        ? this.drawing.trace(own.data, chart.layout ?? own.layout, drawing)
        : {};
    // A narrow screen shows the figure or a view, and drawing needs the figure.
    const figure = isShown(chart) ? {} : cleared(this.link.keys.pane);
    this.set(this.dataControl, "drawn", { ...(this.drawing.last ?? start), ...figure });
  }

  /** @param {StageFrame} frame @param {boolean} current */
  show(frame, current) {
    const { setup, pages, live } = this.app;
    this.frame = frame;
    const [{ words, tiles }, offered] = [setup, frame.controls];
    const data = this.dataControl?.value;
    const pen = data === "drawn" ? [{ key: "points", label: words.draw }] : [];
    // A lesson picks the controls for each of its steps, so an exercise has none to pick.
    if (current)
      Object.assign(this.link.stage, {
        link: frame.link ?? null,
        pinQuery: frame.pinQuery,
        of: this.guide || this.welcome ? undefined : this.link.run(),
        rejected: Object.keys(frame.rejected),
        controls: this.guide ? [] : [...offered, ...pen],
      });
    if (current) pages.rememberProject(frame.carry);
    if (current) pages.rememberColumns(frame.link);
    if (current && frame.status === "ready" && !this.link.stage.rejected.length) pages.noteResult();
    const context = {
      link: this.link,
      words,
      tiles,
      set: this.set.bind(this),
      follower: () => (this.frame.live ? live : null),
      extras: [this.resample, this.draw, this.upload],
    };
    const unfolded = exercise(this.link).only;
    /** @param {ControlSpec} control */
    const boxFor = ({ section }) => this.boxes[unfolded ? section.replace("more_", "") : section];
    this.controls.update(
      offered.filter((each) => visible(this.link, each)),
      boxFor,
      context,
      current,
    );
    const notices = frame.notices?.length ?? 0;
    const long = this.boxes.algorithm.children.length >= 5;
    this.root.classList.toggle("crowded", notices > (long ? 0 : 1));
    this.guide?.show(frame, setup);
    this.welcome?.show(frame.welcome, words);
    showLessons(this.lessons, frame.lessonLinks ?? [], this.app);
    showOnward(this.onward, frame.onward ?? [], this.app);
    this.resample.hidden = frame.seed === null;
    this.draw.hidden = !frame.drawing;
    setPressed(this.upload, data === "file");
    setPressed(this.draw, data === "drawn");
    this.drawing.show(
      data === "drawn" && visible(this.link, { key: "points" }) ? frame.drawing : null,
      words,
    );
    setText(this.upload, words.upload);
    setText(this.draw, words.draw);
    setText(this.resample, words.new_sample);
    setText(this.reset, words.reset);
    setText(this.tip, frame.status === "failed" ? "" : frame.tip);
    for (const [i, title] of [
      words.more_data_settings,
      words.more_model_settings,
      words.more_scoring_settings,
    ].entries()) {
      setText(this.folds[i].firstChild, title);
      this.folds[i].hidden = !this.folds[i].lastElementChild.children.length;
    }
  }
}
