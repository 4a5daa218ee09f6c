// The projector: large marks, and every control within reach of the arrow keys.

import { isShown } from "./dom.js";
import * as link from "./link.js";

export const presenting = () => link.params().get("present") === "true";

const CONTROLS = ".mlviz :is(.control, .choices, .player .bar)";
const controls = () => [...document.querySelectorAll(CONTROLS)].filter(isShown);
/** @param {Element | undefined} control @returns {HTMLElement | undefined} */
const handle = (control) =>
  control?.querySelector("input[type=range], select, [role=switch], [aria-pressed=true], .boxed") ??
  control?.querySelector("button");

export function focusFirstControl() {
  const all = controls();
  const first = [".bar", ".slider-control"].map((kind) => all.find((each) => each.matches(kind)));
  handle(first[0] ?? first[1] ?? all[0])?.focus();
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
  const player = controls().find((control) => control.matches(".bar"));
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // A clicker sends Page Up and Page Down.
  const page = { PageUp: -1, PageDown: 1 }[event.key];
  const all = controls();
  const at = all.findIndex((control) => control.contains(field));
  const idle = at < 0 || (player?.contains(field) && field.matches("button"));
  if (player && (page || (right && idle))) {
    event.preventDefault();
    return player.querySelector(`[data-by="${page ?? right}"]`).dispatchEvent(new Event("click"));
  }
  if ((!down && !right) || field.matches(".surface")) return;
  if (right && at >= 0 && !field.matches("select, [role=switch], [role=group] > button")) return; // a slider needs no help
  event.preventDefault();
  if (at < 0) focusFirstControl();
  else if (down) handle(all.at((at + down) % all.length))?.focus();
  else turn(field, right);
}
