// Elements are built from text nodes only, so a name from a data set can never become markup.

export function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const drawn = ["svg", "circle"].includes(name);
  const node = drawn
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node[key] = value;
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

export function setText(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

export function showList(box, tag, texts) {
  while (box.children.length > texts.length) box.lastChild.remove();
  texts.forEach((text, i) => setText(box.children[i] ?? box.appendChild(element(tag)), text));
}

export function thumbnail(points) {
  const r = points.length > 40 ? 3.2 : 5;
  return element(
    "svg.thumbnail",
    { viewBox: "-8 -8 116 116", "aria-hidden": "true" },
    points.map(([cx, cy, fill]) => element("circle", { cx, cy, r, fill })),
  );
}

const parts = new Map();

function remove(parent) {
  const part = parts.get(parent);
  parts.delete(parent);
  part?.destroy?.();
  part?.root.remove();
}

// Streamlit cleans up after every call, shown or not, and before it takes a part off the page.
function sweep() {
  for (const parent of parts.keys()) if (!parent.isConnected) remove(parent);
}

// Streamlit calls a component again for each new piece of data. `create` runs only the first
// time, and returns { root, update, destroy }.
export function persistent(create) {
  return (component) => {
    const { parentElement: parent, data } = component;
    sweep();
    if (!parent.isConnected) return undefined; // it left while its code was loading
    if (parts.get(parent)?.key !== data.key) {
      remove(parent);
      parts.set(parent, { key: data.key, ...create(component) });
      parent.append(parts.get(parent).root);
    }
    parts.get(parent).update(component);
    return () => setTimeout(sweep);
  };
}
