// Adding, spraying, moving and erasing points on the main figure. The points live in the link.

import { element, setPressed, setText } from "../core/dom.js";
import { placesOf } from "./packing.js";
import { rounded } from "./plot.js";

const TOOLS = ["add", "spray", "move", "erase"];
const REACH = 16; // pixels
const SPRAY_MS = 70;

/** @param {string | null} text */
function parsed(text) {
  const numbers = text ? text.split("_").map(Number) : [];
  if (numbers.some(Number.isNaN) || numbers.length % 3) return [];
  return Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3));
}

/** @param {number[][]} points */
const write = (points) => points.flat().join("_") || null;

/**
 * @param {Options[]} data
 * @param {Options} layout
 * @param {DrawingSpec} drawing
 */
function traced(data, layout, { most, classes }) {
  /** @type {number[][]} */
  const [x, y] = [layout.xaxis.range, layout.yaxis.range];
  const points = data
    .filter(({ legendgroup, mode }) => legendgroup && mode === "markers")
    .flatMap((trace) => {
      const group = classes ? +trace.legendgroup.replace("group ", "") % 10 : 0;
      return placesOf(trace).map((place) => [...place, group]);
    })
    .map(([px, py, group]) => [rounded(px, x), rounded(py, y), group]);
  const step = Math.max(1, points.length / most);
  const kept = Array.from(
    { length: Math.min(most, points.length) },
    (_, i) => points[Math.floor(i * step)],
  );
  return {
    points: write(kept),
    canvas: [...x.map((v) => rounded(v, x)), ...y.map((v) => rounded(v, y))].join("_"),
  };
}

export class Drawing {
  tool = "add";
  group = 0;
  /** @type {(string | null)[]} */
  undos = [];

  /** @param {App} app @param {import("./plot.js").Plot} plot */
  constructor({ link, live, notes }, plot) {
    this.link = link;
    this.drawings = notes.drawings;
    this.plot = plot;
    this.live = live;
    /** @param {string} word @param {() => void} onclick */
    const button = (word, onclick) =>
      element("button", { type: "button", "data-word": word, onclick });
    this.tools = TOOLS.map((tool) => button(`draw_${tool}`, () => this.choose({ tool })));
    this.undo = button(
      "draw_undo",
      () => this.undos.length && this.link.set(this.keep(this.undos.pop())),
    );
    this.clear = button("draw_clear", () => {
      this.undos.push(write(this.read()));
      this.link.set(this.keep(null));
    });
    this.groups = element("div.groups", { role: "group" });
    this.count = element("span.caption");
    const actions = element("div.buttons", {}, this.undo, this.clear);
    this.root = element(
      "div.drawing",
      { hidden: true },
      element("div.buttons", {}, this.tools),
      this.groups,
      actions,
      this.count,
    );
    this.cursor = element("span.cursor");
    this.surface = element(
      "div.surface",
      { hidden: true, tabindex: 0, role: "application" },
      this.cursor,
    );
    this.surface.onpointerdown = (event) => this.start(event);
    this.surface.onkeydown = (event) => this.type(event);
    this.at = [0.5, 0.5];
    plot.cover(this.surface);
  }

  /**
   * The link for a drawing that starts from the points on screen.
   * @param {Parameters<typeof traced>} figure
   */
  trace(...figure) {
    const start = traced(...figure);
    this.traced = start.points;
    return start;
  }

  read = () => parsed(this.link.params().get("points"));

  /**
   * A visitor's own strokes outlast a look at other data. Clearing them makes way for a new start.
   * @param {string | null} points
   */
  keep(points) {
    const canvas = this.link.params().get("canvas");
    this.drawings.write(this.link.page, points ? { points, canvas } : null);
    return { points };
  }

  get last() {
    return this.drawings.read()[this.link.page];
  }

  /** @param {DrawingSpec | null} setup @param {Words} words */
  show(setup, words) {
    this.setup = setup;
    this.root.hidden = !setup;
    this.surface.hidden = !setup?.possible;
    if (!setup) return;

    this.surface.ariaLabel = words.draw_keys;
    for (const button of [...this.tools, this.undo, this.clear])
      setText(button, words[button.dataset.word]);
    const points = this.read();
    // A drawing that came in a link is the visitor's too. One that was only traced is not.
    if (points.length && write(points) !== this.traced) this.keep(write(points));
    setText(
      this.count,
      setup.possible ? `${points.length} / ${setup.most}` : words.draw_needs_axes,
    );
    const wanted = setup.classes ? Math.max(4, ...points.map((point) => point[2] + 1)) : 0;
    if (this.groups.children.length !== wanted) {
      /** @param {unknown} _ @param {number} group */
      const swatch = (_, group) =>
        element(
          "button",
          {
            type: "button",
            style: `--swatch: ${setup.colours[group]}`,
            onclick: () => this.choose({ group }),
          },
          String(group),
        );
      this.groups.replaceChildren(...Array.from({ length: wanted }, swatch));
    }
    this.groups.ariaLabel = words.draw_class;
    this.choose({});
  }

  /** @param {{ tool?: string, group?: number }} choice */
  choose(choice) {
    Object.assign(this, choice);
    if ("group" in choice && !["add", "spray"].includes(this.tool)) this.tool = "add";
    for (const [i, button] of this.tools.entries()) setPressed(button, TOOLS[i] === this.tool);
    for (const [i, button] of [...this.groups.children].entries())
      setPressed(button, i === this.group);
    this.undo.disabled = !this.undos.length;
  }

  /**
   * One stroke: returns a function that applies the tool at a place, given as shares of the axes.
   * @returns {(at: number[]) => void}
   */
  stroke() {
    const { width, height } = this.surface.getBoundingClientRect();
    const [x, y] = [this.plot.chart.layout.xaxis.range, this.plot.chart.layout.yaxis.range];
    /** @param {number} share @param {number[]} range */
    const inside = (share, range) =>
      rounded(range[0] + Math.min(Math.max(share, 0.004), 0.996) * (range[1] - range[0]), range);
    /** @param {number[]} point @param {number[]} at */
    const pixels = (point, [u, v]) =>
      Math.hypot(
        ((point[0] - x[0]) / (x[1] - x[0]) - u) * width,
        ((point[1] - y[0]) / (y[1] - y[0]) - v) * height,
      );
    /** @param {number} size */
    const wobble = (size) => ((Math.random() + Math.random() - 1) * 2.2 * REACH) / size;
    /** @param {number[]} point */
    const turn = ([a, b, group]) => (this.setup.swapped ? [b, a, group] : [a, b, group]); // link order <-> screen order
    let points = this.read().map(turn);
    /** The point that this stroke carries. @type {number[] | null | undefined} */
    let held;
    this.undos.push(write(this.read()));
    return (at) => {
      const room = points.length < this.setup.most;
      const group = this.setup.classes ? this.group : 0;
      if (this.tool === "erase") points = points.filter((point) => pixels(point, at) > REACH);
      else if (this.tool === "spray" && room)
        points.push([inside(at[0] + wobble(width), x), inside(at[1] + wobble(height), y), group]);
      else if (this.tool !== "spray") {
        if (held === undefined && this.tool === "add")
          held = room ? points[points.push([0, 0, group]) - 1] : null;
        if (held === undefined)
          held =
            points
              .filter((p) => pixels(p, at) < 1.5 * REACH)
              .sort((p, q) => pixels(p, at) - pixels(q, at))[0] ?? null;
        held?.splice(0, 2, inside(at[0], x), inside(at[1], y));
      }
      this.link.change(this.keep(write(points.map(turn))), this.live);
    };
  }

  /** @param {PointerEvent} event */
  start(event) {
    const box = this.surface.getBoundingClientRect();
    /** @param {PointerEvent} event */
    const place = ({ clientX, clientY }) => [
      (clientX - box.left) / box.width,
      (box.bottom - clientY) / box.height,
    ];
    const apply = this.stroke();
    let at = place(event);
    apply(at);
    const spraying = this.tool === "spray" ? setInterval(() => apply(at), SPRAY_MS) : 0;
    this.surface.setPointerCapture(event.pointerId);
    this.surface.onpointermove = (move) => {
      at = place(move);
      if (!spraying) apply(at);
    };
    this.surface.onlostpointercapture = () => {
      clearInterval(spraying);
      this.surface.onpointermove = null;
      this.link.settleSoon();
    };
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    if (step)
      this.at = this.at.map((share, i) => Math.min(1, Math.max(0, share + 0.025 * step[i])));
    else if (event.key === "Enter" || event.key === " ") {
      this.stroke()(this.at);
      this.link.settleSoon();
    } else return;
    event.preventDefault();
    Object.assign(this.cursor.style, {
      left: `${100 * this.at[0]}%`,
      bottom: `${100 * this.at[1]}%`,
    });
  }
}
