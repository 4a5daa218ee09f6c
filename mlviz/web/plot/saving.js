// Saves a figure or a wall as a picture, with its link written underneath.

import { element } from "../core/dom.js";
import { offer } from "../core/downloads.js";
import { unpack } from "./packing.js";

const [WIDTH, HEIGHT, PER_LINE, LINE] = [820, 700, 130, 13];
const [TILE, SIDE, TOP] = [220, 150, 44];

/** @param {string} text @param {number} most */
const wrapped = (text, most) => text.match(new RegExp(`.{1,${most}}`, "g"));

/** @param {import("./plot.js").Plot} plot @param {number} width @param {number} height */
function finished(plot, width, height) {
  const figure = plot.fitted(width, height, 1);
  unpack(figure);
  // A picture cannot use the page's web font, and its legend must be measured in the one it has.
  figure.layout.font.family = "sans-serif";
  return figure;
}

/** @param {import("./plot.js").Plot} plot @param {string} format */
export async function saveFigure(plot, format) {
  const { link } = plot;
  const { data, layout } = finished(plot, WIDTH, HEIGHT);
  const lines = wrapped(link.shareable(), PER_LINE).map((line) => line.replaceAll("&", "&amp;"));
  const footer = LINE * lines.length + 10;
  const bottom = (layout.margin.b ?? 0) + footer;
  const place = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "bottom" };
  const shift = { yshift: 4 - bottom, xshift: 6 - layout.margin.l };
  const font = { size: 10, family: "monospace" };
  const note = { text: lines.join("<br>"), align: "left", showarrow: false, font };
  layout.annotations = [...(layout.annotations ?? []), { ...place, ...shift, ...note }];
  layout.margin.b = bottom;
  layout.paper_bgcolor = getComputedStyle(plot.root).getPropertyValue("--paper");
  const size = { width: WIDTH, height: HEIGHT + footer, scale: format === "png" ? 2 : 1 };
  const { pathname, searchParams } = new URL(link.shareable());
  const name = `${pathname.split("/").at(-1)}_${searchParams.get("algo")}.${format}`;
  offer(await Plotly.toImage({ data, layout }, { format, ...size }), name);
}

/** @param {import("./figures.js").Figures} figures @param {string} caption */
export async function saveWall(
  { app: { link }, root, plots, wall: { columns, rows, cells } },
  caption,
) {
  const [width, step] = [SIDE + TILE * columns.length, TILE + 26];
  const notes = [caption, link.shareable()].flatMap((text) => wrapped(text, Math.floor(width / 7)));
  const foot = TOP + step * rows.length + 8;
  const canvas = element("canvas", { width: 2 * width, height: 2 * (foot + 16 * notes.length) });
  const [pen, style] = [canvas.getContext("2d"), getComputedStyle(root)];
  pen.scale(2, 2);
  pen.fillStyle = style.getPropertyValue("--paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, {
    fillStyle: style.color,
    font: `600 16px ${style.fontFamily}`,
    textAlign: "center",
  });
  for (const [i, name] of columns.entries())
    pen.fillText(name, SIDE + TILE * (i + 0.5), TOP - 12, TILE - 8);
  for (const [i, name] of rows.entries())
    pen.fillText(name, SIDE / 2, TOP + step * i + TILE / 2, SIDE - 12);
  for (const [i, plot] of plots.entries()) {
    const [x, y] = [
      SIDE + TILE * (i % columns.length),
      TOP + step * Math.floor(i / columns.length),
    ];
    const picture = new Image();
    picture.src = await Plotly.toImage(finished(plot, TILE, TILE), {
      format: "png",
      width: TILE,
      height: TILE,
      scale: 2,
    });
    await picture.decode();
    pen.drawImage(picture, x, y, TILE, TILE);
    pen.fillText(cells[i][0], x + TILE / 2, y + TILE + 16);
  }
  Object.assign(pen, { font: `12px ${style.fontFamily}`, textAlign: "left" });
  for (const [i, note] of notes.entries()) pen.fillText(note, 8, foot + 10 + 16 * i, width - 16);
  offer(canvas.toDataURL(), "wall.png");
}
