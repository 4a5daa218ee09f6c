// Fits a figure to the room that it has, which only the browser knows.

/** @param {Options[]} data @param {Options} layout */
export function compact(data, layout) {
  layout.font = { ...layout.font, size: 11 };
  if (layout.margin?.l > 40)
    layout.margin = {
      ...layout.margin,
      l: 40,
      b: Math.min(layout.margin.b, 36),
      r: layout.margin.r > 40 ? 56 : 2,
    };
  const lined = data.some(({ mode, showlegend }) => showlegend && mode?.includes("lines")); // wider swatches
  const entries = data.filter(({ name, showlegend }) => name && showlegend !== false).length;
  if (layout.yaxis2?.domain[0] === 0 && layout.yaxis.domain[0] - layout.yaxis2.domain[1] < 0.15)
    layout.xaxis.title.text = ""; // no room above a second chart
  if (layout.legend?.yref)
    Object.assign(layout.legend, {
      xref: "container",
      indentation: lined || entries <= 4 ? -4 : -14,
      font: { size: 10.5 },
    });
  if (layout.legend?.yref && lined) layout.margin.t += 18 * Math.max(1, Math.ceil(entries / 3) - 1); // three to a row
  for (const axis of [layout.xaxis, layout.yaxis]) if (axis?.title?.font) axis.title.font.size = 11;
  for (const { textfont } of data) if (textfont) textfont.size = 11;
  for (const { marker } of data) {
    if (typeof marker?.size === "number") marker.size *= 0.72;
    if (marker?.line?.width) marker.line.width *= 0.75;
  }
}

/**
 * A tree that is too wide has shorter words in its boxes, before it has to scroll.
 * @param {Options} layout
 * @param {number} room
 */
export function abridge({ meta, annotations }, room) {
  if (!meta?.brief || room >= meta.min_width) return;
  meta.min_width = meta.brief.min_width;
  for (const [i, text] of meta.brief.texts) annotations[i].text = text;
}

const FEWEST_LETTERS = 8;

/**
 * Names beside arrows end in "…" where they would run off the figure.
 * @param {Options[]} data
 * @param {Options} layout
 */
export function shortenNames(data, { width, margin, xaxis }) {
  for (const trace of data.filter(({ meta }) => meta === "names" && xaxis.range)) {
    const [low, high] = xaxis.range;
    trace.text = /** @type {string[]} */ (trace.text).map((name, i) => {
      const at = margin.l + ((trace.x[i] - low) / (high - low)) * (width - margin.l - margin.r);
      const room = trace.textposition[i].endsWith("left") ? at : width - at;
      /** @type {string[]} */
      const letters = name.match(/&\w+;|./gsu) ?? [];
      const wide = letters.filter((letter) => letter.codePointAt(0) >= 0x2e80).length; // Chinese takes twice the room
      const fitting = Math.floor(room / (0.52 * trace.textfont.size * (1 + wide / letters.length)));
      const kept = Math.max(FEWEST_LETTERS, fitting);
      return letters.length > kept ? `${letters.slice(0, kept - 1).join("")}…` : name;
    });
  }
}
