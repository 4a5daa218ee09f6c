// Undoes protocol/packing.py, and Plotly's own compact form of an array.

import { element } from "../core/dom.js";

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const TYPES = { f8: Float64Array, u1: Uint8Array, u2: Uint16Array };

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
  const [height, width] = z.shape;
  const image = new ImageData(width, height);
  const [pixels, table] = [new Uint32Array(image.data.buffer), new Uint32Array(colours.buffer)];
  const levels = new Int32Array(width);
  // The rows come from the bottom up.
  for (let row = height - 1, at = 0; row >= 0; row--) {
    for (let column = 0; column < width; column++) {
      const code = z.changes.charCodeAt(at++) - 48;
      levels[column] += code & 1 ? -(code + 1) / 2 : code / 2;
      pixels[row * width + column] = table[levels[column]];
    }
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

/** @param {Options} values */
export function unpacked(values) {
  if (!values?.steps) return values?.bdata ? Array.from(decode(values)) : values;
  let at = 0;
  return values.steps.map((/** @type {number | null} */ step) => {
    at += step;
    return step === null ? Number.NaN : values.origin + at * values.unit;
  });
}

/** @param {Options} trace @returns {number[][]} */
export function placesOf(trace) {
  const [x, y] = [unpacked(trace.x), unpacked(trace.y)];
  return x.map((/** @type {number} */ at, /** @type {number} */ i) => [at, y[i]]);
}

/** Makes a figure ready for Plotly, and returns its shading, which is now a picture. @param {Figure} figure */
export function unpack({ data, layout }) {
  for (const trace of data) {
    for (const axis of ["x", "y"]) if (trace[axis]) trace[axis] = unpacked(trace[axis]);
  }
  const shading = data.find((trace) => trace.meta === "shading");
  if (shading) {
    layout.images = [picture(shading)];
    Object.assign(shading, { visible: false, z: [] });
  }
  return shading;
}
