// One long-lived Plotly chart.

import { element, setText } from "../core/dom.js";
import { presenting } from "../core/presenting.js";
import { coarse } from "../core/sizing.js";
import { extend, fitTitles, fitTree, scale, trustTicks } from "./fitting.js";
import { isLabels, placeLabels } from "./labels.js";
import { hide } from "./legend.js";
import { loadPlotly } from "./plotly.js";
import { Redrawer } from "./redraw.js";

/**
 * Figures are drawn for a light page. On a dark one, their neutral and darkest colours are
 * swapped.
 * @param {string} text
 * @param {App} app
 */
export function parseFrame(text, { isDark, setup }) {
  let swapped = text;
  for (const [light, shade] of isDark ? Object.entries(setup.dark) : [])
    swapped = swapped.replaceAll(`"${light}`, `"${shade}`);
  return JSON.parse(swapped);
}

/** @type {[string, string, number | null][]} */
const ZOOMS = [
  ["zoom_in", "+", 0.6],
  ["zoom_out", "−", 1 / 0.6],
  ["zoom_reset", "⟲", null],
];
const [HIDDEN, CLEAR] = [{ visible: false }, "rgba(0,0,0,0)"];
const [DOUBLE_CLICK_MS, PURGE_MS] = [300, 5000];
/** The type size that figures are made for, and the width below which they are made smaller. */
const [USUAL_TYPE, NARROW] = [14, 400];
const AXES = ["xaxis", "yaxis"];
const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/**
 * About a thousandth of the axis: finer than a finger, and short in a link.
 * @param {number} value
 * @param {number[]} range
 */
export const rounded = (value, [low, high]) =>
  +value.toFixed(Math.min(12, Math.max(0, Math.ceil(2.5 - Math.log10(high - low)))));

/** The plots that are waiting for plotly.js to be tried again. @type {Set<Plot>} */
const stranded = new Set();

export class Plot {
  /** Axis -> the range that the visitor has zoomed to. @type {Record<string, number[]>} */
  zoomed = {};
  resets = 0;
  /** Each trace's name. @type {string[]} */
  entries = [];
  /** The legend's entries that the visitor has switched off, by name. @type {Set<string>} */
  hidden = new Set();
  /** What the axes and the legend last stood for. */
  revision = "";
  names = "";
  /** The most that the legend has needed, so that the axes do not move back and forth. */
  legendRoom = 0;
  /** @type {[HTMLElement, (() => void) | undefined][]} */
  covers = [];

  /**
   * @param {App} app
   * @param {{
   *   onpick: (value: unknown) => void,
   *   onplace?: ((place: number[]) => void) | null,
   *   onselect?: (rows: unknown[] | null) => void,
   *   yields?: boolean,
   * }} events
   */
  constructor({ link, transport }, { onpick, onplace, onselect, yields }) {
    this.yields = yields;
    this.link = link;
    this.transport = transport;
    this.onpick = onpick;
    this.onselect = onselect;
    /** @type {Chart} */
    this.chart = element("div.chart");
    this.chart.onclick = (event) => {
      if (event.target !== this.chart.querySelector(".nsewdrag") || event.detail > 1) return;
      const place = this.placeOf(event);
      this.unlessDoubled(() => onplace?.(place));
    };
    this.redrawer = new Redrawer(this.chart);
    this.scroller = element("div.scroller", {}, this.chart);
    this.zooms = ZOOMS.map(([word, sign, factor]) =>
      element(
        "button",
        { type: "button", "data-word": word, onclick: () => this.zoom(factor) },
        sign,
      ),
    );
    this.tools = element("div.zoom", {}, this.zooms);
    const retry = element("button", { type: "button" });
    retry.onclick = () => {
      for (const plot of stranded) plot.start();
    };
    this.excuse = element("div.unloaded", { role: "alert", hidden: true }, element("p"), retry);
    this.root = element("div.plot", {}, this.scroller, this.tools, this.excuse);
    this.resizes = new ResizeObserver(() => {
      if (this.text && window.Plotly && this.size !== this.measure()) this.render();
    });
    this.resizes.observe(this.root);
  }

  measure = () => `${this.root.clientWidth} ${this.root.clientHeight} ${presenting(this.link)}`;

  /**
   * @param {Figure} figure
   * @param {{ axes: string, description: string, words: Words }} options
   */
  draw(figure, { axes, description, words }) {
    const { layout } = figure;
    layout.uirevision = `${axes} ${layout.meta?.axes}`;
    const names = `${figure.data.map(({ name }) => name)}`;
    if (layout.uirevision !== this.revision) [this.zoomed, this.hidden] = [{}, new Set()];
    if (layout.uirevision !== this.revision && names !== this.names) this.legendRoom = 0;
    [this.revision, this.names] = [layout.uirevision, names];
    const text = JSON.stringify(figure);
    const unchanged = text === this.text && this.size === this.measure();
    this.text = text;
    this.chart.setAttribute("role", "img");
    this.chart.ariaLabel = description;
    this.scroller.tabIndex = layout.meta?.min_width || layout.meta?.min_height ? 0 : -1;
    // The buttons stand beside the title of the lowest axis, where they cover nothing.
    this.tools.hidden = !(layout.margin?.autoexpand === false && layout.margin.b > 40);
    for (const button of this.zooms) {
      button.title = words[button.dataset.word];
      button.ariaLabel = button.title;
    }
    setText(this.excuse.firstChild, words.plot_missing);
    setText(this.excuse.lastChild, words.retry);
    if (!unchanged && (window.Plotly || !stranded.has(this))) this.start();
  }

  // Renders once plotly.js is there, or says that it is not.
  async start() {
    this.root.ariaBusy = "true";
    const loaded = Boolean(window.Plotly) || (await loadPlotly(this.transport));
    this.excuse.hidden = loaded;
    if (loaded) stranded.delete(this);
    else stranded.add(this);
    if (loaded && this.root.isConnected) this.render();
    else this.root.ariaBusy = null;
  }

  // One drawing at a time, and then only the newest figure.
  async render() {
    this.wanted = true;
    if (this.drawing) return;
    this.drawing = true;
    this.root.ariaBusy = "true";
    try {
      while (this.wanted && this.root.clientWidth && this.root.clientHeight) {
        if (this.yields && this.link.isDraft) await afterPaint();
        this.wanted = false;
        if (this.root.isConnected) await this.renderNow();
      }
    } finally {
      this.drawing = false;
      this.root.ariaBusy = null;
    }
  }

  /**
   * A copy of the figure for a box of this size, since Plotly writes into what it is given.
   * @param {number} across @param {number} down
   * @param {number} wanted how much larger than usual the page's type is
   * @returns {Figure}
   */
  fitted(across, down, wanted) {
    /** @type {Figure} */
    let figure = JSON.parse(this.text);
    if (across < figure.layout.meta?.min_width) figure = figure.layout.meta.smaller ?? figure;
    const { data, layout } = figure;
    this.entries = data.map(({ name }) => name); // before any is shortened
    hide(data, this.hidden);
    const small = !presenting(this.link) && (across < NARROW || down < 0.6 * NARROW);
    const type = small ? 0.87 : Math.max(1, Math.min(wanted, across / 350, down / 240));
    const marks = layout.meta?.tile ? Math.min(1.3, across / 220) : small ? 0.74 : 0.9 * type;
    scale(figure, { type, marks, lines: presenting(this.link) ? 2 : Math.max(1, type) });
    layout.width = Math.floor(Math.max(across, layout.meta?.min_width ?? 0));
    layout.height = Math.floor(Math.max(down, layout.meta?.min_height ?? 0));
    if (layout.legend?.yref) {
      Object.assign(layout.legend, {
        xref: "container",
        indentation: data.some(({ mode, showlegend }) => showlegend && mode?.includes("lines"))
          ? -1
          : -8,
        font: { size: 12.5 * type },
      });
      layout.margin.t = Math.max(layout.margin.t, this.legendRoom);
    }
    extend(layout);
    for (const axis of AXES.filter((axis) => layout[axis])) {
      layout[axis].uirevision = `${this.revision} ${this.resets} ${layout[axis].range}`;
      if (!this.zoomed[axis]) continue;
      Object.assign(layout[axis], { range: [...this.zoomed[axis]], autorange: false });
      if (layout.meta) layout.meta.filled = false;
    }
    fitTitles(figure, this.tools.offsetWidth);
    fitTree(layout);
    trustTicks(layout);
    placeLabels(data, layout);
    return { data, layout };
  }

  async renderNow() {
    if (this.size !== this.measure()) this.legendRoom = 0;
    this.size = this.measure();
    this.root.classList.toggle("zoomed", Object.keys(this.zoomed).length > 0);
    const type = Number.parseFloat(getComputedStyle(this.root).fontSize) / USUAL_TYPE;
    const box = this.scroller.getBoundingClientRect();
    const { data, layout } = this.fitted(box.width, box.height, type);
    const [wide, tall] = [layout.width > box.width, layout.height > box.height];
    Object.assign(this.chart.style, { width: `${layout.width}px`, height: `${layout.height}px` });
    Object.assign(this.scroller.style, {
      overflowX: wide ? "auto" : "hidden",
      overflowY: tall ? "auto" : "hidden",
    });
    // A finger on the figure scrolls the page; the buttons zoom.
    for (const trace of coarse.matches ? data : []) {
      // A tooltip would cover what the tap has just chosen.
      if (trace.mode === "markers" && trace.hovertemplate)
        Object.assign(trace, { hovertemplate: "", hoverinfo: "none" });
    }
    const fixed = coarse.matches || layout.meta?.min_width || layout.meta?.min_height;
    layout.dragmode ??= layout.scene ? "turntable" : fixed ? false : "zoom";
    if (layout.meta?.tile)
      layout.dragmode = layout.meta.selectable && !coarse.matches ? "lasso" : false;
    const first = !this.chart.data;
    await this.redrawer.draw({ data, layout });
    if (!this.root.isConnected) return;
    if (first) {
      this.chart.on(
        "plotly_selected",
        (event) =>
          event?.points?.length &&
          this.onselect?.(event.points.map((/** @type {Options} */ point) => point.customdata)),
      );
      this.chart.on("plotly_deselect", () => this.onselect?.(null));
      // Plotly would hide a trace by its position, which the next figure gives to another.
      this.chart.on("plotly_legendclick", ({ curveNumber }) => {
        const name = this.entries[curveNumber];
        if (!this.hidden.delete(name)) this.hidden.add(name);
        this.render();
        return false;
      });
      this.chart.on("plotly_legenddoubleclick", () => false);
      this.chart.on("plotly_relayout", (change) => this.noteZoom(change));
      this.chart.on("plotly_doubleclick", () => this.zoom(null));
      this.chart.on("plotly_clickannotation", ({ annotation }) => this.onpick(annotation.name));
      this.chart.on("plotly_click", ({ points }) =>
        this.unlessDoubled(() => this.onpick(points[0]?.customdata)),
      );
    }
    const area = this.chart.querySelector(".nsewdrag");
    if (area) this.placeCovers(area);
    const legend = layout.legend?.yref && this.chart.querySelector(".legend .bg");
    if (legend && +legend.getAttribute("height") > layout.margin.t + 1) {
      this.legendRoom = +legend.getAttribute("height");
      this.wanted = true;
    }
    if (layout.meta?.scroll_to !== undefined) {
      const { scrollWidth, clientWidth } = this.scroller;
      this.scroller.scrollLeft = layout.meta.scroll_to * scrollWidth - clientWidth / 2;
    }
  }

  /** A double click resets a zoom, so its first half must choose nothing. @param {() => void} act */
  unlessDoubled(act) {
    const { resets } = this;
    if (Object.keys(this.zoomed).length)
      setTimeout(() => resets === this.resets && act(), DOUBLE_CLICK_MS);
    else act();
  }

  /** Dims every point but these rows; null brings them all back. @param {unknown[] | null} rows */
  highlight(rows) {
    const chosen = new Set(rows);
    /** @param {Options} trace */
    const picked = ({ customdata = [] }) =>
      rows && [...customdata.keys()].filter((i) => chosen.has(customdata[i]));
    this.redrawer.catchUp();
    if (this.chart.data?.length)
      Plotly.restyle(this.chart, { selectedpoints: this.chart.data.map(picked) });
  }

  /** @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const box = this.chart.querySelector(".nsewdrag").getBoundingClientRect();
    const shares = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    return AXES.map((axis, i) => {
      const [low, high] = this.chart.layout[axis].range;
      return rounded(low + shares[i] * (high - low), [low, high]);
    });
  }

  /**
   * Keeps an element exactly over the axes.
   * @param {HTMLElement} surface
   * @param {() => void} [onmoved]
   */
  cover(surface, onmoved) {
    this.covers.push([surface, onmoved]);
    this.tools.before(surface);
  }

  /** An equal aspect may have moved the axes. @param {Element} area */
  placeCovers(area) {
    const [x, y, width, height] = ["x", "y", "width", "height"].map(
      (name) => +area.getAttribute(name),
    );
    for (const [surface, onmoved] of this.covers) {
      Object.assign(surface.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
      onmoved?.();
    }
  }

  /**
   * The zoom is ours to keep, since Plotly drops it whenever a frame brings new axis ranges.
   * @param {Options} change
   */
  noteZoom(change) {
    for (const axis of AXES) {
      if (`${axis}.range[0]` in change) this.zoomed[axis] = [...this.chart.layout[axis].range];
    }
    this.root.classList.toggle("zoomed", Object.keys(this.zoomed).length > 0);
    for (const [, onmoved] of this.covers) onmoved?.();
    if (this.chart.data.some(isLabels)) this.render(); // their places depend on the scale
  }

  /** @param {number | null} factor */
  zoom(factor) {
    if (!this.chart.layout?.xaxis) return; // pressed before the first drawing
    this.zoomed = {};
    for (const axis of factor ? AXES : []) {
      const [low, high] = this.chart.layout[axis].range;
      const half = ((high - low) / 2) * factor;
      this.zoomed[axis] = [(low + high) / 2 - half, (low + high) / 2 + half];
    }
    this.resets += 1;
    this.render();
  }

  hiddenNames = () => new Blob([[...this.hidden].join("\n")]);

  clear() {
    this.text = JSON.stringify({
      data: [],
      layout: {
        xaxis: HIDDEN,
        yaxis: HIDDEN,
        margin: {},
        paper_bgcolor: CLEAR,
        plot_bgcolor: CLEAR,
      },
    });
    for (const name of ["role", "aria-label"]) this.chart.removeAttribute(name);
    if (this.chart.data) this.render();
  }

  destroy() {
    this.resizes.disconnect();
    stranded.delete(this);
    this.root.remove();
    // Plotly may be in the middle of drawing, and would trip over its own purged chart.
    setTimeout(() => window.Plotly?.purge(this.chart), PURGE_MS);
  }
}
