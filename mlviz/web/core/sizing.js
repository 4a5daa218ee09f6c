// The layout follows the stage's own element, and not the window. The style sheets read these classes
// and lengths where they would otherwise use media queries.

export const coarse = matchMedia("(pointer: coarse)");

/** @type {Record<string, (width: number, height: number) => boolean>} */
const CLASSES = {
  "small-phone": (width) => width <= 440,
  phone: (width) => width <= 760,
  touch: (width) => width <= 760 || coarse.matches,
  "one-pane": (width) => width < 1000,
  "short-menu": (width) => width <= 1120,
  tall: (width, height) => width / height <= 7 / 5 && height >= 860,
  squarish: (width, height) => width > 760 && width / height <= 3 / 2,
};

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} top what stands above the screen, which fills the rest
 * @param {() => void} onchange called when there is room for another number of panes
 * @param {AbortSignal} signal
 */
export function followSize(root, top, onchange, signal) {
  function measure() {
    const { offsetWidth: width, offsetHeight: height, classList, style } = root;
    if (!width) return false; // hidden, as on another slide
    const before = classList.contains("one-pane");
    for (const [name, holds] of Object.entries(CLASSES))
      classList.toggle(name, holds(width, height));
    style.setProperty("--width", `${width}px`);
    style.setProperty("--window", `${height}px`);
    style.setProperty("--top", `${top.offsetHeight}px`);
    return before !== classList.contains("one-pane");
  }
  // In the next frame, since the observer must not resize what it is watching.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => measure() && onchange()));
  observer.observe(root);
  observer.observe(top);
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
  return measure;
}
