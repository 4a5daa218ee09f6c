// Places names beside their points, clear of each other and, as far as can be, of the data.

import { shortened, textWidth } from "./fitting.js";
import { unpacked } from "./packing.js";

const REACHES = [16, 30, 48, 72, 104, 140];
const DIRECTIONS = 16;
/** So many pixels further away are as bad as hiding one point. */
const STEP = 22;
const MOST_OBSTACLES = 900;
/** Pixels between a point and its line. */
const STANDOFF = 5;
const HALO = [-2, 0, 2].flatMap((x) => [-2, 0, 2].map((y) => `${x}px ${y}px`));

/** @typedef {{ x: number, y: number, w: number, h: number }} Box its middle, and half its size */

/** Data -> pixels from the corner of the axes, and the axes' size. @param {Options} layout */
function projection({ width, height, margin, xaxis, yaxis }) {
  const spans = [xaxis, yaxis].map(({ range }) => range[1] - range[0]);
  let size = [width - margin.l - margin.r, height - margin.t - margin.b];
  if (yaxis.scaleanchor)
    size = spans.map((span) => span * Math.min(size[0] / spans[0], size[1] / spans[1]));
  /** @param {number} x @param {number} y */
  const onAxes = (x, y) => [xaxis.type === "log" ? Math.log10(x) : x, y];
  /** @param {number[]} place */
  const pixels = ([x, y]) => [
    ((x - xaxis.range[0]) / spans[0]) * size[0],
    ((yaxis.range[1] - y) / spans[1]) * size[1],
  ];
  /** @param {number} across @param {number} down */
  const inData = (across, down) => {
    const x = xaxis.range[0] + (across / size[0]) * spans[0];
    return [xaxis.type === "log" ? 10 ** x : x, yaxis.range[1] - (down / size[1]) * spans[1]];
  };
  return { size, onAxes, pixels, inData };
}

/** Points, and places along arrows. @param {Options[]} data @returns {number[][]} */
function obstacles(data) {
  const found = data.flatMap(({ mode, x, y, marker }) => {
    if (!mode?.includes("markers")) return [];
    const [xs, ys] = /** @type {number[][]} */ ([unpacked(x), unpacked(y)]);
    const shares = marker.symbol === "arrow" ? [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1] : [1];
    return xs.flatMap((at, i) => shares.map((share) => [share * at, share * ys[i]]));
  });
  const step = Math.ceil(found.length / MOST_OBSTACLES);
  return found.filter(([x], i) => i % step === 0 && Number.isFinite(x));
}

/** @param {Box} box @param {number[]} point @param {number} [dx] @param {number} [dy] */
const covers = ({ x, y, w, h }, [px, py], dx = 4, dy = 4) =>
  Math.abs(px - x) < w + dx && Math.abs(py - y) < h + dy;

/** @param {Options} trace */
export const isLabels = ({ meta }) => ["labels", "optional labels"].includes(meta);

/** Moves each name in the traces of labels, and adds a line to its point. @param {Options[]} data @param {Options} layout */
export function placeLabels(data, layout) {
  const traces = data.filter(isLabels);
  if (!traces.length || !layout.xaxis?.range) return;
  const { size, onAxes, pixels, inData } = projection(layout);
  const points = obstacles(data).map(([x, y]) => pixels(onAxes(x, y)));
  const labels = traces.flatMap((trace) =>
    /** @type {string[]} */ (trace.text).map((text, i) => ({
      text,
      at: pixels(onAxes(trace.x[i], trace.y[i])),
      trace,
    })),
  );
  const [paper, muted] = [layout.hoverlabel.bgcolor, layout.hoverlabel.bordercolor];
  const shadow = HALO.map((offset) => `${offset} 0 ${paper}`).join();
  for (const trace of traces) {
    Object.assign(trace, { x: [], y: [], text: [], textposition: "middle center" });
    trace.textfont = { ...trace.textfont, shadow };
  }
  /** @type {number[][]} */
  const leaders = [];
  /** @type {Box[]} */
  const taken = [];
  for (const { text: whole, at, trace } of labels) {
    const [font, optional] = [trace.textfont, trace.meta !== "labels"];
    if (at.some((value, i) => value < 0 || value > size[i])) continue;
    const text = optional ? whole : shortened(whole, 0.48 * size[0], font.size);
    const [w, h] = [textWidth(text, font.size) / 2 + 4, 0.65 * font.size + 2];
    if (optional && w > 0.3 * size[0]) continue;
    let best = { cost: Infinity, x: 0, y: 0, w, h };
    for (const reach of optional ? REACHES.slice(0, 3) : REACHES) {
      for (let turn = 0; turn < DIRECTIONS && reach / STEP < best.cost; turn++) {
        const [dx, dy] = [Math.cos, Math.sin].map((f) => f((2 * Math.PI * turn) / DIRECTIONS));
        const edge = Math.min(w / Math.abs(dx), h / Math.abs(dy));
        const box = { x: at[0] + (reach + edge) * dx, y: at[1] + (reach + edge) * dy, w, h };
        if (box.x < w || box.y < h || box.x > size[0] - w || box.y > size[1] - h) continue;
        if (taken.some((other) => covers(other, [box.x, box.y], w + 2, h + 2))) continue;
        const hidden = points.filter((point) => covers(box, point)).length;
        const leader = [0.25, 0.5, 0.75].map((share) => [
          at[0] + share * reach * dx,
          at[1] + share * reach * dy,
        ]);
        const crossed = taken.filter((other) =>
          leader.some((point) => covers(other, point)),
        ).length;
        // A name beside another's point, or a line past it, would be read as that one's.
        const blocked = labels.filter(
          ({ at: other }) =>
            other !== at &&
            (covers(box, other, 14, 14) ||
              leader.some(([x, y]) => covers({ x, y, w: 0, h: 0 }, other, 7, 7))),
        ).length;
        const cost = hidden + 6 * (crossed + blocked) + reach / STEP;
        if (cost < best.cost && !(optional && hidden + crossed)) best = { ...box, cost };
      }
    }
    if (best.cost === Infinity) continue;
    taken.push(best);
    const [x, y] = inData(best.x, best.y);
    for (const [key, value] of Object.entries({ x, y, text })) trace[key].push(value);
    const [dx, dy] = [best.x - at[0], best.y - at[1]];
    const ends = [STANDOFF / Math.hypot(dx, dy), 1 - Math.min(w / Math.abs(dx), h / Math.abs(dy))];
    leaders.push(...ends.map((share) => inData(at[0] + share * dx, at[1] + share * dy)), [
      null,
      null,
    ]);
  }
  data.push({
    type: "scatter",
    mode: "lines",
    x: leaders.map(([x]) => x),
    y: leaders.map(([, y]) => y),
    line: { color: muted, width: 0.8 },
    legendgroup: traces[0].legendgroup,
    showlegend: false,
    hoverinfo: "skip",
  });
}
