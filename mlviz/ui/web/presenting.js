// The projector: large marks, and every control within reach of the arrow keys.

import * as link from "./link.js";

export const presenting = () => link.params().get("present") === "true";

const CONTROLS = ".stage .control, .panel .control, .guide .choices";
const controls = () =>
  [...document.querySelectorAll(CONTROLS)].filter((node) => node.checkVisibility());
/** @param {Element | undefined} control @returns {HTMLElement | undefined} */
const handle = (control) =>
  control?.querySelector(
    "input[type=range], select, [role=switch], [aria-pressed=true], .boxed, .choices button",
  );

export function focusFirstControl() {
  const all = controls();
  handle(all.find((control) => control.matches(".slider-control")) ?? all[0])?.focus();
}

/** @param {Element} field @param {number} by */
function turn(field, by) {
  if (field instanceof HTMLSelectElement) {
    if (!field.options[field.selectedIndex + by] || field.options[field.selectedIndex + by].hidden)
      return;
    field.selectedIndex += by;
    field.dispatchEvent(new Event("change"));
  } else if (field instanceof HTMLInputElement) {
    if (field.checked !== by > 0) field.click();
  } else {
    const next = /** @type {HTMLElement} */ (
      by > 0 ? field.nextElementSibling : field.previousElementSibling
    );
    next?.focus();
    if (next?.ariaPressed) next.click();
  }
}

/** @param {KeyboardEvent} event */
export function presenterKeys(event) {
  if (!presenting() || document.querySelector("dialog[open]") || event.altKey || event.metaKey)
    return;
  if (event.key === "Escape") return link.set({ present: null });
  const field = document.activeElement;
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if ((!down && !right) || field.matches(".surface")) return;
  const all = controls();
  const at = all.findIndex((control) => control.contains(field));
  if (right && at >= 0 && !field.matches("select, [role=switch], [role=group] > button")) return; // a slider needs no help
  event.preventDefault();
  if (at < 0) focusFirstControl();
  else if (down) handle(all.at((at + down) % all.length))?.focus();
  else turn(field, right);
}

const TYPE = 1.55;

/** @param {Options[]} data @param {Options} layout */
export function enlarge(data, layout) {
  /**
   * @param {Options | undefined} owner
   * @param {string} key
   * @param {number} by
   * @param {number} [usual]
   */
  const grow = (owner, key, by, usual) => {
    const value = owner?.[key] ?? usual;
    if (owner && typeof value === "number") owner[key] = value * by;
  };
  if (!layout.meta?.tile) {
    grow(layout.font, "size", TYPE);
    for (const side of "lrtb") grow(layout.margin, side, TYPE);
    for (const axis of ["xaxis", "yaxis", "xaxis2", "yaxis2"])
      grow(layout[axis]?.title?.font, "size", TYPE);
  }
  // Larger type needs a larger gap above a second chart.
  if (layout.yaxis2?.domain?.[0] === 0 && layout.yaxis.domain) layout.yaxis.domain[0] += 0.06;
  for (const note of layout.annotations ?? []) grow(note.font, "size", 1.3); // a tree's boxes must not touch
  for (const shape of layout.shapes ?? []) grow(shape.line, "width", 2);
  for (const { marker, line, textfont } of data) {
    grow(marker, "size", 1.4);
    grow(marker?.line, "width", 1.4);
    grow(line, "width", 2, 2);
    grow(textfont, "size", TYPE);
  }
}
