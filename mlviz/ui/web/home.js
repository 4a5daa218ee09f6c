// The home page's links to the other pages.

import { element, thumbnail } from "./dom.js";
import * as link from "./link.js";
import { persistent } from "./streamlit.js";

/** @param {PageLink} page */
const anchor = ({ page, name, pitch, points }) =>
  element(
    "a",
    link.toPage(page),
    thumbnail(points),
    element("span", {}, element("strong", {}, name), pitch),
  );

export default persistent(() => {
  const root = element("nav.mlviz.links");
  return {
    root,
    update: ({ pageLinks, intro }) =>
      root.replaceChildren(element("h2", {}, intro[0]), ...pageLinks.map(anchor)),
  };
});
