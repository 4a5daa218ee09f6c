// Plotly.react restyles every point, which takes longer than the fit. While a model's slider moves,
// usually only the shading and a few lines change, and those alone are redrawn.

import { unpack } from "./packing.js";

const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};

/** @param {Options} trace */
const places = ({ x, y }) => JSON.stringify([x, y]);

/**
 * `last` is what the previous call for this chart returned.
 * @param {Chart} chart
 * @param {Figure} figure
 * @param {Options} config
 * @param {{ style: string, places: string[] }} [last]
 */
export async function redraw(chart, { data, layout }, config, last) {
  const styles = data.map(({ x, y, z, ...style }) =>
    style.meta === "shading"
      ? [style.x0, style.dx, style.y0, style.dy]
      : [style, z, x?.length === 0],
  );
  const now = { style: JSON.stringify([styles, layout]), places: data.map(places) };
  const shading = unpack({ data, layout });
  const shade = chart.querySelector(".imagelayer image");
  const axes = [layout.xaxis, layout.yaxis].filter(Boolean);
  for (const axis of axes) axis.autorange ??= !axis.range;
  // A partial redraw leaves the axes alone, so they must not depend on the data.
  const plain =
    axes.every(({ range }) => range) &&
    data.every((trace) => trace === shading || trace.type === "scatter");
  if (now.style !== last?.style || !plain || (shading && !shade)) {
    await Plotly.react(chart, data, layout, config);
    return now;
  }
  if (shading) {
    chart.layout.images[0].source = layout.images[0].source;
    shade.setAttribute("href", layout.images[0].source);
  }
  const traces = [...data.keys()].filter((i) => now.places[i] !== last.places[i]);
  const moved = traces.map((i) => ({ x: data[i].x, y: data[i].y }));
  if (traces.length) await Plotly.animate(chart, { data: moved, traces }, AT_ONCE);
  return now;
}
