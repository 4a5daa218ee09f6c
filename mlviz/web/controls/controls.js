// Draws the controls that the server describes.

import { watch } from "../core/ahead.js";
import { element, setPressed, setText, thumbnail } from "../core/dom.js";
import { numberIn, typedBox } from "./typing.js";

/**
 * What the stage or a pane gives to its controls.
 * @typedef {object} Context
 * @property {Link} link
 * @property {Words} words
 * @property {(control: ControlSpec, value: Changes[string]) => void} set
 * @property {() => object | null} follower null unless the frames follow a drag
 * @property {Setup["tiles"]} [tiles]
 * @property {HTMLElement[]} [extras] buttons to stand under the tiles
 */
/**
 * @typedef {Omit<Context, "set"> & {
 *   id: string,
 *   set: (value: Changes[string]) => void,
 *   drag: (value: string) => void,
 *   enter: (text: string) => boolean,
 * }} Tools
 * @typedef {{ field?: HTMLElement, readout?: HTMLElement | false, show: (now: ControlSpec) => void }} Widget
 * @typedef {(control: ControlSpec, tools: Tools) => Widget} Kind
 * @typedef {{ control: ControlSpec, root?: HTMLElement, show?: Widget["show"], box?: HTMLElement }} Entry
 */

const MOST_LISTS = 3;
let ids = 0;

/** @type {Kind} */
function slider(control, { id, link, words, drag, enter, follower }) {
  const { log, step, whole, nothing } = control.slider;
  /** @param {number} number */
  const place = (number) => (log ? Math.log10(number) : number);
  /** @param {number} number @param {(steps: number) => number} round */
  const onStep = (number, round) => +(round(place(number) / step) * step).toFixed(6);
  const input = element("input", { type: "range", id, name: control.key, step });
  /** @type {HTMLInputElement} */
  const readout = element("input.readout", {
    "aria-label": `${control.label}: ${words.type_value}`,
    autocomplete: "off",
    onfocus: () => readout.select(),
  });
  const read = typedBox(readout, enter);
  let limits = { low: control.slider.low, high: control.slider.high };
  let last = 0; // the last step that is a number

  /** @param {string} shown */
  const fill = (shown) => {
    input.style.setProperty(
      "--filled",
      String((+input.value - +input.min) / (+input.max - +input.min || 1)),
    );
    input.setAttribute("aria-valuetext", shown === "∞" ? words.no_limit : shown);
    read(shown);
  };
  /** @param {number} at */
  const valueFor = (at) => {
    const shortened = whole ? Math.round(10 ** at) : +(10 ** at).toPrecision(step < 0.1 ? 3 : 2);
    const exact = Math.min(Math.max(log ? shortened : at, limits.low), limits.high);
    return at > last + step / 2 ? "none" : String(exact);
  };
  /** @type {import("../core/ahead.js").Slider} */
  const watched = {
    input,
    follows: () => Boolean(follower()),
    heading: 1,
    valueAt(steps) {
      const at = +(input.valueAsNumber + steps * step).toFixed(6);
      return at < +input.min - step / 2 || at > +input.max + step / 2 ? null : valueFor(at);
    },
  };
  watch(watched);
  let before = 0;
  input.oninput = () => {
    const value = watched.valueAt(0);
    [watched.heading, before] = [input.valueAsNumber < before ? -1 : 1, input.valueAsNumber];
    fill(value === "none" ? nothing : value);
    drag(value);
  };
  input.onchange = link.settleSoon;

  /** @param {ControlSpec} spec */
  function show({ slider: now, value }) {
    // A link may hold a value outside the part of the range that the slider usually spans.
    const held = now.number ?? now.high;
    const dragged = input.matches(":active");
    if (!dragged) limits = { low: Math.min(now.low, held), high: Math.max(now.high, held) };
    last = onStep(limits.high, (steps) => Math.ceil(steps - 1e-6));
    input.min = String(onStep(limits.low, (steps) => Math.floor(steps + 1e-6)));
    input.max = String(last + (now.unlimited ? step : 0));
    // Several steps of a log slider can mean one whole number, and the thumb must get past them.
    const settled = whole && log && Math.round(10 ** input.valueAsNumber) === now.number;
    if (!dragged && !settled)
      input.value = now.number === null ? input.max : String(place(now.number));
    before = input.valueAsNumber;
    const named = now.number !== null && Number.isNaN(+value);
    fill(now.number === null ? now.nothing : named ? `≈${+now.number.toPrecision(3)}` : value);
  }
  return { field: input, readout, show };
}

/**
 * The link's value for typed text: null for the default, and undefined if it is not legal.
 * @param {string} text @param {ControlSpec} control
 */
function typed(text, { slider, limits }) {
  const word = text.normalize("NFKC").trim();
  if (!word || !limits) return word || null;
  if (slider?.unlimited && word === slider.nothing) return "none";
  if (limits.words.includes(word)) return word;
  const number = numberIn(word);
  const legal = number >= limits.low && number <= limits.high && !(limits.whole && number % 1);
  return legal ? String(number) : undefined;
}

/** @type {Kind} */
function number(control, { id, enter }) {
  const readout = element("input.readout.boxed", {
    id,
    name: control.key,
    inputmode: !control.entry && "numeric",
  });
  const read = typedBox(readout, enter);
  return { readout, show: (now) => read(now.value) };
}

/** @type {Kind} */
function text(control, { id, set }) {
  const field = element("input", { id, name: control.key, maxlength: 80, autocomplete: "off" });
  const read = typedBox(field, (text) => {
    set(text.trim() || null);
    return true;
  });
  return { field, show: (now) => read(now.value) };
}

/** @type {Kind} */
function flag(control, { id, set }) {
  const readout = element("input", { type: "checkbox", role: "switch", id, name: control.key });
  readout.onchange = () => set(String(readout.checked));
  return {
    readout,
    show(now) {
      readout.checked = now.value === "true";
    },
  };
}

/** @param {string[][]} options @param {Attributes} attributes */
function select(options, attributes) {
  const choices = options.map(([value, label]) => element("option", { value }, label));
  return element("select", attributes, choices);
}

/** @type {Kind} */
function list(control, { id, set }) {
  const field = select(control.options, {
    id,
    name: control.key,
    onchange: () => set(field.value),
  });
  const options = [...field.options];
  for (const label of new Set(control.headings)) {
    const under = options.filter((_, i) => control.headings[i] === label);
    field.append(element("optgroup", { label }, under));
  }
  return {
    field,
    show(now) {
      field.value = now.value;
    },
  };
}

/**
 * @param {string} tag
 * @param {string[][]} options
 * @param {ControlSpec} control
 * @param {Tools["set"]} set
 * @param {(value: string) => Child} picture
 * @returns {Widget}
 */
function buttonRow(tag, options, control, set, picture = () => null) {
  const row = options.map(([value, label]) =>
    element(
      "button",
      { type: "button", name: control.key, value, onclick: () => set(value) },
      picture(value),
      label,
    ),
  );
  const field = element(tag, { role: "group", "aria-label": control.label }, row);
  return {
    field,
    show(now) {
      for (const button of row) setPressed(button, button.value === now.value);
    },
  };
}

/** @type {Kind} */
const buttons = (control, { set }) => buttonRow("div.buttons", control.options, control, set);

/** @type {Kind} */
function tiles(control, { id, set, words, tiles: points, extras }) {
  const pictured = control.options.filter(([value]) => value in points);
  const own = ["file", "drawn"];
  const others = control.options.filter(([value]) => !own.includes(value));
  const row = buttonRow("div.tiles", pictured, control, set, (value) => thumbnail(points[value]));
  const more = select([["", words.more_data], ...others], {
    id,
    name: control.key,
    "aria-label": words.more_data,
    onchange: () => more.value && set(more.value),
  });
  more.options[0].hidden = true;
  const under = element("div.under-tiles", {}, more, extras);
  return {
    field: element("div", {}, row.field, under),
    show(now) {
      row.show(now);
      // A visitor's own data brings more controls, which need the tiles' room.
      row.field.hidden = own.includes(now.value);
      more.hidden = !row.field.hidden && others.length === pictured.length;
      more.value = now.value in points || row.field.hidden ? "" : now.value;
      more.classList.toggle("chosen", more.value !== "");
    },
  };
}

/** @type {Kind} */
function columns(control, { id, set, words }) {
  const field = element("div.columns");
  const all = element("input", { type: "checkbox", role: "switch", id, name: control.key });
  const names = control.options.map(([name]) => name);
  /** @type {string[]} */
  let chosen = [];
  all.onchange = () => set(all.checked ? "all" : control.columns?.fewer);

  /** @param {string} _ @param {number} i */
  function row(_, i) {
    /** Picking a column that is already in use swaps the two. @param {string} picked */
    const swap = (picked) =>
      chosen.map((old, j) => (j === i ? picked : old === picked ? chosen[i] : old));
    const picker = select(control.options, {
      "aria-label": `${control.label} ${i + 1}`,
      onchange: () => set(swap(picker.value)),
    });
    const remove = () => set(chosen.filter((_, j) => j !== i));
    const button = { type: "button", "aria-label": words.remove_column, onclick: remove };
    return element("div", {}, picker, element("button", button, "×"));
  }
  const add = element("button.quiet", { type: "button" }, `+ ${control.columns.add}`);
  add.onclick = () => set([...chosen, names.find((name) => !chosen.includes(name))]);

  // Past a few, a list for each would push the other controls off the screen.
  function showChips() {
    const labels = new Map(control.options);
    /** @param {string} name */
    const chip = (name) => {
      const onclick = () => set(chosen.filter((other) => other !== name));
      const label = `${words.remove_column}: ${labels.get(name)}`;
      return element(
        "button",
        { type: "button", "aria-label": label, onclick },
        `${labels.get(name)} ×`,
      );
    };
    const spare = control.options.filter(([name]) => !chosen.includes(name));
    const more = select([["", `+ ${control.columns.add}`], ...spare], {
      "aria-label": control.columns.add,
      hidden: !spare.length,
      onchange: () => set([...chosen, more.value]),
    });
    const focused = field.contains(document.activeElement);
    field.replaceChildren(element("span.chips", {}, chosen.map(chip)), more);
    if (focused) more.focus({ preventScroll: true });
  }

  /** @param {ControlSpec} spec */
  function show({ columns: now }) {
    const listed = now.all && now.chosen.length > 2 ? [] : now.chosen;
    const rows = [...field.querySelectorAll(":scope > div")];
    const unchanged = `${chosen}` === `${now.chosen}` && field.querySelector(".chips");
    chosen = now.chosen;
    all.checked = now.all;
    field.parentElement.classList.toggle("chipped", listed.length > MOST_LISTS);
    if (listed.length > MOST_LISTS) return unchanged ? undefined : showChips();
    if (rows.length !== listed.length || !add.parentNode)
      field.replaceChildren(...listed.map(row), add);
    add.hidden = chosen.length === names.length || listed.length < chosen.length;
    field.querySelectorAll(":scope > div").forEach((each, i) => {
      each.querySelector("select").value = listed[i];
      each.querySelector("button").disabled = listed.length <= now.least;
    });
  }
  return {
    field,
    readout: control.columns?.fewer.length > 0 && element("label.all", {}, words.all_columns, all),
    show,
  };
}

/** Any of the options but none. @type {Kind} */
function toggles(control, { set }) {
  /** @type {string[]} */
  let chosen = [];
  /** @param {Changes[string]} value */
  function toggle(value) {
    const next = control.options
      .map(([name]) => name)
      .filter((name) => chosen.includes(name) !== (name === value));
    if (next.length) set(next);
  }
  const { field } = buttonRow("div.buttons", control.options, control, toggle);
  return {
    field,
    show(now) {
      chosen = now.columns.chosen;
      for (const button of field.querySelectorAll("button"))
        setPressed(button, chosen.includes(button.value));
    },
  };
}

const KINDS = { slider, number, text, flag, list, buttons, toggles, tiles, columns, picker: list };

/** @param {ControlSpec} control @param {Context} context */
function build(control, context) {
  const id = `mlviz-control-${++ids}`;
  /** @type {Entry} */
  const entry = { control };
  /** @param {string} value */
  const drag = (value) => context.link.change({ [control.key]: value }, context.follower());
  /** @param {Changes[string]} value */
  const set = (value) => context.set(entry.control, value);
  const refusal = element("p.refusal", { role: "alert" });
  /** A bad value leaves the last good one. @param {string} text */
  const enter = (text) => {
    const value = typed(text, entry.control);
    const bad = value === undefined;
    setText(refusal, bad ? entry.control.limits.refusal.replace("{text}", () => text.trim()) : "");
    if (!bad) set(value);
    return !bad;
  };
  const widget = KINDS[control.kind](control, { ...context, id, drag, set, enter });
  const { field, readout } = widget;
  let value = control.value;
  /** @param {ControlSpec} now */
  const show = (now) => {
    if (now.value !== value) setText(refusal, "");
    value = now.value;
    widget.show(now);
  };
  const help = element("p.help", { id: `${id}-help`, hidden: true }, control.help);
  const ask = element("button.ask", { type: "button", "aria-expanded": "false" }, "?");
  ask.ariaLabel = `${control.label}: ${context.words.help}`;
  ask.onclick = () => {
    help.hidden = !help.hidden;
    ask.ariaExpanded = String(!help.hidden);
  };
  const name = control.symbol && element("code", {}, control.symbol);
  const label = element("label", { for: id }, control.label, " ", name);
  const headed = ["tiles", "picker"].includes(control.kind);
  const head = headed
    ? element("label.heading", { for: id }, control.label)
    : element("div.head", {}, label, control.help && ask, readout);
  const root = element(`div.control.${control.kind}-control`, {}, head, field, refusal, help);
  root.querySelector(`#${id}`)?.setAttribute("aria-describedby", help.id);
  return Object.assign(entry, { root, show });
}

// Elements are kept from frame to frame, so that a drag and the keyboard's focus survive.
export class Controls {
  /** @type {Map<string, Entry>} */
  entries = new Map();

  /**
   * @param {ControlSpec[]} controls
   * @param {(control: ControlSpec) => HTMLElement} boxFor
   * @param {Context} context
   * @param {boolean} current
   */
  update(controls, boxFor, context, current) {
    /** @type {Map<string, Entry>} */
    const kept = new Map();
    /** @type {Map<HTMLElement, HTMLElement[]>} */
    const boxes = new Map(
      [...this.entries.values()].map(({ box }) => [box, /** @type {HTMLElement[]} */ ([])]),
    );
    const focused = [...this.entries.values()].find(({ root }) =>
      root.contains(document.activeElement),
    );
    for (const control of controls) {
      const shape = JSON.stringify([
        control.key,
        control.kind,
        control.label,
        control.options,
        control.slider?.step,
        control.columns?.fewer,
      ]);
      const known = this.entries.get(shape);
      const entry = Object.assign(known ?? build(control, context), {
        control,
        box: boxFor(control),
      });
      if (current || !known) entry.show(control);
      kept.set(shape, entry);
      boxes.set(entry.box, [...(boxes.get(entry.box) ?? []), entry.root]);
    }
    this.entries = kept;
    for (const [box, roots] of boxes) {
      for (const child of /** @type {HTMLElement[]} */ ([...box.children]))
        if (!roots.includes(child)) child.remove();
      for (const [i, root] of roots.entries())
        if (box.children[i] !== root) box.insertBefore(root, box.children[i]);
    }
    if (focused && !focused.root.isConnected) {
      const heir = [...kept.values()].find(({ control }) => control.key === focused.control.key);
      /** @type {HTMLElement} */ (heir?.root.querySelector("select, input"))?.focus({
        preventScroll: true,
      });
    }
  }
}
