// While a slider moves, usually only the shading, lines and points do. Those are moved in place, and
// Plotly, which would work out the whole figure again, hears of it when a pointer comes.

import { textWidth } from "./fitting.js";
import { drawOnePoint, hasFields, isPlain, move, moveAll, shade } from "./marks.js";
import { unpack } from "./packing.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  scrollZoom: false,
  doubleClick: false,
};
/** What may change in a plain trace without changing the rest of the figure. */
const MOVABLE = ["x", "y", "selectedpoints", "customdata", "hovertext", "hovertemplate"];

/** All that only Plotly can draw. @param {Options} trace */
function fixedPart(trace) {
  if (trace.meta === "shading") return "shading";
  if (!isPlain(trace)) return trace;
  return [Object.entries(trace).filter(([key]) => !MOVABLE.includes(key)), trace.x.length === 0];
}

/** @param {Options} layout */
const axesOf = (layout) => Object.keys(layout).filter((key) => /^[xy]axis/.test(key));

/**
 * Tied axes make Plotly start afresh for a new range. If the ranges fill the box at one scale, the tie
 * matters only to a pointer that zooms.
 * @param {Options} layout
 */
const untied = (layout) =>
  layout.meta?.filled ? { ...layout, yaxis: { ...layout.yaxis, scaleanchor: false } } : layout;

/** The width of the upright axis's numbers. Its title must move if that changes. @param {Chart} chart */
const tickRoom = (chart) =>
  Math.max(...[...chart.querySelectorAll(".ytick")].map((tick) => textWidth(tick.textContent, 13)));

/** A figure's parts as text, to tell which have changed. @param {Figure} figure */
function partsOf({ data, layout }) {
  const { meta, images, ...rest } = untied(layout);
  for (const axis of axesOf(layout)) rest[axis] = { ...rest[axis], range: 0, uirevision: 0 };
  const ranges = axesOf(layout).map((axis) => layout[axis].range);
  return {
    fixed: JSON.stringify([data.map(fixedPart), rest]),
    // Axes without a range follow the data, which only Plotly can work out.
    window: ranges.every(Boolean) && JSON.stringify([ranges, layout.xaxis?.uirevision]),
    marks: data.map((trace) => isPlain(trace) && JSON.stringify(MOVABLE.map((key) => trace[key]))),
  };
}

/** False once Plotly is found to lack a field that we need. It then draws everything itself. */
let canMove = true;

export class Redrawer {
  /** The newest figure, if Plotly does not have it yet. @type {Figure | null} */
  newer = null;
  /** @type {ReturnType<typeof partsOf> | undefined} */
  parts;
  /** Whether all the marks could be placed when Plotly last drew. */
  placed = false;

  /** @param {Chart} chart */
  constructor(chart) {
    this.chart = chart;
    for (const name of ["pointerover", "pointermove", "pointerdown"])
      chart.addEventListener(name, () => this.catchUp(), true);
  }

  /** For before Plotly draws or finds anything by itself. */
  catchUp() {
    if (this.newer) this.tell(this.newer);
  }

  /** @param {Figure} figure */
  async tell({ data, layout }) {
    const [{ chart }, first] = [this, !this.chart.data];
    this.newer = null;
    const done = Plotly.react(chart, data, layout, CONFIG);
    for (const name of first ? ["plotly_afterplot", "plotly_selecting"] : [])
      chart.on(name, () => {
        if (canMove && hasFields(chart)) this.placed = moveAll(chart);
        else if (chart.data.some(({ marker }) => marker?.maxdisplayed)) {
          canMove = false;
          setTimeout(() => Plotly.restyle(chart, { "marker.maxdisplayed": null }));
        }
      });
    await done;
  }

  /** Sets new ranges, which moves every mark. Returns whether that was enough. @param {Options} layout */
  async rescale(layout) {
    const ranges = axesOf(layout).map((axis) => [`${axis}.range`, [...layout[axis].range]]);
    const room = tickRoom(this.chart);
    await Plotly.relayout(this.chart, Object.fromEntries(ranges));
    return this.placed && tickRoom(this.chart) === room;
  }

  /** Whether it could be done in place. @param {Figure} figure @param {number[]} moved @param {boolean} rescaled */
  async shift({ data, layout }, moved, rescaled) {
    const { chart } = this;
    if (rescaled && chart.layout.yaxis.scaleanchor) return false;
    if (chart.querySelector(".hovertext")) return false; // a tooltip must follow its point
    for (const i of moved) for (const key of MOVABLE) chart.data[i][key] = data[i][key];
    const placed = rescaled ? await this.rescale(layout) : moved.every((i) => move(chart, i));
    return placed && (!layout.images || shade(chart, layout.images[0]));
  }

  /** @param {Figure} figure */
  async draw(figure) {
    const { data, layout } = figure;
    unpack(figure);
    const [before, now] = [this.parts, partsOf(figure)];
    this.parts = now;
    if (canMove) drawOnePoint(data);
    for (const axis of axesOf(layout)) layout[axis].autorange ??= !layout[axis].range;
    const moved = [...data.keys()].filter((i) => now.marks[i] !== before?.marks[i]);
    const alike = canMove && hasFields(this.chart) && now.window && now.fixed === before?.fixed;
    const shifted = alike && (await this.shift(figure, moved, now.window !== before.window));
    if (!shifted) await this.tell({ data, layout: untied(layout) });
    if (shifted || layout.meta?.filled) this.newer = figure;
  }
}
