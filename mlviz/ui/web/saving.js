// Saves the main figure as it is on screen, with its link written underneath.

import { element } from "./dom.js";
import { persistent } from "./streamlit.js";

const [WIDTH, HEIGHT, PER_LINE, LINE] = [900, 660, 160, 13];

/** @param {string} format @param {Setup} setup */
async function save(format, { link, stem }) {
  /** @type {Chart} */
  const chart = document.querySelector(".stage .chart");
  const { data, layout } = JSON.parse(JSON.stringify({ data: chart.data, layout: chart.layout }));
  const lines = link
    .match(new RegExp(`.{1,${PER_LINE}}`, "g"))
    .map((line) => line.replaceAll("&", "&amp;"));
  const footer = LINE * lines.length + 10;
  const bottom = (layout.margin.b ?? 0) + footer;
  const place = {
    xref: "paper",
    yref: "paper",
    x: 0,
    y: 0,
    xanchor: "left",
    yanchor: "bottom",
    yshift: 4 - bottom,
    xshift: 6 - layout.margin.l,
  };
  layout.annotations = [
    ...(layout.annotations ?? []),
    { ...place, text: lines.join("<br>"), align: "left", showarrow: false, font: { size: 10 } },
  ];
  layout.margin.b = bottom;
  layout.paper_bgcolor = getComputedStyle(chart).getPropertyValue("--paper");
  const href = await Plotly.toImage(
    { data, layout },
    { format, width: WIDTH, height: HEIGHT + footer, scale: format === "png" ? 2 : 1 },
  );
  element("a", { href, download: `${stem}.${format}` }).click();
}

export default persistent(() => {
  const root = element("div.mlviz.saving");
  /** @param {Message} message */
  const update = (message) => {
    /** @param {string} format @param {string} label */
    const button = (format, label) =>
      element("button", { type: "button", onclick: () => save(format, message) }, label);
    root.replaceChildren(
      button("png", message.words.save_png),
      button("svg", message.words.save_svg),
    );
  };
  return { root, update };
});
