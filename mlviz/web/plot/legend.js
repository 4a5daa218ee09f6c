// Switching entries of a legend off.

import { placesOf } from "./packing.js";

/** A ring whose point is hidden goes with it. @param {Options[]} data */
function dropLoneRings(data) {
  const groups = data.filter(({ mode, legendgroup }) => mode === "markers" && legendgroup);
  const gone = groups.filter(({ visible }) => visible === "legendonly").flatMap(placesOf);
  for (const trace of data.filter((each) => each.marker?.symbol === "circle-open")) {
    if (trace.hoverinfo !== "skip" || trace.xaxis) continue;
    // Rings are packed, and so are a hair off their points.
    const [across, up] = [trace.x.unit ?? 0, trace.y.unit ?? 0];
    const kept = placesOf(trace).filter(
      ([x, y]) => !gone.some(([a, b]) => Math.abs(a - x) <= across && Math.abs(b - y) <= up),
    );
    // With no points at all, Plotly would take its entry out of the legend.
    const [x, y] = [0, 1].map((axis) => (kept.length ? kept.map((place) => place[axis]) : [null]));
    Object.assign(trace, { x, y });
  }
}

/** @param {Options[]} data @param {Set<string>} names of the entries that are off */
export function hide(data, names) {
  const off = data.filter(({ name, showlegend }) => showlegend !== false && names.has(name));
  const groups = new Set(off.map(({ legendgroup }) => legendgroup).filter(Boolean));
  for (const trace of data)
    if (off.includes(trace) || groups.has(trace.legendgroup)) trace.visible = "legendonly";
  if (groups.size) dropLoneRings(data);
}
