// Elements are built from text nodes only, so a name from a data set can never become markup.

/**
 * @template {string} Tag
 * @param {Tag} tag with any classes, as in "button.primary"
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {Tagged<Tag>}
 */
export function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = ["svg", "circle", "path", "g"].includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) Object.assign(node, { [key]: value });
    else if (value !== false && value != null)
      node.setAttribute(key, value === true ? "" : String(value));
  }
  for (const child of children.flat()) if (child) node.append(child);
  return /** @type {Tagged<Tag>} */ (node);
}

/** Whether it takes up room on the page. @param {Element} node */
export const isShown = (node) =>
  node.getClientRects().length > 0 && !node.parentElement.closest("details:not([open])");

/** @param {Node} node @param {string | null | undefined} text */
export function setText(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

/** @param {Element} button @param {boolean} pressed */
export function setPressed(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

/** @param {Element} box @param {string} tag @param {string[]} texts */
export function showList(box, tag, texts) {
  while (box.children.length > texts.length) box.lastChild.remove();
  for (const [i, text] of texts.entries())
    setText(box.children[i] ?? box.appendChild(element(tag)), text);
}

/** @param {[number, number, string][]} points @param {[string, string][]} paths */
export function thumbnail(points, paths = []) {
  const r = points.length > 40 ? 3.2 : 5;
  return element(
    "svg.thumbnail",
    { viewBox: "-8 -8 116 116", "aria-hidden": "true" },
    points.map(([cx, cy, fill]) => element("circle", { cx, cy, r, fill })),
    paths.map(([d, stroke]) => element("path", { d, stroke, fill: "none", "stroke-width": 2 })),
  );
}
