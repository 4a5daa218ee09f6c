// The figures of one pane, laid out to fill it. A wall also has headings and a score under each.

import { element } from "../core/dom.js";
import { Plot } from "./plot.js";

export class Figures {
  /** @type {Plot[]} */
  plots = [];

  /**
   * @param {App} app
   * @param {{ onpick: (value: unknown) => void, onplace: (place: number[]) => void, yields?: boolean }} events
   */
  constructor(app, events) {
    this.app = app;
    this.events = events;
    this.root = element("div.figures");
    new ResizeObserver(() => this.arrange()).observe(this.root);
  }

  /** @param {number} index */
  plot(index) {
    while (this.plots.length <= index) {
      const { onpick, onplace, yields } = this.events;
      const onselect = (/** @type {unknown[] | null} */ rows) => this.highlight(rows);
      this.plots.push(
        new Plot(this.app, {
          onpick,
          onselect,
          yields,
          onplace: this.plots.length ? null : onplace,
        }),
      );
      this.root.append(this.plots.at(-1).root);
    }
    return this.plots[index];
  }

  /** @param {unknown[] | null} rows */
  highlight(rows) {
    for (const plot of this.plots) plot.highlight(rows);
  }

  // As many columns as make the figures largest.
  arrange() {
    const [{ clientWidth, clientHeight }, count] = [this.root, this.plots.length];
    /** @param {number} across */
    const size = (across) =>
      Math.min(clientWidth / across / this.aspect, clientHeight / Math.ceil(count / across));
    const options = Array.from({ length: count }, (_, i) => i + 1);
    this.root.style.setProperty(
      "--across",
      String(options.sort((a, b) => size(b) - size(a))[0] ?? 1),
    );
  }

  /**
   * @param {Figure[]} figures
   * @param {Parameters<Plot["draw"]>[1]} [options]
   * @param {WallSpec} [wall]
   */
  show(figures, options, wall) {
    const before = this.plots.length;
    for (const plot of this.plots.splice(figures.length)) plot.destroy();
    if (figures.length) this.plot(figures.length - 1);
    this.aspect = figures[0]?.layout.meta?.aspect ?? (figures[0]?.layout.meta?.tile ? 0.9 : 1.3);
    this.root.classList.toggle("several", figures.length > 1);
    const [square, other] = figures.map(({ layout }) => Boolean(layout.yaxis?.scaleanchor));
    this.root.classList.toggle("led", figures.length === 2 && square && !other);
    this.root.classList.toggle(
      "headed",
      figures.length === 2 && Boolean(figures[0].layout.meta?.brief),
    );
    if (wall || this.wall) this.label(wall);
    if (before !== figures.length) this.arrange();
    for (const [i, figure] of figures.entries()) this.plots[i].draw(figure, options);
  }

  /** Each piece knows its row and column, so that a phone can swap the two. @param {WallSpec} [wall] */
  label(wall) {
    if (JSON.stringify(wall) === JSON.stringify(this.wall)) return;
    this.wall = wall;
    this.root.classList.toggle("wall", Boolean(wall));
    for (const old of this.root.querySelectorAll(".wall-heading, .tile-link")) old.remove();
    if (!wall) return;
    const { columns, rows, cells } = wall;
    /** @param {number} row @param {number} column */
    const at = (row, column) => `--row: ${row + 2}; --column: ${column + 2}`;
    this.root.style.setProperty("--columns", String(columns.length));
    this.root.style.setProperty("--rows", String(rows.length));
    this.root.append(
      ...columns.map((name, i) => element("strong.wall-heading", { style: at(-1, i) }, name)),
      ...rows.map((name, i) => element("strong.wall-heading.side", { style: at(i, -1) }, name)),
    );
    for (const [i, [score, address]] of cells.entries()) {
      const [row, column] = [Math.floor(i / columns.length), i % columns.length];
      const title = `${columns[column]}, ${rows[row]}`;
      const anchor = element(
        "a.tile-link",
        { ...this.app.pages.to(address), title },
        element("span", {}, score),
      );
      this.plots[i].root.style.cssText = at(row, column);
      if (score) this.plots[i].root.append(anchor);
    }
  }
}
