// Boxes that take a typed value.

/**
 * A number as people type it: in full width, or with a decimal comma. NaN if it is none, or could
 * be two, as 1,234 could.
 * @param {string} text
 */
export function numberIn(text) {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/^≈/, "")
    .replace("−", "-")
    .replace("。", ".");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) return Number.NaN;
  const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  const written = grouped ? plain.replaceAll(",", "") : plain.replace(",", ".");
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(written) ? +written : Number.NaN;
  return Number.isFinite(number) ? number : Number.NaN;
}

/** How to put each box back to its value. @type {WeakMap<Element, () => void>} */
const boxes = new WeakMap();

/**
 * Plotly keeps a press on a chart from taking the focus, and with it from entering what was typed.
 * @param {PointerEvent} event
 */
export function enterTyped({ target }) {
  const box = /** @type {HTMLElement} */ (document.activeElement);
  if (boxes.has(box) && target !== box) box.blur();
}

/** Drops what is being typed. @param {HTMLElement} root */
export function restoreTyped(root) {
  if (root.contains(document.activeElement)) boxes.get(document.activeElement)?.();
}

/**
 * Keeps a box showing the value in use, except for what is being typed over that value.
 * @param {HTMLInputElement} box
 * @param {(text: string) => boolean} enter false if it refuses the text
 * @returns {(value: string) => void} shows a value
 */
export function typedBox(box, enter) {
  let [shown, typing] = ["", false];
  const restore = () => {
    typing = false;
    if (box.value !== shown) box.value = shown;
  };
  boxes.set(box, restore);
  box.oninput = () => {
    typing = true;
  };
  box.onblur = box.onchange = () => {
    if (!typing) return;
    typing = false;
    if (!enter(box.value)) restore();
  };
  return (value) => {
    const isNew = value !== shown;
    shown = value;
    if (isNew || !typing) restore();
  };
}
