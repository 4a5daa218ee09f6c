// The live stage: controls, the main figure and the headline numbers.

import { Controls } from "./controls.js";
import { element, setPressed, setText, showList } from "./dom.js";
import { Drawing, lastDrawing, traced } from "./drawing.js";
import { exercise, visible } from "./exercise.js";
import { Handles } from "./handles.js";
import { Guide } from "./lesson.js";
import * as link from "./link.js";
import { Live } from "./live.js";
import { Plot, parseFrame } from "./plot.js";
import { keys, persistent } from "./streamlit.js";

/** @param {HTMLElement} box @param {CardSpec[]} cards */
function showCards(box, cards) {
  while (box.children.length > cards.length) box.lastChild.remove();
  for (const [i, card] of cards.entries()) {
    const parts = () => ["span.label", "strong.value", "span.note"].map((tag) => element(tag));
    const node = box.children[i] ?? box.appendChild(element("div.card", {}, parts()));
    for (const [j, text] of [card.label, card.value, card.note].entries())
      setText(node.children[j], text);
  }
}

/** @param {HTMLElement} box @param {LessonLink[]} lessons @param {Words} words */
function showOffers(box, lessons, words) {
  /** @param {LessonLink} lesson */
  const label = ({ number, title }) => `${words.lesson} ${number} · ${title}`;
  const shown = lessons.slice(0, 2);
  if (box.textContent === shown.map(label).join("")) return;
  box.replaceChildren(
    ...shown.map((lesson) =>
      element("a", { href: lesson.address, onclick: link.open(lesson.address) }, label(lesson)),
    ),
  );
}

/**
 * Worked lines, a lesson's remarks and some labels on the figure quote the scores, so they wait
 * too.
 * @param {Frame} frame
 */
function conceal(frame) {
  frame.cards = frame.cards?.map(({ label }) => ({ label, value: "?", note: "" }));
  frame.lines = null;
  frame.verdict = null;
  if (frame.lesson) frame.lesson = { ...frame.lesson, words: frame.lesson.unfilled };
  for (const figure of /** @type {Figure[]} */ (frame.figures ?? [])) {
    figure.data = figure.data.filter(({ meta }) => meta !== "score");
    for (const [i, text] of (figure.layout.meta?.bare_titles ?? []).entries()) {
      const axis = figure.layout[`${"xyz"[i]}axis`];
      if (axis) axis.title.text = text;
    }
  }
}

export default persistent((first) => {
  let setup = first;
  /** @type {Frame | null} */
  let frame = null;
  /** Each algorithm's settings, for when the student comes back to it. @type {Map<string, Changes>} */
  const setAside = new Map();

  /** @param {ControlSpec} control @param {Changes[string]} value @param {Changes} more */
  function set(control, value, more = {}) {
    const changes = link.cleared(control.clears);
    if (control.kind === "picker") {
      const now = link.params();
      setAside.set(
        control.value,
        Object.fromEntries(control.clears.map((key) => [key, now.getAll(key)])),
      );
      Object.assign(changes, setAside.get(String(value)));
    } else if (control.clears.length) {
      if (value === control.value) return;
      setAside.clear();
    }
    link.set({ ...changes, [control.key]: value, ...more });
  }

  function reset() {
    link.set(
      link.cleared([...link.params().keys()].filter((key) => !keys.keptOnReset.includes(key))),
    );
  }

  /** @param {unknown} value */
  function onpick(value) {
    if (frame.clickKey && value != null) link.set({ [frame.clickKey]: String(value) });
  }

  /** @param {number[]} place */
  function onplace(place) {
    if (handles.handles.length) handles.tap(place);
    else if (frame.placeKey) {
      link.set({ ...link.cleared(frame.placeClears), [frame.placeKey]: place.join("_") });
    }
  }

  const resample = element("button", { type: "button" });
  resample.onclick = () => link.set({ seed: String((frame.seed + 1) % 2 ** 31) });
  const dataControl = () => frame.controls.find(({ key }) => key === "data");
  const upload = element("button", { type: "button", onclick: () => set(dataControl(), "file") });
  const draw = element("button", { type: "button" });
  draw.onclick = () => {
    const traceable = frame.drawing.traceable && plot.chart.data && frame.status !== "failed";
    set(
      dataControl(),
      "drawn",
      lastDrawing() ?? (traceable ? traced(plot.chart, frame.drawing) : {}),
    );
  };
  const boxes = Object.fromEntries(
    ["data", "algorithm", "more"].map((name) => [name, element(`div.section.${name}-section`)]),
  );
  const moreTitle = element("summary");
  const more = element("details.more", {}, moreTitle, boxes.more);
  const resetButton = element("button.quiet.reset", { type: "button", onclick: reset });
  const intro = [element("h1"), element("p")];
  const cards = element("div.cards", { "aria-live": "polite" });
  const rejected = element("div.rejected", { role: "alert" });
  const notices = element("div.notices", { role: "status" });
  const excuse = element("span");
  const retry = element("button", { type: "button", onclick: () => live.askAgain() });
  const error = element("p.error", { role: "alert", hidden: true }, excuse, retry);
  const [caption, tip] = [element("p.caption"), element("p.tip")];
  const progress = element("progress");
  const waiting = element("div.waiting", { role: "status", hidden: true }, element("p"), progress);
  const lines = element("div.lines");
  const controls = new Controls();
  const plot = new Plot(setup.plotly, { onpick, onplace });

  const offers = element("div.offers");
  const guide = setup.lesson && new Guide();

  /** @type {[string, HTMLElement[]]} */
  let [kind, left] = ["", [boxes.data, boxes.algorithm, more, resetButton]];
  if (setup.only)
    [kind, left] = [".brief", [element("div.intro", {}, intro), boxes.algorithm, boxes.data]];
  if (guide) [kind, left] = [".lesson", [guide.head, boxes.algorithm, guide.foot, notices]];
  const root = element(
    `div.mlviz.stage${kind}`,
    {},
    rejected,
    element("div.controls", {}, left),
    element("div.picture", {}, element("div.frame", {}, plot.root, error, waiting), lines, caption),
    element("div.side", {}, cards, !guide && notices, tip, offers),
  );

  /** @param {string} text @param {boolean} current */
  function paint(text, current) {
    const next = parseFrame(text, root, setup.dark);
    // Only a worker knows the controls for a large file. Until it answers, those on screen stay.
    const keeps = Boolean(next.unread && frame);
    frame = keeps
      ? {
          ...frame,
          figures: null,
          status: next.status,
          message: next.message,
          progress: next.progress,
          retry: next.retry,
        }
      : next;
    current &&= !keeps;
    const { words, tiles, only } = setup;
    const [pending, failed] = [frame.status === "pending", frame.status === "failed"];
    const offered = frame.controls.filter(({ key }) => !only || only.includes(key));
    const data = dataControl()?.value;
    const pen = data === "drawn" ? [{ key: "points", label: words.draw }] : [];
    // A lesson picks the controls for each of its steps, so an exercise has none to pick.
    if (current)
      Object.assign(link.stage, {
        link: only ? null : frame.link,
        pinQuery: frame.pinQuery,
        rejected: Object.keys(frame.rejected),
        controls: guide ? [] : [...offered, ...pen],
      });
    const task = exercise();
    if (task.hidden) conceal(frame);
    const context = {
      words,
      tiles,
      set,
      follower: () => (frame.live ? live : null),
      extras: [resample, draw, upload],
    };
    controls.update(
      offered.filter(visible),
      ({ section }) => boxes[task.only && section === "more" ? "algorithm" : section],
      context,
      current,
    );
    guide?.show(frame, setup.lesson, words);
    showOffers(offers, setup.lessons ?? [], words);
    resample.hidden = frame.seed === null;
    draw.hidden = !frame.drawing;
    setPressed(upload, data === "file");
    setPressed(draw, data === "drawn");
    drawing.show(data === "drawn" && visible({ key: "points" }) ? frame.drawing : null, words);
    setText(upload, words.upload);
    setText(draw, words.draw);
    more.hidden = !boxes.more.children.length;
    setText(resample, words.new_sample);
    setText(moreTitle, words.more);
    setText(resetButton, words.reset);
    for (const [i, line] of (setup.intro ?? []).entries()) setText(intro[i], line);
    showList(rejected, "p", Object.values(frame.rejected));
    waiting.hidden = !pending;
    setText(waiting.firstChild, pending ? frame.message : "");
    if (frame.progress) progress.value = frame.progress;
    else progress.removeAttribute("value");
    root.classList.toggle("outdated", pending && !frame.figures);
    if (pending && !frame.figures) return; // the old figure stays until the new one is ready
    showCards(cards, frame.cards ?? []);
    showList(notices, "p", frame.notices ?? []);
    showList(lines, "p", frame.lines ?? []);
    root.classList.toggle("worked", Boolean(frame.lines?.length));
    /** @param {string | null} key */
    const unlocked = (key) => (key && visible({ key }) ? key : null);
    const movable = (frame.handles ?? []).map((handle) => ({
      ...handle,
      xKey: unlocked(handle.xKey),
      yKey: unlocked(handle.yKey),
    }));
    handles.show(
      movable.filter(({ xKey, yKey }) => xKey || yKey),
      frame.controls,
    );
    setText(tip, frame.tip);
    setText(caption, failed ? "" : `${frame.about} ${frame.caption}`.trim());
    setText(excuse, failed ? frame.message : "");
    setText(retry, frame.retry ? words.retry : "");
    retry.hidden = !frame.retry;
    error.hidden = !failed;
    root.classList.toggle("failed", failed);
    if (failed) return;
    const numbers = frame.cards.map(({ label, value }) => `${label} ${value}`).join(", ");
    const description = `${frame.lesson?.words.task ?? ""} ${frame.about} ${frame.caption} ${numbers}`;
    const figure = /** @type {Figure} */ (frame.figures[0]);
    const { layout } = figure;
    const zoomable = !layout.scene && !layout.meta?.min_width;
    delete layout.height; // the stage's height follows the window
    plot.draw(figure, { axes: frame.axes, description, words, zoomable });
  }

  /** @type {Live} */
  const live = new Live(root, paint);
  const drawing = new Drawing(plot, live);
  boxes.data.after(drawing.root);
  const handles = new Handles(plot, live);
  return {
    root,
    update(message) {
      // A file that was replaced or forgotten must not stay on screen.
      if (message.epoch !== setup.epoch) plot.clear();
      setup = message;
      live.receive(message);
    },
    destroy() {
      live.destroy();
      plot.destroy();
    },
  };
});
