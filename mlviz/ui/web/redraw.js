// Plotly.react restyles every point, which takes longer than the fit. While a model's slider moves,
// usually only the shading and a few lines change, and those alone are redrawn.

import { element } from "./dom.js";

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const TYPES = { f8: Float64Array, u1: Uint8Array, u2: Uint16Array };
const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};

/** @param {Options} array */
function decode({ dtype, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new TYPES[dtype](bytes.buffer);
}

/**
 * A heatmap of whole numbers with an rgba() scale, as a picture behind the traces.
 * @param {Options} trace
 */
function picture({ z, zmax, colorscale, x0, dx, y0, dy }) {
  /** @type {[number, number[]][]} */
  const stops = colorscale.map((/** @type {[number, string]} */ [at, colour]) => [
    at * zmax,
    colour.match(/[\d.]+/g).map(Number),
  ]);
  const colours = new Uint8ClampedArray(4 * (zmax + 1));
  for (let level = 0, i = 1; level <= zmax; level++) {
    while (i < stops.length - 1 && stops[i][0] < level - 1e-6) i++;
    const [[from, low], [to, high]] = [stops[i - 1], stops[i]];
    const mixed = low.map((part, c) => part + ((high[c] - part) * (level - from)) / (to - from));
    colours.set([...mixed.slice(0, 3), 255 * mixed[3]], 4 * level);
  }
  const [height, width] = z.shape.split(",").map(Number);
  const image = new ImageData(width, height);
  const [levels, pixels, table] = [
    decode(z),
    new Uint32Array(image.data.buffer),
    new Uint32Array(colours.buffer),
  ];
  for (let row = 0; row < height; row++) {
    for (let i = 0; i < width; i++)
      pixels[(height - 1 - row) * width + i] = table[levels[row * width + i]];
  }
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  const place = {
    x: x0 - dx / 2,
    y: y0 + dy * (height - 0.5),
    sizex: dx * width,
    sizey: dy * height,
  };
  return {
    source: canvas.toDataURL(),
    ...place,
    xref: "x",
    yref: "y",
    sizing: "stretch",
    layer: "below",
  };
}

/** @param {Options} trace */
const places = ({ x, y }) => JSON.stringify([x, y]);
/** @param {Options} values */
export const unpacked = (values) => (values?.bdata ? Array.from(decode(values)) : values);

/**
 * `last` is what the previous call for this chart returned.
 * @param {Chart} chart
 * @param {Figure} figure
 * @param {Options} config
 * @param {{ style: string, places: string[] }} [last]
 */
export async function redraw(chart, { data, layout }, config, last) {
  const shading = data.find((trace) => trace.meta === "shading");
  const styles = data.map(({ x, y, z, ...style }) =>
    style.meta === "shading"
      ? [style.x0, style.dx, style.y0, style.dy]
      : [style, z, x?.length === 0],
  );
  const now = { style: JSON.stringify([styles, layout]), places: data.map(places) };
  for (const trace of data) {
    for (const axis of ["x", "y"]) if (trace[axis]) trace[axis] = unpacked(trace[axis]);
  }
  if (shading) {
    layout.images = [picture(shading)];
    shading.visible = false;
  }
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
    Object.assign(chart.data[data.indexOf(shading)], shading);
    chart.layout.images[0].source = layout.images[0].source;
    shade.setAttribute("href", layout.images[0].source);
  }
  const traces = [...data.keys()].filter((i) => now.places[i] !== last.places[i]);
  const moved = traces.map((i) => ({ x: data[i].x, y: data[i].y }));
  if (traces.length) await Plotly.animate(chart, { data: moved, traces }, AT_ONCE);
  return now;
}
