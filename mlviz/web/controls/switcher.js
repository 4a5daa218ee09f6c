// Which view is open, and the two rows of buttons that choose it: its group, and the view itself.

import { element, setPressed, setText } from "../core/dom.js";
import { exercise } from "../core/exercise.js";
import { cleared } from "../core/link.js";

/**
 * The view for the current link, and what the stage then shows.
 * @param {App} app @param {StageFrame | null} frame
 * @returns {{ view?: ViewLink, shown: "figure" | "view" | "both" | "under" }}
 */
export function arrangement({ link, isNarrow }, frame) {
  const [views, asked] = [frame?.views ?? [], link.params().get("view")];
  const named = views.find(({ name }) => name === asked);
  const view = named ?? views.find(({ name }) => name === frame.opensOn);
  const wide = link.params().get("wide") === "true";
  // Most views are full of scores, so an exercise that hides them has only the one that it names.
  if (!view || asked === "none" || (exercise(link).hidden && !named)) return { shown: "figure" };
  if (wide) return { view, shown: "view" };
  if (!isNarrow) return { view, shown: "both" };
  if (frame.lesson || exercise(link).hidden || named?.under) return { view, shown: "under" };
  // Share spells out the opening view with wide=false, and that link still opens on the figure.
  const chosen = named && link.params().get("wide") !== "false";
  // A refusal is told on the figure.
  const leads = chosen || (frame.viewsFirst && frame.status !== "failed");
  return leads ? { view, shown: "view" } : { shown: "figure" };
}

/** Keeps the buttons, so that the keyboard's focus survives. @param {HTMLElement} box @param {[string, string, boolean, () => void][]} wanted */
function showButtons(box, wanted) {
  while (box.children.length > wanted.length) box.lastChild.remove();
  for (const [i, [value, label, pressed, onclick]] of wanted.entries()) {
    const button = box.children[i] ?? box.appendChild(element("button", { type: "button" }));
    Object.assign(button, { value, onclick });
    setText(button, label);
    setPressed(button, pressed);
  }
}

export class Switcher {
  /** Group -> the view that was last open in it. @type {Map<string, string>} */
  lastOpen = new Map();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.link = app.link;
    this.tabs = element("div.choices", { role: "group" });
    this.pills = element("div.pills.choices", { role: "group" });
    this.widen = element("button.icon", { type: "button" });
    this.close = element(
      "button.icon",
      {
        type: "button",
        onclick: () => this.link.set({ view: "none", wide: null, replay_step: null }),
      },
      "×",
    );
    this.groups = element("nav.switcher", {}, this.tabs, this.widen, this.close);
  }

  /** @param {string} name */
  open(name) {
    this.link.set({ ...cleared(this.link.keys.ofOneView), view: name });
  }

  /** @param {StageFrame} frame @param {Words} words @param {boolean} offered */
  show(frame, words, offered) {
    const [{ view, shown }, views] = [arrangement(this.app, frame), frame.views ?? []];
    this.groups.hidden = !offered;
    this.pills.hidden = !offered || !view;
    if (view) this.lastOpen.set(view.group, view.name);
    /** @param {string} group */
    const inGroup = (group) => views.filter((each) => each.group === group);
    /** @param {string} group */
    const enter = (group) => {
      const names = inGroup(group).map(({ name }) => name);
      this.open(
        [this.lastOpen.get(group), frame.opensOn, names[0]].find((name) => names.includes(name)),
      );
    };
    const alone = () =>
      this.link.set({ view: this.app.isNarrow && !frame.viewsFirst ? null : "none", wide: null });
    /** @type {[string, string, boolean, () => void][]} */
    const groups = [...new Set(views.map(({ group }) => group))].map((group) => [
      group,
      words[`group_${group}`],
      group === view?.group,
      () => enter(group),
    ]);
    if (this.app.isNarrow || !view) groups.unshift(["figure", words.group_figure, !view, alone]);
    showButtons(this.tabs, groups);
    showButtons(
      this.pills,
      inGroup(view?.group).map(({ name, label }) => [
        name,
        label,
        name === view.name,
        () => this.open(name),
      ]),
    );
    this.groups.ariaLabel = words.views;
    this.widen.hidden = this.close.hidden = this.app.isNarrow || !view;
    this.widen.onclick = () => this.link.set({ wide: shown === "view" ? null : "true" });
    this.widen.title = this.widen.ariaLabel = shown === "view" ? words.narrow : words.widen;
    this.close.title = this.close.ariaLabel = words.close_view;
    setText(this.widen, shown === "view" ? "◫" : "⤢");
  }
}
