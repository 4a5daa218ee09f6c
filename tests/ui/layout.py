"""Finds what is wrong with the screen as it is laid out."""

_FAULTS = """(mayScroll) => {
  const faults = [];
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const box = (node) => node.getBoundingClientRect();
  const scrolls = (node) => node.scrollHeight > node.clientHeight + 1;
  const main = document.querySelector(".mlviz > .page");
  if (main.scrollWidth > main.clientWidth) faults.push("the page scrolls sideways");
  if (!mayScroll) {
    if (scrolls(main)) faults.push("the page scrolls");
    for (const node of all(".controls, .pane.pictured").filter(scrolls))
      faults.push(`${node.className} scrolls by ${node.scrollHeight - node.clientHeight}`);
    for (const node of all(".card, .pane")) {
      if (box(node).bottom > innerHeight) faults.push(`${node.className} is off screen`);
    }
  }
  for (const node of all(".mlviz :is(button, .card, .head, .switcher, .bar, .formulas, .pane)"))
    if (node.scrollWidth > node.clientWidth + 1)
      faults.push(`clipped: ${node.textContent.slice(0, 50)}`);
  for (const pane of all(".pane")) {
    const marks = "path.point, .point path, .js-line, image, canvas, .annotation";
    const words = all(".lines, td, tbody th, pre, .prose, .error, .foot", pane);
    const drawn = (chart) => chart.querySelector(marks);
    if (!all(".chart", pane).every(drawn)) faults.push("a figure is blank");
    if (!pane.querySelector(".chart") && !words.some((node) => node.innerText.trim()))
      faults.push("a pane is empty");
  }
  for (const chart of all(".chart")) {
    const found = all("text", chart).filter((node) => node.textContent.trim());
    const room = box(chart);
    for (const [i, node] of found.entries()) {
      const a = box(node);
      const beside = Math.max(room.left - a.left, a.right - room.right);
      if (beside > 2 || Math.max(room.top - a.top, a.bottom - room.bottom) > 4)
        faults.push(`clipped: ${node.textContent}`);
      // The box of slanted text is mostly empty.
      const slanted = (text) => /rotate\\((?!0,|-?90,)/.test(text.getAttribute("transform") ?? "");
      for (const other of found.slice(0, i)) {
        const b = box(other);
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 3 && down > 6 && !slanted(node) && !slanted(other))
          faults.push(`collide: ${node.textContent} / ${other.textContent}`);
      }
    }
  }
  return faults;
}"""


def layout_faults(page, may_scroll=False):
    return page.evaluate(_FAULTS, may_scroll)
