// Fits a figure to the room that it has, which only the browser knows.

const AXES = ["xaxis", "yaxis", "xaxis2", "yaxis2"];
const ruler = document.createElement("canvas").getContext("2d");

/** @param {string} text as Plotly reads it @param {number} size */
export function textWidth(text, size) {
  ruler.font = `${text.includes("<b>") ? 700 : 400} ${size}px "Source Sans", sans-serif`;
  return ruler.measureText(text.replace(/<\/?\w+>/g, "").replace(/&\w+;/g, "x")).width;
}

/** Cut in the middle, since long names often differ only at one end. @param {string} text @param {number} room @param {number} size */
export function shortened(text, room, size) {
  const letters = text.match(/&\w+;|./gsu) ?? [];
  let [kept, short] = [letters.length, text];
  while (kept > 2 && textWidth(short, size) > room) {
    const tail = Math.floor(--kept / 3);
    short = `${letters.slice(0, kept - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
  }
  return short;
}

/**
 * @param {Figure} figure
 * @param {{ type: number, marks: number, lines: number }} by
 */
export function scale({ data, layout }, { type, marks, lines }) {
  /** @param {Options | undefined} owner @param {string} key @param {number} by @param {number} [usual] */
  const grow = (owner, key, by, usual) => {
    const value = owner?.[key] ?? usual;
    if (owner && typeof value === "number") owner[key] = value * by;
  };
  for (const side of "lrtb") {
    grow(layout.margin, side, Math.max(type, side === "b" ? 1 : 0));
    if (layout.margin[side]) layout.margin[side] = Math.round(layout.margin[side]); // as Plotly does
  }
  const titles = [layout, ...AXES.map((axis) => layout[axis])].map((owner) => owner?.title);
  const labels = (layout.shapes ?? []).map((/** @type {Options} */ shape) => shape.label);
  for (const owner of [layout, ...titles, ...labels, ...(layout.annotations ?? [])])
    grow(owner?.font, "size", type);
  for (const side of ["min_width", "min_height"]) grow(layout.meta, side, Math.min(type, 1));
  for (const shape of layout.shapes ?? []) grow(shape.line, "width", lines);
  for (const { marker, line, textfont } of data) {
    grow(marker, "size", marks);
    grow(marker?.line, "width", marks);
    grow(line, "width", line?.width > 4 ? marks : lines, 2);
    grow(textfont, "size", type);
  }
}

/** Shows as much above and below the points as fills the box. @param {Options} layout */
export function extend({ meta, width, height, margin, xaxis, yaxis }) {
  if (!meta?.extent) return;
  const [[left, right], [low, high]] = [xaxis.range, yaxis.range];
  const filling = ((right - left) * (height - margin.t - margin.b)) / (width - margin.l - margin.r);
  const half = Math.min(meta.extent[1] - meta.extent[0], Math.max(filling, high - low)) / 2;
  yaxis.range = [(low + high) / 2 - half, (low + high) / 2 + half];
  meta.filled = 2 * half === filling;
}

/** @param {Figure} figure @param {number} clear pixels at the right of the lowest title */
export function fitTitles({ data, layout }, clear) {
  const { width, height, margin, title } = layout;
  if (title?.text && !title.text.includes("<"))
    title.text = shortened(title.text, width, title.font.size);
  const type = layout.font?.size;
  for (const trace of data) {
    const side = trace.marker?.colorbar?.title;
    if (side?.side)
      Object.assign(side, { font: { size: type }, text: shortened(side.text, height - 60, type) });
    if (!trace.name || trace.showlegend === false) continue;
    // Two to a row. Hover keeps the whole name.
    trace.hovertemplate &&= trace.hovertemplate.replace("%{fullData.name}", () =>
      trace.name.replaceAll("%", "&#37;"),
    );
    if (data.length > 8) trace.name = shortened(trace.name, width / 2 - 44, type);
  }
  for (const name of AXES) {
    const label = layout[name]?.title;
    if (!label?.text) continue;
    const [from, to] = layout[name].domain ?? [0, 1];
    const room = name[0] === "x" ? width - margin.l - 2 * clear : (to - from) * height - 16;
    const fitting = (label.font.size * room) / textWidth(label.text, label.font.size);
    label.font.size = Math.min(label.font.size, Math.max(fitting, 10));
    label.text = shortened(label.text, room + 1, label.font.size);
  }
}

/** @param {string} line @param {number} room @param {number} size */
function inTwo(line, room, size) {
  const [, open = "", text, close = ""] = line.match(/^(<b>)?(.*?)(<\/b>)?$/s);
  if (textWidth(line, size) <= room) return [line];
  const pieces = text.split(/(?<=[ _\u2e80-\u9fff])(?![?▾])/);
  /** @param {number} at */
  const cutAt = (at) => [pieces.slice(0, at), pieces.slice(at)].map((part) => part.join("").trim());
  let count = 1;
  while (count < pieces.length - 1 && textWidth(open + cutAt(count + 1)[0], size) <= room) count++;
  const parts = cutAt(count);
  return parts
    .filter(Boolean)
    .map((part) => open + shortened(part, room / (open ? 1.07 : 1), size) + close);
}

/** A tree's words wrap in the room of their node, and its lesser facts go. @param {Options} layout */
export function fitTree({ meta, annotations, width, height, font }) {
  if (!meta?.rooms) return;
  const tall = height / meta.levels > 7.2 * font.size;
  for (const [i, { share, kept }] of meta.rooms.entries()) {
    const [note, room] = [annotations[i], share * width - 5];
    /** @type {string[]} */
    const lines = note.text.split("<br>");
    if (lines.slice(0, kept).some((line) => textWidth(line, note.font.size) > room))
      note.font.size *= 0.88;
    const { size } = note.font;
    const lesser = lines.slice(kept).filter((line) => tall && textWidth(line, size) <= room);
    note.text = [
      ...lines.slice(0, kept).flatMap((line) => inTwo(line, room, size)),
      ...lesser,
    ].join("<br>");
  }
}

/** Plotly measures each tick on the page in case it overflows, which short ones cannot. @param {Options} layout */
export function trustTicks({ xaxis, yaxis, margin }) {
  if (margin?.autoexpand !== false || !xaxis?.range || xaxis.type || xaxis.ticktext) return;
  const [low, high] = xaxis.range;
  // The last tick is then a number such as 9.5 or 98.
  if (high > 0 && high < 100 && high - low > Math.max(3, high) && !xaxis.tickformat)
    xaxis.ticklabeloverflow = "allow";
  if (!yaxis.ticktext) yaxis.ticklabeloverflow = "allow";
}
