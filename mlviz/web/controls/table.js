// A table, whose rows may be picked and whose headings may sort it. A whole one can be saved as CSV.

import { element } from "../core/dom.js";

/**
 * A spreadsheet runs text that starts like a formula; an apostrophe keeps it text.
 * @param {string | number | null} cell
 */
function csvCell(cell) {
  const text = String(cell);
  const risky = /^[=+\-@\t\r]/.test(text) && !/^-[\d.,e+-]+%?$/.test(text);
  return `"${risky ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {TableSpec} grid @param {Link} link */
function save({ columns, rows }, link) {
  const notes = ["mlviz link", link.shareable()];
  const lines = [columns, ...rows].map((row, i) => [...row, notes[i] ?? ""].map(csvCell).join(","));
  const href = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${lines.join("\r\n")}`)}`;
  element("a", { href, download: "table.csv" }).click();
}

/** Numbers sort largest first at the first click. @param {TableSpec} grid @param {number} i @param {Link} link */
function heading({ columns, numeric, sort }, i, link) {
  const [up, down] = [String(i), `-${i}`];
  const next = sort === up || (sort !== down && numeric[i]) ? down : up;
  const order = { [up]: "ascending", [down]: "descending" }[sort];
  const onclick = () => link.set({ sort: next, table_page: null });
  return element(
    numeric[i] ? "th.number" : "th",
    { scope: "col", "aria-sort": order, title: columns[i] },
    sort === null ? columns[i] : element("button", { type: "button", onclick }, columns[i]),
  );
}

/** @param {TableSpec} grid @param {App} app @param {(value: string) => void} pick */
export function table(grid, { link, pages, words }, pick) {
  /** @param {string} text @param {number} r */
  function first(text, r) {
    const address = grid.links[r];
    if (address) return element("a", pages.to(address), text);
    return grid.picks.length ? element("button", { type: "button" }, text) : text;
  }
  /** @param {TableSpec["rows"][0]} cells @param {number} r */
  const row = (cells, r) =>
    element(
      "tr",
      { "aria-current": r === grid.chosen && "true", onclick: () => pick(grid.picks[r]) },
      cells.map((cell, i) => {
        const kind = `${grid.numeric[i] ? ".number" : ""}${grid.bars[i] ? ".bar" : ""}`;
        if (!i) return element(`th${kind}`, { scope: "row" }, first(String(cell), r));
        return element(
          `td${kind}`,
          { style: grid.bars[i] && `--bar: ${grid.bars[i][r]}` },
          String(cell),
        );
      }),
    );
  const headings = grid.columns.map((_, i) => heading(grid, i, link));
  const saver = element(
    "button.quiet",
    { type: "button", onclick: () => save(grid, link) },
    words.save_table,
  );
  return [
    element(
      grid.picks.length
        ? "table.pickable"
        : grid.sort !== null && grid.columns.length > 5
          ? "table.sheet"
          : "table",
      {},
      element("thead", {}, element("tr", {}, headings)),
      element("tbody", {}, grid.rows.map(row)),
    ),
    ...(grid.saves ? [saver] : []),
  ];
}
