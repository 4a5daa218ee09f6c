// The whole stage, mounted on one element. It touches nothing outside that element, and knows its
// host only by the link, the transport and the storage that it is given.

import { Header } from "../controls/header.js";
import { enterTyped, restoreTyped } from "../controls/typing.js";
import { Uploader } from "../controls/uploader.js";
import { loadPlotly } from "../plot/plotly.js";
import { Compare } from "../screens/compare.js";
import { Course } from "../screens/course.js";
import { Home } from "../screens/home.js";
import { Homework } from "../screens/homework.js";
import { Stage } from "../screens/stage.js";
import { TeacherPage } from "../screens/teacher_page.js";
import { element } from "./dom.js";
import { inMemory, Link } from "./link.js";
import { Live } from "./live.js";
import { OwnFile } from "./own_file.js";
import { Pages } from "./pages.js";
import { presenterKeys } from "./presenting.js";
import { followSize } from "./sizing.js";
import { notesOn } from "./storage.js";

/**
 * @typedef {object} Host
 * @property {string | Address} link a string is kept in memory
 * @property {Transport} transport
 * @property {Shelves} [storage] without it, notes last as long as the stage
 * @property {EventTarget} [keyboard] whose keys it hears; by default only its own
 */

/** @type {Record<Setup["kind"], new (app: App) => Page>} */
const SCREENS = {
  stage: Stage,
  home: Home,
  compare: Compare,
  course: Course,
  homework: Homework,
  teacher_page: TeacherPage,
};

export class App {
  /** @type {Setup | null} */
  setup = null;
  /** @type {Page | null} */
  screen = null;
  /** Ends the listeners of the stage, and of the screen on it. */
  life = new AbortController();
  screenLife = new AbortController();
  signal = this.life.signal;
  top = element("div.top");
  scroller = element("div.page", { tabindex: -1 }, this.top);
  root = element("div.mlviz", { "aria-busy": "true" }, this.scroller);

  /** @param {HTMLElement} parent @param {Host} host */
  constructor(parent, { link, transport, storage, keyboard }) {
    const { root, signal } = this;
    const keys = keyboard ?? root;
    this.transport = transport;
    this.notes = notesOn(storage);
    this.link = new Link(typeof link === "string" ? inMemory(link) : link, signal);
    this.pages = new Pages(this);
    this.file = new OwnFile(this);
    this.header = new Header(this);
    this.uploader = new Uploader(this, keys);
    this.top.append(this.header.root, this.uploader.root);
    root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
    parent.append(root);
    this.measure = followSize(root, this.top, () => this.live.repaint(), signal);
    this.link.subscribe((_, jumped) => {
      if (jumped) restoreTyped(root);
      if (this.live.isOpen) this.followLink();
    });
    /** @type {Live} */
    this.live = new Live(this);
    keys.addEventListener(
      "keydown",
      (event) => presenterKeys(this, /** @type {KeyboardEvent} */ (event)),
      { signal },
    );
    root.addEventListener("pointerdown", enterTyped, true);
    // Answers that could not be stored end with the page.
    const warn = (/** @type {Event} */ event) => {
      if (!this.notes.homework.isSafe()) event.preventDefault();
    };
    addEventListener("beforeunload", warn, { signal });
    loadPlotly(transport); // while the session is still fitting
  }

  get words() {
    return this.setup?.words ?? {};
  }

  /** Whether there is room for only one pane. */
  get isNarrow() {
    return this.root.classList.contains("one-pane");
  }

  get isDark() {
    return this.root.classList.contains("dark");
  }

  /** @param {boolean} dark */
  setDark(dark) {
    if (dark === this.isDark) return;
    this.root.classList.toggle("dark", dark);
    this.live.repaint();
  }

  /** @param {Setup} setup */
  open(setup) {
    const isNew = setup.key !== this.setup?.key;
    this.setup = setup;
    this.root.lang = setup.lang === "zh" ? "zh-CN" : "en";
    if (isNew) {
      this.closeScreen();
      this.link.stage = { rejected: [], controls: [] };
      this.live.follow([]);
      this.screen = new SCREENS[setup.kind](this);
      this.scroller.append(this.screen.root);
    }
    this.header.draw();
    this.followLink();
    this.measure();
    this.screen.update?.();
  }

  followLink() {
    if (this.setup.page) this.pages.rememberPage();
    this.header.followLink();
    this.uploader.show();
  }

  // One link means something else with another file, and the last one must not stay on screen.
  fileChanged() {
    this.screen?.clear?.();
    this.live.forgetFrames();
  }

  scrollToTop() {
    this.scroller.scrollTo(0, 0);
  }

  closeScreen() {
    this.screenLife.abort();
    this.screenLife = new AbortController();
    this.screen?.destroy?.();
    this.screen?.root.remove();
  }

  destroy() {
    this.closeScreen();
    this.life.abort();
    this.root.remove();
  }
}

/** The stage fills the element, which must have a height. @param {HTMLElement} parent @param {Host} host */
export const mount = (parent, host) => new App(parent, host);
