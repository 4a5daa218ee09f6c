// A short table, with a button that saves it as CSV.

import { element } from "./dom.js";
import * as link from "./link.js";

/**
 * A spreadsheet runs text that starts like a formula; an apostrophe keeps it text.
 * @param {string | number | null} cell
 */
function csvCell(cell) {
  const text = String(cell);
  const risky = /^[=+\-@\t\r]/.test(text) && !/^-[\d.,e+-]+%?$/.test(text);
  return `"${risky ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {TableSpec} grid */
function save({ columns, rows }) {
  const notes = ["mlviz link", link.shareable()];
  const lines = [columns, ...rows].map((row, i) => [...row, notes[i] ?? ""].map(csvCell).join(","));
  const href = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${lines.join("\r\n")}`)}`;
  element("a", { href, download: "table.csv" }).click();
}

/** @param {TableSpec} grid @param {Words} words */
export function table(grid, words) {
  /** @param {string} text @param {string | undefined} address */
  const named = (text, address) =>
    address ? element("a", { href: address, onclick: link.open(address) }, text) : text;
  /** @param {TableSpec["rows"][0]} row @param {number} r */
  const cells = (row, r) =>
    row.map((text, i) =>
      i
        ? element("td", {}, String(text))
        : element("th", { scope: "row" }, named(String(text), grid.links[r])),
    );
  const headings = grid.columns.map((name) => element("th", { scope: "col" }, name));
  return [
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, headings)),
      element(
        "tbody",
        {},
        grid.rows.map((row, r) => element("tr", {}, cells(row, r))),
      ),
    ),
    element("button.quiet", { type: "button", onclick: () => save(grid) }, words.save_table),
  ];
}
