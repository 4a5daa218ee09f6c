// Repeats one SVG point at many places, in a few long paths rather than an element for each.

import { element } from "../core/dom.js";

/** Of the points that share a cell, so many keep a layer to themselves. The rest lie under them. */
const DEEPEST = 15;

/** The same outline in relative steps, so that it can start anywhere. @param {string} outline */
function relative(outline) {
  let [pen, start] = [
    [0, 0],
    [0, 0],
  ];
  return outline.replace(/([a-df-z])([^a-df-z]*)/gi, (_, letter, list) => {
    const command = letter.toLowerCase();
    const numbers = (list.match(/[^ ,]+/g) ?? []).map(Number);
    const axes = { h: [0], v: [1], z: [] }[/** @type {string} */ (command)] ?? [0, 1];
    // An arc has its radii and flags before its end.
    const first = numbers.length - axes.length;
    for (const [i, axis] of axes.entries()) {
      if (letter !== command) numbers[first + i] -= pen[axis];
      pen[axis] += numbers[first + i];
    }
    if (command === "m") start = [...pen];
    if (command === "z") pen = [...start];
    return command + numbers.map((/** @type {number} */ number) => +number.toFixed(2));
  });
}

/**
 * Points of one path would show each other's edges, so those that may touch go into different layers.
 * @param {number[][]} places @param {number} size
 */
function inLayers(places, size) {
  /** @type {Map<number, number>} */
  const crowds = new Map();
  /** @type {number[][][]} */
  const layers = [];
  for (const place of places) {
    const [column, row] = [Math.floor(place[0] / size), Math.floor(place[1] / size)];
    const cell = column * 2 ** 16 + row;
    const depth = Math.min(crowds.get(cell) ?? 0, DEEPEST);
    crowds.set(cell, depth + 1);
    const layer = 4 * (DEEPEST - depth) + 2 * (column & 1) + (row & 1);
    layers[layer] ??= [];
    layers[layer].push(place);
  }
  return layers.filter(Boolean);
}

/** @param {SVGPathElement} point @param {number[][]} places @param {number} size @param {number} opacity */
export function repeated(point, places, size, opacity) {
  const outline = relative(point.getAttribute("d"));
  const paths = inLayers(places, size).map((layer) =>
    element("path", { d: layer.map(([x, y]) => `M${x},${y}${outline}`).join("") }),
  );
  const cloud = element("g.cloud", { style: point.style.cssText }, paths);
  // The opacity of a group would not let its points add up.
  cloud.style.opacity = "1";
  for (const part of ["fill-opacity", "stroke-opacity"])
    cloud.style.setProperty(part, String(opacity * +(point.style.getPropertyValue(part) || 1)));
  return cloud;
}
