// Puts points and lines on a Plotly chart. Plotly styles an element for every point, twice, which
// takes longer than the fit. So it draws one point of each trace, and that one is repeated.

import { element } from "../core/dom.js";
import { repeated } from "./stamping.js";

/** Plotly's opacity for the points that a selection leaves out. */
const DIMMED = 0.2;
/** In pixels. Browsers lose a line that goes much further, so Plotly must cut it short. */
const FARTHEST = 2e4;
/** A symbol with its edge, against its nominal size. */
const WIDEST = 1.4;

/** @param {number[]} place */
const isNear = ([x, y]) => Math.abs(x) < FARTHEST && Math.abs(y) < FARTHEST;

/** Whether any part of a style has a value for each point. @param {Options} style @returns {boolean} */
const varies = (style) =>
  style instanceof Object &&
  (Array.isArray(style) || "bdata" in style || Object.values(style).some(varies));

/** Whether a trace has only straight lines, and points that all look alike. @param {Options} trace */
export const isPlain = ({ type, mode, x, marker, line, fill, error_x, error_y }) =>
  type === "scatter" &&
  ["markers", "lines", "lines+markers"].includes(mode) &&
  Array.isArray(x) &&
  (fill ?? "toself") === "toself" &&
  !(varies(marker) || marker?.angleref || line?.shape || error_x || error_y);

/** Whether Plotly still has the private fields that this file reads. @param {Chart} chart */
export function hasFields(chart) {
  const [axis, traced] = [chart._fullLayout?.xaxis, chart.querySelector(".scatterlayer .trace")];
  if (!traced && !chart.querySelector(".imagelayer image")) return true;
  const placed = typeof axis?.d2p === "function" && Number.isFinite(axis._offset);
  return placed && (!traced || Boolean(chart.calcdata?.some((points) => points[0]?.node3)));
}

/** Plotly still knows every point, for hovering and selecting. @param {Options[]} data */
export function drawOnePoint(data) {
  for (const trace of data.filter(isPlain)) trace.marker = { ...trace.marker, maxdisplayed: 1 };
}

/**
 * A trace's element, and its places in pixels, with null for a gap. Nothing if it is not drawn.
 * @param {Chart} chart @param {number} index
 */
function drawn({ data, calcdata, _fullLayout: layout }, index) {
  /** @type {SVGGElement | undefined} */
  const group = calcdata[index][0].node3?.node();
  if (!group?.isConnected) return;
  const trace = data[index];
  const [across, down] = ["x", "y"].map(
    (letter) => layout[`${letter}axis${trace[`${letter}axis`]?.slice(1) ?? ""}`],
  );
  const places = /** @type {unknown[]} */ (trace.x).map((x, i) => {
    const place = [across.d2p(x), down.d2p(trace.y[i])];
    return place.every(Number.isFinite) ? place : null;
  });
  return { group, places };
}

/** Whether it had a point to copy. @param {SVGGElement} group @param {number[][]} places @param {Options} trace */
function stamp(group, places, { selectedpoints, marker: { opacity = 1, size = 6 } }) {
  /** @type {SVGPathElement | null} */
  const point = group.querySelector(".point");
  group.querySelector(".stamps")?.remove();
  if (!point) return !places.some(Boolean);
  const chosen = selectedpoints && new Set(selectedpoints);
  /** @param {boolean} lit */
  const cloud = (lit) => {
    const those = places.filter(
      (place, i) => place && isNear(place) && (chosen?.has(i) ?? true) === lit,
    );
    return repeated(point, those, WIDEST * size, lit ? opacity : DIMMED * opacity);
  };
  const clip = { "clip-path": point.parentElement.getAttribute("clip-path") };
  point.parentElement.before(element("g.stamps", clip, chosen && cloud(false), cloud(true)));
  return true;
}

/** Whether it had a line to move. @param {SVGGElement} group @param {number[][]} places */
function connect(group, places) {
  const [first, ...others] = group.querySelectorAll(".js-line");
  if (!first) return !places.some(Boolean);
  if (places.some((place) => place && !isNear(place))) return false;
  const steps = places.map((place, i) => (place ? `${places[i - 1] ? "L" : "M"}${place}` : ""));
  const path = steps.join("");
  first.setAttribute("d", path);
  for (const piece of others) piece.remove();
  group.querySelector(".js-fill")?.setAttribute("d", path);
  return true;
}

/** Brings a plain trace in line with `chart.data`, if it can. @param {Chart} chart @param {number} index */
export function move(chart, index) {
  const [each, found] = [chart.data[index], drawn(chart, index)];
  if (!found) return each.visible === "legendonly" || !each.x.length;
  const { group, places } = found;
  const stamped = !each.mode.includes("markers") || stamp(group, places, each);
  return (!each.mode.includes("lines") || connect(group, places)) && stamped;
}

/** For whenever Plotly has drawn. Returns whether all could be moved. @param {Chart} chart */
export function moveAll(chart) {
  for (const old of chart.querySelectorAll(".stamps")) old.remove();
  return chart.data.map((trace, i) => !isPlain(trace) || move(chart, i)).every(Boolean);
}

/** Whether there was a picture behind the traces to replace. @param {Chart} chart @param {Options} picture */
export function shade(chart, { source, x, y, sizex, sizey }) {
  const [image, { xaxis, yaxis }] = [chart.querySelector(".imagelayer image"), chart._fullLayout];
  const attributes = {
    href: source,
    x: xaxis._offset + xaxis.d2p(x),
    y: yaxis._offset + yaxis.d2p(y),
    width: xaxis.d2p(x + sizex) - xaxis.d2p(x),
    height: yaxis.d2p(y - sizey) - yaxis.d2p(y),
  };
  for (const [name, value] of Object.entries(attributes)) image?.setAttribute(name, value);
  return Boolean(image);
}
