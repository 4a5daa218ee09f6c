// Which slider positions a visitor is likely to want next, the likeliest first.

import { isShown } from "./dom.js";

/** How many positions each way: of the slider in hand, and of the other main ones. */
const [RANGE, NEIGHBOURS] = [30, 2];
const [SETTLED_MS, MOVED_ON_MS, DWELL_MS] = [150, 1500, 80];

/**
 * @typedef {object} Slider
 * @property {HTMLInputElement} input
 * @property {(steps: number) => string | null} valueAt so many steps from the thumb; null past an end
 * @property {() => boolean} follows whether its part follows a drag
 * @property {number} heading 1 or -1: the way that it last moved
 */
/** @type {WeakMap<Element, Slider>} */
const sliders = new WeakMap();
/** The slider that a pointer or the focus reached last. @type {{ slider: Slider, at: number } | null} */
let inHand = null;

/** @param {Slider} slider */
export function watch(slider) {
  const { input } = slider;
  sliders.set(input, slider);
  /** @param {number} dwell */
  const take = (dwell) => {
    if (inHand?.slider !== slider) inHand = { slider, at: performance.now() + dwell };
    setTimeout(() => input.dispatchEvent(new Event("reached", { bubbles: true })), dwell);
  };
  input.addEventListener("pointerenter", () => take(DWELL_MS));
  for (const name of ["focus", "input"]) input.addEventListener(name, () => take(0));
  input.addEventListener("pointerleave", ({ pointerType }) => {
    if (inHand?.slider !== slider || pointerType === "touch") return;
    const focused = sliders.get(document.activeElement);
    inHand = focused ? { slider: focused, at: 0 } : null;
  });
}

/**
 * Its own position comes too, which the link may spell another way.
 * @param {Slider} slider @param {number} reach
 * @returns {{ key: string, value: string, distance: number }[]}
 */
function around({ input, valueAt, heading }, reach) {
  const steps = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  return steps
    .map((step) => ({
      key: input.name,
      value: valueAt(step),
      distance: step ? Math.abs(step) * (step * heading > 0 ? 1 : 1.5) : 2,
    }))
    .filter(({ value }) => value !== null);
}

/**
 * @param {HTMLElement} root
 * @param {number} changedAt when the link last changed
 * @returns {{ positions: ReturnType<typeof around>, wait: number }} and the ms until there are more
 */
export function likely(root, changedAt) {
  const now = performance.now();
  /** @param {Slider | undefined} slider */
  const usable = (slider) =>
    slider?.follows() && root.contains(slider.input) && isShown(slider.input);
  const held = usable(inHand?.slider) && inHand.at <= now + 1 && inHand.slider;
  const wait = changedAt + (held ? MOVED_ON_MS : SETTLED_MS) - now;
  const others = [...root.querySelectorAll("input[type=range]")]
    .map((input) => sliders.get(input))
    .filter((slider) => wait <= 0 && slider !== held && usable(slider))
    .flatMap((slider) => around(slider, NEIGHBOURS))
    .map((position) => ({ ...position, distance: position.distance * (held ? 6 : 1) }));
  const positions = [...(held ? around(held, RANGE) : []), ...others];
  return {
    positions: positions.sort((a, b) => a.distance - b.distance),
    wait: wait > 0 ? wait : Infinity,
  };
}
