// The stage's column of controls, with the notices, the tip and the lessons on offer.

import { Controls } from "./controls.js";
import { element, isShown, setPressed, setText } from "./dom.js";
import { Drawing, lastDrawing, traced } from "./drawing.js";
import { exercise, visible } from "./exercise.js";
import { Guide } from "./lesson.js";
import * as link from "./link.js";
import { keys } from "./streamlit.js";
import { Welcome } from "./welcome.js";

/** @param {HTMLElement} box @param {LessonLink[]} lessons @param {Words} words */
function showOffers(box, lessons, words) {
  /** @param {LessonLink} lesson */
  const label = ({ number, title }) => `${words.lesson} ${number} · ${title}`;
  if (box.textContent === lessons.map(label).join("")) return;
  box.replaceChildren(
    ...lessons.map((lesson) =>
      element("a", { href: lesson.address, onclick: link.open(lesson.address) }, label(lesson)),
    ),
  );
}

/** @param {HTMLElement} box @param {Frame["onward"]} pages @param {Words} words */
function showOnward(box, pages, words) {
  if (box.dataset.shown === `${pages}`) return;
  box.dataset.shown = `${pages}`;
  box.replaceChildren(
    ...(pages.length ? [element("span.heading", {}, words.go_on)] : []),
    ...pages.map(([label, href]) => element("a", { href, onclick: link.goOn(href) }, label)),
  );
}

function reset() {
  link.set(
    link.cleared([...link.params().keys()].filter((key) => !keys.keptOnReset.includes(key))),
  );
}

export class Sidebar {
  controls = new Controls();
  /** Each algorithm's settings, for when the student comes back to it. @type {Map<string, Changes>} */
  setAside = new Map();
  /** @type {Frame | null} */
  frame = null;

  /** @param {Setup} setup @param {import("./plot.js").Plot} plot @param {object} live @param {import("./pane.js").Pane} main */
  constructor(setup, plot, live, { notices, row }) {
    this.plot = plot;
    this.live = live;
    this.drawing = new Drawing(plot, live);
    this.guide = setup.lesson && new Guide();
    /** @param {string} tag @param {() => void} onclick */
    const button = (tag, onclick) => element(tag, { type: "button", onclick });
    this.resample = button("button", () =>
      link.set({ seed: String((this.frame.seed + 1) % 2 ** 31) }),
    );
    this.upload = button("button", () => this.set(this.dataControl, "file"));
    this.draw = button("button", () => this.startDrawing());
    this.reset = button("button.quiet.reset", reset);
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
    this.welcome = setup.welcome && new Welcome();
    this.tip = element("p.tip");
    this.offers = element("div.offers");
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
      this.offers,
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
    const changes = link.cleared(control.clears);
    if (control.kind === "picker") {
      const now = link.params();
      this.setAside.set(
        control.value,
        Object.fromEntries(control.clears.map((key) => [key, now.getAll(key)])),
      );
      Object.assign(changes, this.setAside.get(String(value)));
    } else if (control.clears.length) {
      if (value === control.value) return;
      this.setAside.clear();
    }
    link.set({ ...changes, [control.key]: value, ...more });
  }

  startDrawing() {
    const [{ drawing, figures }, { chart }] = [this.frame, this.plot];
    // The chart may be showing a step of a replay, with fewer points or none in colour.
    const [own] = /** @type {Figure[]} */ (figures ?? []);
    const start =
      drawing.traceable && own ? traced(own.data, chart.layout ?? own.layout, drawing) : {};
    // A narrow screen shows the figure or a view, and drawing needs the figure.
    const figure = isShown(chart) ? {} : link.cleared(keys.pane);
    this.set(this.dataControl, "drawn", { ...(lastDrawing() ?? start), ...figure });
  }

  /** @param {Frame} frame @param {Setup} setup @param {boolean} current */
  show(frame, setup, current) {
    this.frame = frame;
    const [{ words, tiles }, offered] = [setup, frame.controls];
    const data = this.dataControl?.value;
    const pen = data === "drawn" ? [{ key: "points", label: words.draw }] : [];
    // A lesson picks the controls for each of its steps, so an exercise has none to pick.
    if (current)
      Object.assign(link.stage, {
        link: frame.link ?? null,
        pinQuery: frame.pinQuery,
        of: this.guide || this.welcome ? undefined : link.run(),
        rejected: Object.keys(frame.rejected),
        controls: this.guide ? [] : [...offered, ...pen],
      });
    if (current) link.rememberProject(frame.carry);
    if (current) link.rememberColumns(frame.link);
    const context = {
      words,
      tiles,
      set: this.set.bind(this),
      follower: () => (this.frame.live ? this.live : null),
      extras: [this.resample, this.draw, this.upload],
    };
    const unfolded = exercise().only;
    /** @param {ControlSpec} control */
    const boxFor = ({ section }) => this.boxes[unfolded ? section.replace("more_", "") : section];
    this.controls.update(offered.filter(visible), boxFor, context, current);
    const notices = frame.notices?.length ?? 0;
    const long = this.boxes.algorithm.children.length >= 5;
    this.root.classList.toggle("crowded", notices > (long ? 0 : 1));
    this.guide?.show(frame, setup);
    this.welcome?.show(frame.welcome, words);
    showOffers(this.offers, frame.offers ?? [], words);
    showOnward(this.onward, frame.onward ?? [], words);
    this.resample.hidden = frame.seed === null;
    this.draw.hidden = !frame.drawing;
    setPressed(this.upload, data === "file");
    setPressed(this.draw, data === "drawn");
    this.drawing.show(data === "drawn" && visible({ key: "points" }) ? frame.drawing : null, words);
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
