// One view in a tab: its own controls, figures, arithmetic and short table.

import { Controls } from "./controls.js";
import { element, setText, showList } from "./dom.js";
import { exercise, visible } from "./exercise.js";
import * as link from "./link.js";
import { Live } from "./live.js";
import { Player } from "./player.js";
import { Plot, parseFrame } from "./plot.js";
import { persistent } from "./streamlit.js";
import { table } from "./table.js";

export default persistent((first) => {
  let setup = first;
  /** @type {Frame | null} */
  let frame = null;
  /** @type {Plot[]} */
  const plots = [];
  const controls = new Controls();
  const [title, caption] = [element("h2"), element("p.caption")];
  const [box, figures, lines] = ["div.row", "div.figures", "div.lines"].map((tag) => element(tag));
  const tableBox = element("div.table", { tabindex: 0 });
  const body = element("div.body", {}, figures, tableBox);
  const status = element("p.status", { role: "status" });
  const player = new Player(showFigures);
  const follow = element("button.primary.follow", {
    type: "button",
    onclick: () => link.set(frame.follow),
  });
  let followed = "";
  const retry = element("button", { type: "button", hidden: true, onclick: () => live.askAgain() });
  const root = element(
    "section.mlviz.panel",
    { tabindex: -1, onkeydown: (event) => player.key(event) },
    title,
    box,
    status,
    retry,
    player.root,
    body,
    lines,
    caption,
    follow,
  );

  /** @param {ControlSpec} control @param {Changes[string]} value */
  const set = (control, value) =>
    link.set({ ...link.cleared(control.clears ?? []), [control.key]: value });

  /** @param {unknown} value */
  function onpick(value) {
    if (value == null) return;
    if (frame.figures?.[0]?.layout.meta?.selectable) onselect([value]);
    else if (frame.clickKey === "*")
      link.set(Object.fromEntries(new URLSearchParams(String(value))));
    else if (frame.clickKey) link.set({ [frame.clickKey]: String(value) });
  }

  /** @param {unknown[] | null} rows */
  function onselect(rows) {
    for (const plot of plots) plot.highlight(rows);
  }

  /** @param {number[]} place */
  function onplace(place) {
    if (frame.placeKey && exercise().only?.[0] !== "none")
      link.set({ [frame.placeKey]: [...frame.places, ...place].join("_") });
  }

  /** @param {string} text @param {boolean} current */
  function paint(text, current) {
    frame = parseFrame(text, root, setup.dark);
    const { words } = setup;
    setText(title, frame.title);
    setText(caption, frame.caption);
    const { hidden } = exercise();
    root.classList.toggle("concealed", hidden);
    setText(status, frame.message || (hidden ? words.scores_hidden : ""));
    if (frame.link && current)
      Object.assign(link.stage, { link: frame.link, rejected: [], controls: frame.controls });
    // The controls stay through an error: they are the way out of it.
    if (frame.controls && !(frame.unread && box.children.length))
      controls.update(
        frame.controls.filter(visible),
        () => box,
        { words, set, follower: () => live },
        current,
      );
    retry.hidden = !frame.retry;
    setText(retry, words.retry);
    showList(lines, "p", frame.lines ?? []);
    tableBox.replaceChildren(...(frame.table ? table(frame.table, words) : []));
    player.load(frame.replay, words);
    follow.hidden = !frame.follow?.engine;
    setText(follow, words.follow_run);
    // The stage follows a replay once by itself. After that, going back to the library is a choice.
    if (!follow.hidden && current && !link.isDraft() && followed !== frame.follow.algo) {
      followed = frame.follow.algo;
      const changes = frame.follow;
      setTimeout(() => link.isDraft() || link.set(changes));
    }
    if (!frame.replay) showFigures(/** @type {Figure[]} */ (frame.figures ?? []), frame.caption);
  }

  /** @param {Figure[]} wanted @param {string} caption */
  function showFigures(wanted, caption) {
    for (const plot of plots.splice(wanted.length)) plot.destroy();
    figures.classList.toggle("small", Boolean(wanted[0]?.layout.meta?.tile));
    body.classList.toggle("beside", wanted.length === 1 && !wanted[0].layout.meta?.min_width);
    while (plots.length < wanted.length) {
      plots.push(
        new Plot(setup.plotly, { onpick, onselect, onplace: plots.length ? null : onplace }),
      );
      figures.append(plots.at(-1).root);
    }
    figures.style.setProperty("--across", String(frame.across || ""));
    figures.classList.toggle("wall", Boolean(frame.across));
    for (const plot of plots.slice(frame.links?.length ?? 0))
      plot.root.querySelector(".tile-link")?.remove();
    for (const [i, [name, note, address]] of (frame.links ?? []).entries()) {
      const heading = element(
        "a.tile-link",
        { href: address, onclick: link.open(address) },
        element("strong", {}, name),
        element("span", {}, note),
      );
      const old = plots[i].root.querySelector(".tile-link");
      if (!old) plots[i].root.prepend(heading);
      else if (old.outerHTML !== heading.outerHTML) old.replaceWith(heading);
    }
    const description = `${frame.title ?? ""} ${caption}`;
    for (const [i, figure] of wanted.entries())
      plots[i].draw(figure, { axes: frame.axes, description, words: setup.words });
  }

  /** @type {Live} */
  const live = new Live(root, paint);
  return {
    root,
    update(message) {
      setup = message;
      live.receive(message);
    },
    destroy() {
      player.pause();
      live.destroy();
      for (const plot of plots) plot.destroy();
    },
  };
});
