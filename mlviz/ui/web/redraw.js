// While a slider moves, usually only the shading, lines and points do. Those are moved in place, and
// Plotly, which would work out the whole figure again, hears of it when a pointer comes.

import { drawOnePoint, isPlain, move, stampAll } from "./marks.js";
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
  if (trace.meta === "shading") return [trace.x0, trace.dx, trace.y0, trace.dy];
  if (!isPlain(trace)) return trace;
  return [Object.entries(trace).filter(([key]) => !MOVABLE.includes(key)), trace.x.length === 0];
}

export class Redrawer {
  /** The newest figure, if Plotly does not have it yet. @type {Figure | null} */
  untold = null;
  fixed = "";
  /** @type {string[]} */
  movable = [];

  /** @param {Chart} chart */
  constructor(chart) {
    this.chart = chart;
    for (const name of ["pointerover", "pointermove", "pointerdown"])
      chart.addEventListener(name, () => this.untold && this.tell(this.untold), true);
  }

  /** @param {Figure} figure */
  async tell({ data, layout }) {
    const [{ chart }, first] = [this, !this.chart.data];
    this.untold = null;
    const done = Plotly.react(chart, data, layout, CONFIG);
    for (const name of first ? ["plotly_afterplot", "plotly_selecting"] : [])
      chart.on(name, () => stampAll(chart));
    await done;
  }

  /** Whether it could be done without Plotly. @param {Figure} figure @param {number[]} moved */
  shift({ data, layout }, moved) {
    const { chart } = this;
    if (layout.images) {
      const shade = chart.querySelector(".imagelayer image");
      if (!shade) return false;
      shade.setAttribute("href", layout.images[0].source);
    }
    return moved.every((i) => {
      for (const key of MOVABLE) chart.data[i][key] = data[i][key];
      return move(chart, i);
    });
  }

  /** @param {Figure} figure */
  async draw(figure) {
    const { data, layout } = figure;
    const [fixed, movable] = [this.fixed, this.movable];
    this.fixed = JSON.stringify([data.map(fixedPart), layout]);
    this.movable = data.map((trace) =>
      isPlain(trace) ? JSON.stringify(MOVABLE.map((key) => trace[key])) : "",
    );
    unpack(figure);
    drawOnePoint(data);
    const axes = Object.keys(layout)
      .filter((key) => /^[xy]axis/.test(key))
      .map((key) => layout[key]);
    for (const axis of axes) axis.autorange ??= !axis.range;
    const moved = [...data.keys()].filter((i) => this.movable[i] !== movable[i]);
    // Axes without a range follow the data.
    if (this.fixed === fixed && axes.every(({ range }) => range) && this.shift(figure, moved))
      this.untold = figure;
    else await this.tell(figure);
  }
}
