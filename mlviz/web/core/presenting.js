// The projector: large marks, and every control within reach of the arrow keys.

import { isShown } from "./dom.js";

/** @param {Link} link */
export const presenting = (link) => link.params().get("present") === "true";

const CONTROLS = ".control, .choices, .player .bar";
/** @param {HTMLElement} root */
const controls = (root) => [...root.querySelectorAll(CONTROLS)].filter(isShown);
/** @param {Element | undefined} control @returns {HTMLElement | undefined} */
const handle = (control) =>
  control?.querySelector("input[type=range], select, [role=switch], [aria-pressed=true], .boxed") ??
  control?.querySelector("button");

/** @param {HTMLElement} root */
export function focusFirstControl(root) {
  const all = controls(root);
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

/** @param {App} app @param {KeyboardEvent} event */
export function presenterKeys({ link, root }, event) {
  if (!presenting(link) || root.querySelector("dialog[open]") || event.altKey || event.metaKey)
    return;
  if (event.key === "Escape") return link.set({ present: null });
  const field = document.activeElement;
  const player = controls(root).find((control) => control.matches(".bar"));
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // A clicker sends Page Up and Page Down.
  const page = { PageUp: -1, PageDown: 1 }[event.key];
  const all = controls(root);
  const at = all.findIndex((control) => control.contains(field));
  const idle = at < 0 || (player?.contains(field) && field.matches("button"));
  if (player && (page || (right && idle))) {
    event.preventDefault();
    return player.querySelector(`[data-by="${page ?? right}"]`).dispatchEvent(new Event("click"));
  }
  if ((!down && !right) || field.matches(".surface")) return;
  if (right && at >= 0 && !field.matches("select, [role=switch], [role=group] > button")) return; // a slider needs no help
  event.preventDefault();
  if (at < 0) focusFirstControl(root);
  else if (down) handle(all.at((at + down) % all.length))?.focus();
  else turn(field, right);
}
