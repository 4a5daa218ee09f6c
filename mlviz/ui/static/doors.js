// The home page's way into each other page.

import { element, persistent, thumbnail } from "./dom.js";
import * as link from "./link.js";

const door = ({ page, name, pitch, points }) =>
  element(
    "a",
    { href: link.addressOf(page), onclick: link.follow(page) },
    thumbnail(points),
    element("span", {}, element("strong", {}, name), pitch),
  );

export default persistent(() => {
  const root = element("nav.mlviz.doors");
  return { root, update: ({ data }) => root.replaceChildren(...data.doors.map(door)) };
});
