// One long-lived Plotly chart. plotly.js is loaded once, from our own server.

import { element } from "./dom.js";
import { abridge, compact, shortenNames } from "./fitting.js";
import { enlarge, presenting } from "./presenting.js";
import { redraw } from "./redraw.js";

let loading = null;
let missing = false;
export const plotlyMissing = () => missing;

export function loadPlotly(url) {
  loading ??= new Promise((resolve) => {
    const onerror = () => resolve((missing = true));
    document.head.append(element("script", { src: url, onload: resolve, onerror }));
  });
  return loading;
}

// Figures are drawn for a light page. On a dark one, their neutral and darkest colours are swapped.
export function parseFrame(text, root, swaps) {
  const [red, green, blue] = getComputedStyle(root).color.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue > 384;
  const swap = (frame, [light, shade]) => frame.replaceAll(`"${light}`, `"${shade}`);
  return JSON.parse(dark ? Object.entries(swaps).reduce(swap, text) : text);
}

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, scrollZoom: false, doubleClick: false };
const PURGE_MS = 5000;
const AXES = ["xaxis", "yaxis"];
const touch = matchMedia("(pointer: coarse)");

// About a thousandth of the axis: finer than a finger, and short in a link.
export const rounded = (value, [low, high]) =>
  +value.toFixed(Math.min(12, Math.max(0, Math.ceil(2.5 - Math.log10(high - low)))));

export class Plot {
  constructor(url, { onmissing, onpick, onplace, onselect }) {
    Object.assign(this, { url, onmissing, onpick, onselect });
    this.chart = element("div.chart");
    this.chart.onclick = (event) => event.target === this.chart.querySelector(".nsewdrag") && event.detail < 2 && onplace?.(this.placeOf(event));
    this.scroller = element("div.scroller", {}, this.chart);
    this.zooms = [["zoom_in", "+", 0.6], ["zoom_out", "−", 1 / 0.6], ["zoom_reset", "⟲", null]].map(
      ([word, sign, factor]) =>
        element("button", { type: "button", "data-word": word, onclick: () => this.zoom(factor) }, sign),
    );
    this.tools = element("div.zoom", {}, this.zooms);
    this.root = element("div.plot", {}, this.scroller, this.tools);
    this.resizes = new ResizeObserver(() => {
      if (this.size && this.size !== this.measure() && this.chart.clientWidth) this.render();
    });
    for (const box of [this.chart, this.scroller]) this.resizes.observe(box);
  }

  measure = () => `${this.scroller.clientWidth} ${this.chart.clientWidth} ${this.chart.clientHeight} ${presenting()}`;

  async draw(figure, { axes, description, words, zoomable }) {
    const { layout } = figure;
    layout.uirevision = `${axes} ${layout.meta?.axes}`;
    if (layout.uirevision !== this.revision) this.zoomed = {};
    this.revision = layout.uirevision;
    const text = JSON.stringify(figure);
    const unchanged = text === this.text && this.size;
    this.text = text;
    Object.assign(this.chart, { role: "img", ariaLabel: description });
    this.chart.style.height = layout.height ? `${layout.height}px` : "";
    this.scroller.tabIndex = layout.meta?.min_width ? 0 : -1;
    this.tools.hidden = !zoomable;
    for (const button of this.zooms) button.ariaLabel = button.title = words[button.dataset.word];
    if (!window.Plotly) await loadPlotly(this.url);
    if (missing && !this.root.hidden) {
      this.root.hidden = true;
      this.onmissing();
    }
    if (missing) return;
    if (this.root.isConnected && !unchanged) this.render();
  }

  // One drawing at a time, and then only the newest figure.
  async render() {
    this.wanted = true;
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.wanted && this.root.isConnected) {
        this.wanted = false;
        await this.renderNow();
      }
    } finally {
      this.drawing = false;
    }
  }

  async renderNow() {
    // Plotly writes into what it is given, so each render gets its own copy.
    const { data, layout } = JSON.parse(this.text);
    abridge(layout, this.scroller.clientWidth);
    this.chart.style.minWidth = layout.meta?.min_width ? `${layout.meta.min_width}px` : "";
    const narrow = this.chart.clientWidth < 480;
    this.size = this.measure();
    for (const axis of AXES.filter((axis) => layout[axis])) {
      layout[axis].uirevision = `${this.revision} ${this.resets}`;
      if (this.zoomed[axis]) Object.assign(layout[axis], { range: [...this.zoomed[axis]], autorange: false });
    }
    Object.assign(layout, { width: this.chart.clientWidth, height: this.chart.clientHeight });
    // A finger on the figure scrolls the page; the buttons zoom.
    layout.dragmode ??= layout.scene ? "turntable" : touch.matches || layout.meta?.min_width ? false : "zoom";
    if (layout.meta?.tile) layout.dragmode = layout.meta.selectable && !touch.matches ? "lasso" : false;
    if (presenting() && innerWidth > 760) enlarge(data, layout);
    else if (narrow) compact(data, layout);
    shortenNames(data, layout);
    const first = !this.chart.data;
    this.drawn = await redraw(this.chart, { data, layout }, CONFIG, this.drawn);
    if (!this.root.isConnected) return;
    if (first) {
      this.chart.on("plotly_selected", (event) => event?.points?.length && this.onselect?.(event.points.map((point) => point.customdata)));
      this.chart.on("plotly_deselect", () => this.onselect?.(null));
      this.chart.on("plotly_relayout", (change) => this.noteZoom(change));
      this.chart.on("plotly_doubleclick", () => this.zoom(null));
      this.chart.on("plotly_clickannotation", ({ annotation }) => this.onpick(annotation.name));
      this.chart.on("plotly_click", ({ points }) => this.onpick(points[0]?.customdata));
    }
    const area = this.chart.querySelector(".nsewdrag");
    if (area) this.placeTools(area, layout.width);
    if (layout.meta?.scroll_to !== undefined) {
      const { scrollWidth, clientWidth } = this.scroller;
      this.scroller.scrollLeft = layout.meta.scroll_to * scrollWidth - clientWidth / 2;
    }
  }

  // Dims every point but these rows; null brings them all back.
  highlight(rows) {
    const chosen = new Set(rows);
    const picked = ({ customdata = [] }) => rows && [...customdata.keys()].filter((i) => chosen.has(customdata[i]));
    if (this.chart.data?.length) Plotly.restyle(this.chart, { selectedpoints: this.chart.data.map(picked) });
  }

  placeOf({ clientX, clientY }) {
    const box = this.chart.querySelector(".nsewdrag").getBoundingClientRect();
    const shares = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    return AXES.map((axis, i) => {
      const [low, high] = this.chart.layout[axis].range;
      return rounded(low + shares[i] * (high - low), [low, high]);
    });
  }

  // Keeps an element exactly over the axes.
  covers = [];
  cover(surface, onmoved) {
    this.covers.push([surface, onmoved]);
    this.tools.before(surface);
  }

  // The zoom buttons sit in the corner of the axes, wherever an equal aspect has put it.
  placeTools(area, whole) {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => +area.getAttribute(name));
    for (const [surface, onmoved] of this.covers) {
      Object.assign(surface.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
      onmoved?.();
    }
    Object.assign(this.tools.style, { top: `${y + height - 4}px`, right: `${whole - x - width + 4}px` });
  }

  // The zoom is ours to keep, since Plotly drops it whenever a frame brings new axis ranges.
  noteZoom(change) {
    for (const axis of AXES) {
      if (`${axis}.range[0]` in change) this.zoomed[axis] = [...this.chart.layout[axis].range];
    }
    for (const [, onmoved] of this.covers) onmoved?.();
  }

  zoom(factor) {
    if (!this.chart.layout?.xaxis) return; // pressed before the first drawing
    this.zoomed = {};
    for (const axis of factor ? AXES : []) {
      const [low, high] = this.chart.layout[axis].range;
      const half = ((high - low) / 2) * factor;
      this.zoomed[axis] = [(low + high) / 2 - half, (low + high) / 2 + half];
    }
    this.resets = (this.resets ?? 0) + 1;
    this.render();
  }

  destroy() {
    this.resizes.disconnect();
    this.root.remove();
    // Plotly may be in the middle of drawing, and would trip over its own purged chart.
    setTimeout(() => window.Plotly?.purge(this.chart), PURGE_MS);
  }
}
