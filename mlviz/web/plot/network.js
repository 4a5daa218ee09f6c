// A network drawn as a network, and its training as a film. Python makes every picture; between
// two of them the browser only blends.

import { element, setText } from "../core/dom.js";
import { allows, exercise } from "../core/exercise.js";
import { changesIn } from "../core/link.js";
import { rounded } from "./plot.js";
import { mix, paintEdges, paintLosses, paintPoints, paintRegions, paintUnit } from "./rasters.js";

const SNAPSHOTS_A_SECOND = 5;

export class Network {
  /** Where the film stands, counted in snapshots. */
  at = 0;
  /** 1 or -1 while it plays. */
  way = 0;
  /** What to do once the film has arrived. @type {(() => void) | null} */
  wanted = null;
  /** @type {HTMLCanvasElement[][]} */
  tiles = [];
  regions = element("canvas");
  points = element("canvas");
  large = element("canvas");
  losses = element("canvas");
  outputTitle = element("figcaption");
  largeTitle = element("figcaption");

  /** @param {Link} link @param {(place: number[]) => void} onplace @param {import("../screens/pane.js").Pane["setFrom"]} setFrom */
  constructor(link, onplace, setFrom) {
    this.link = link;
    this.setFrom = setFrom;
    /** @param {string} tag @param {string} sign @param {() => void} act */
    const button = (tag, sign, act) =>
      element(tag, { type: "button", onclick: () => this.withFilm(act) }, sign);
    this.back = button("button", "‹", () => this.go(Math.ceil(this.at) - 1));
    this.rewind = button("button", "◀", () => this.play(-1));
    this.toggle = button("button.primary", "", () =>
      this.way ? this.go(Math.round(this.at)) : this.play(1),
    );
    this.forward = button("button", "›", () => this.go(Math.floor(this.at) + 1));
    [this.back.dataset.by, this.forward.dataset.by] = ["-1", "1"];
    this.scrub = element("input", { type: "range", name: "epoch", min: 0, max: 1, step: "any" });
    this.scrub.oninput = () => {
      const share = this.scrub.valueAsNumber / +this.scrub.max;
      this.withFilm(() => this.go(Math.round(share * this.last)));
    };
    this.count = element("span.caption");
    this.edges = element("canvas.edges");
    this.layers = element("div.layers");
    this.points.onclick = ({ offsetX, offsetY }) => {
      const [left, right, bottom, top] = this.spec.window;
      onplace([
        rounded(mix(left, right, offsetX / this.points.clientWidth), [left, right]),
        rounded(mix(top, bottom, offsetY / this.points.clientHeight), [bottom, top]),
      ]);
    };
    this.chosen = element("figure", {}, this.largeTitle, element("div.square", {}, this.large));
    this.readings = element("div.readings");
    this.bar = element(
      "div.bar",
      {},
      this.back,
      this.rewind,
      this.toggle,
      this.forward,
      this.scrub,
      this.count,
    );
    this.root = element(
      "div.network",
      {},
      element("div.player", {}, this.bar),
      element("div.diagram", { tabindex: 0 }, element("div.wiring", {}, this.edges, this.layers)),
      element(
        "div.outcome",
        {},
        element(
          "figure",
          {},
          this.outputTitle,
          element("div.square", { role: "img" }, this.regions, this.points),
        ),
        this.chosen,
        element("div.losses", {}, this.readings, this.losses),
      ),
    );
    new ResizeObserver(() => this.measure()).observe(this.layers);
  }

  get last() {
    return this.spec.snapshots.length - 1;
  }

  /** The film is fetched when it is first wanted, in one request. @param {() => void} act */
  withFilm(act) {
    if (this.last) return act();
    this.wanted = act;
    this.link.set({ training: "true" });
  }

  /** @param {NetworkSpec} spec @param {Words} words @param {string} description */
  show(spec, words, description) {
    const shape = JSON.stringify([
      spec.layers,
      spec.backwards,
      spec.star,
      exercise(this.link).only,
    ]);
    const losses = (/** @type {NetworkSpec} */ each) =>
      `${each?.snapshots.map((shot) => shot.losses)}`;
    const sameRun = losses(spec) === losses(this.spec);
    Object.assign(this, { spec, words });
    if (shape !== this.shape) this.build();
    this.shape = shape;
    if (!sameRun) [this.at, this.way] = [this.last, 0];
    const labels = [words.step_back, words.play_backwards, words.step_forward, words.epoch];
    for (const [i, control] of [this.back, this.rewind, this.forward, this.scrub].entries())
      control.ariaLabel = labels[i];
    Object.assign(this.scrub, { max: String(this.last || 1), step: this.last ? "1" : "any" });
    this.regions.parentElement.ariaLabel = description;
    this.bar.hidden = Boolean(spec.star);
    this.chosen.hidden = !spec.largeTitle;
    this.root.classList.toggle("paired", !this.chosen.hidden);
    this.root.classList.toggle("filmed", this.last > 0);
    setText(this.outputTitle, spec.outputTitle);
    setText(this.largeTitle, spec.largeTitle);
    const act = this.last && this.wanted;
    this.wanted = act ? null : this.wanted;
    this.measure();
    if (act) act();
  }

  /** It outlasts each new fit, since a button that is replaced in mid-press loses the click. @param {number} i */
  column(i) {
    /** @param {string} sign @param {"fewer_query" | "more_query"} which */
    const button = (sign, which) => {
      const onclick = () => this.setFrom(({ network }) => network?.layers[i]?.[which]);
      return element("button", { type: "button", onclick }, sign);
    };
    const size = [button("−", "fewer_query"), element("strong"), button("+", "more_query")];
    const parts = [element("div.size", {}, size), element("div.units"), element("span.caption")];
    return this.layers.children[i] ?? this.layers.appendChild(element("div", {}, parts));
  }

  build() {
    const { layers, backwards } = this.spec;
    const buttons = () => [...this.layers.querySelectorAll("button")];
    const focused =
      this.layers.contains(document.activeElement) && document.activeElement.ariaLabel;
    /** @param {string} tag @param {string} query @param {string} name @param {Child} child */
    const button = (tag, query, name, child) => {
      const onclick = () => this.link.set(changesIn(query));
      const attributes = { disabled: !query, title: name, "aria-label": name, onclick };
      return element(tag, { type: "button", ...attributes }, child);
    };
    this.tiles = layers.map(({ units }) => units.map(() => element("canvas")));
    while (this.layers.children.length > layers.length) this.layers.lastChild.remove();
    for (const [i, { title, units, more, fewer_query, more_query }] of layers.entries()) {
      const [column, hidden] = [this.column(i), i > 0 && i < layers.length - 1];
      const [heading, box, caption] = column.children;
      const sizing = [
        [fewer_query, this.words.fewer_units],
        [more_query, this.words.more_units],
      ];
      for (const [k, each] of [...heading.querySelectorAll("button")].entries()) {
        const [query, word] = sizing[k];
        const [name, disabled] = [`${word} ${i}`, !query || !allows(this.link, query, "units")];
        Object.assign(each, { hidden: !hidden, disabled, title: name, ariaLabel: name });
      }
      const tiles = units.map(({ name, label, number, query, chosen, silenced }, j) => {
        const tile = button(
          `button.unit${silenced ? ".silenced" : ""}`,
          query,
          name,
          this.tiles[i][j],
        );
        tile.ariaPressed = query ? String(chosen) : null;
        return element(
          "div",
          {},
          tile,
          label && element("span", {}, label),
          number && element("span.number", {}, number),
        );
      });
      const style = `--turn: ${backwards ? layers.length - 1 - i : i}; --units: ${units.length}`;
      const className = `layer ${hidden ? "" : i ? "last" : "first"}`;
      Object.assign(column, { className, hidden: !units.length }).setAttribute("style", style);
      setText(heading.querySelector("strong"), title);
      setText(caption, more);
      box.replaceChildren(...tiles);
    }
    this.layers.style.setProperty(
      "--most",
      String(Math.max(...layers.map(({ units }) => units.length))),
    );
    this.layers.style.setProperty("--layers", String(layers.length));
    this.layers.classList.toggle("numbered", Boolean(this.layers.querySelector(".number")));
    buttons()
      .find(({ ariaLabel }) => ariaLabel === focused)
      ?.focus({ preventScroll: true });
  }

  measure() {
    if (!this.spec || !this.root.clientWidth) return;
    this.pointsOf = null;
    this.draw();
  }

  draw() {
    const { snapshots, colours, curves } = this.spec;
    const [from, to] = [snapshots[Math.floor(this.at)], snapshots[Math.ceil(this.at)]];
    const [moment, nearest] = [{ from, to, share: this.at % 1 }, snapshots[Math.round(this.at)]];
    const style = getComputedStyle(this.root);
    const inks = {
      positive: colours[1],
      negative: colours[0],
      ink: style.getPropertyValue("--ink").trim(),
      paper: style.getPropertyValue("--paper").trim(),
    };
    const boxes = this.tiles.map((layer) => layer.map((tile) => tile.getBoundingClientRect()));
    paintEdges(this.edges, moment, boxes, inks);
    for (const [i, tile] of this.tiles.flat().entries()) paintUnit(tile, moment, "units", i, inks);
    if (to.large) paintUnit(this.large, moment, "large", 0, inks);
    paintRegions(this.regions, moment, colours, inks);
    if (this.pointsOf !== (nearest.answers ?? this.spec))
      paintPoints(this.points, this.spec, nearest.answers, inks);
    this.pointsOf = nearest.answers ?? this.spec;
    if (this.last) paintLosses(this.losses, snapshots, this.at, colours);
    if (this.readings.children.length !== curves.length + 1)
      this.readings.replaceChildren(...[0, ...curves].map(() => element("span")));
    const readings = curves.map(
      (name, k) => `${k ? "┅" : "━"} ${name} ${nearest.losses[k].toFixed(3)}`,
    );
    for (const [i, text] of [this.words.loss, ...readings].entries())
      setText(this.readings.children[i], text);
    if (!this.wanted) this.scrub.value = String(this.last ? this.at : 1);
    this.scrub.style.setProperty("--filled", String(this.last ? this.at / this.last : 1));
    this.scrub.ariaValueText = String(nearest.epoch);
    setText(this.count, `${this.words.epoch} ${nearest.epoch}`);
    setText(this.toggle, this.way ? this.words.pause : this.words.play);
  }

  /** @param {number} at */
  go(at) {
    [this.at, this.way] = [Math.min(Math.max(at, 0), this.last), 0];
    this.draw();
  }

  /** From an end, it starts at the other. @param {number} way */
  play(way) {
    if (this.at === (way > 0 ? this.last : 0)) this.at = this.last - this.at;
    this.way = way;
    let before = performance.now();
    const advance = () => {
      if (!this.way || !this.root.isConnected) return;
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      this.at += (this.way * SNAPSHOTS_A_SECOND * Math.min(now - before, 200)) / 1000;
      before = now;
      if (this.way > 0 ? this.at >= this.last : this.at <= 0) return this.go(this.at);
      this.draw();
      this.request = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.request);
    advance();
  }

  request = 0;
  shape = "";
  /** What the points were last drawn from. @type {object | null} */
  pointsOf = null;
  /** @type {NetworkSpec} */
  spec;
  /** @type {Words} */
  words;
}
