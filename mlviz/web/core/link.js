// The link is the stage's state. While a slider moves, a draft runs ahead of the host's address; on
// release the draft is written there.

const SETTLE_MS = 300;

/**
 * `owner` follows a drag. `jumped` is true for a link from elsewhere, as after Back.
 * @typedef {(owner: object | null, jumped?: boolean) => void} Listener
 */

/** The changes that put these keys back to their defaults. @param {string[]} names @returns {Changes} */
export const cleared = (names) =>
  Object.fromEntries(names.map((key) => [key, /** @type {null} */ (null)]));

/** The changes that a query asks for. An empty value removes its key. @param {string} text @returns {Changes} */
export function changesIn(text) {
  const query = new URLSearchParams(text);
  return Object.fromEntries(
    [...query.keys()].map((key) => [key, query.getAll(key).filter(Boolean)]),
  );
}

/** @param {string} link @returns {[string, URLSearchParams]} */
export function split(link) {
  const [page] = link.split("?", 1);
  return [page, new URLSearchParams(link.slice(page.length))];
}

/** @param {string} page @param {URLSearchParams} query */
export const joined = (page, query) => (`${query}` ? `${page}?${query}` : page);

/** For a host with no address bar. @param {string} link @returns {Address} */
export function inMemory(link) {
  let kept = link;
  return {
    read: () => kept,
    write(next) {
      kept = next;
    },
    watch() {},
    url: (each) => new URL(`./${each}`, document.baseURI).href,
  };
}

export class Link {
  /** They come with the first setup. @type {LinkKeys} */
  keys;
  /** @type {Set<Listener>} */
  listeners = new Set();
  /** @type {URLSearchParams | null} */
  draft = null;
  timer = 0;
  wasDragged = false;
  /** A replay's step, until it is written. Safari allows only a few writes a second. */
  step = "";
  stepTimer = 0;
  onstep = () => {};
  /**
   * What the stage last showed, for the header and the views. `of` is the `run` that it showed.
   * @type {{ link?: string | null, pinQuery?: string, rejected: string[], view?: ViewLink, namesView?: boolean, of?: string, controls: Pick<ControlSpec, "key" | "label" | "section">[] }}
   */
  stage = { rejected: [], controls: [] };

  /** @param {Address} address @param {AbortSignal} signal */
  constructor(address, signal) {
    this.address = address;
    address.watch(() => this.jumped(), signal);
  }

  get page() {
    return split(this.address.read())[0];
  }

  get isDraft() {
    return this.draft !== null;
  }

  params() {
    const query = new URLSearchParams(this.draft ?? split(this.address.read())[1]);
    if (this.step) query.set("replay_step", this.step);
    return query;
  }

  text = () => joined(this.page, this.params());

  /** The part of a link that chooses the screen. @param {string} link */
  screen(link = this.address.read()) {
    const [page, query] = split(link);
    const chosen = (this.keys?.page ?? []).flatMap((key) => query.getAll(key).map((v) => [key, v]));
    return joined(page, new URLSearchParams(chosen));
  }

  /** @param {string | URLSearchParams} query */
  canonical(query) {
    const sorted = new URLSearchParams(query);
    for (const key of this.keys.screen) sorted.delete(key);
    sorted.sort();
    return sorted.toString();
  }

  current = () => this.canonical(this.params());

  /** A query less the keys that only choose a view. */
  ofFigure = (query = this.current()) => {
    const rest = new URLSearchParams(query);
    for (const key of this.keys.pane) rest.delete(key);
    return rest.toString();
  };

  /** @param {Listener} listener */
  subscribe(listener) {
    this.listeners.add(listener);
  }

  /** @type {Listener} */
  tell = (owner, jumped) => {
    for (const listener of this.listeners) listener(owner, jumped);
  };

  writeStep = () => {
    clearTimeout(this.stepTimer);
    if (this.step && this.draft) this.draft = this.params();
    else if (this.step) this.address.write(this.text(), true);
    this.step = "";
  };

  /** A step needs no frame, and makes no entry in the history. @param {number} number */
  noteStep(number) {
    clearTimeout(this.stepTimer);
    this.step = String(number);
    this.stepTimer = setTimeout(this.writeStep, SETTLE_MS);
    this.onstep();
  }

  /**
   * Removes what a change has outdated.
   * @param {URLSearchParams} query before the change @param {string[]} changed
   */
  outdate(query, changed) {
    // Our columns were chosen on one split's training rows, which another split would score.
    const resplit = changed.some((key) => ["seed", "holdout", "test"].includes(key));
    if (resplit && query.get("auto_features") === "true")
      for (const key of ["features", "auto_features", "across", "up"]) query.delete(key);
    if (changed.includes("view") && query.get("wide") === "false") query.delete("wide");
    if (changed.includes("features")) query.delete("auto_features");
    // Each reveal is a deliberate act, so a change of any setting locks the test rows again.
    const settings = this.stage.controls.filter(({ section }) => section !== "axes");
    if (settings.some(({ key }) => changed.includes(key))) query.delete("reveal");
  }

  /** The query that a slider would make with this value. @param {string} key @param {string} value */
  withValue(key, value) {
    const query = this.params();
    for (const rejected of this.stage.rejected) query.delete(rejected);
    this.outdate(query, [key]);
    query.set(key, value);
    return this.canonical(query);
  }

  /**
   * Moves the draft. Frames are asked for meanwhile only if there is an `owner` to follow the drag.
   * @param {Changes} changes
   * @param {object | null} owner
   */
  change(changes, owner = null) {
    clearTimeout(this.timer);
    this.writeStep();
    const draft = this.params();
    this.draft = draft;
    this.wasDragged = owner !== null;
    // A replay keeps its step through a drag, and any other new run is played from its start.
    const sameRun = [...this.keys.screen, ...this.keys.pane, "lang", "pin"];
    if (!this.wasDragged && Object.keys(changes).some((key) => !sameRun.includes(key)))
      draft.delete("replay_step");
    for (const key of this.stage.rejected.splice(0)) draft.delete(key);
    this.outdate(draft, Object.keys(changes));
    for (const [key, value] of Object.entries(changes)) {
      const values = [value ?? []].flat();
      if (values.length === 1) draft.set(key, values[0]);
      else {
        draft.delete(key);
        for (const each of values) draft.append(key, each);
      }
    }
    // A draft of another screen has nothing to show until it is written.
    if (this.screen(this.text()) === this.screen()) this.tell(owner);
  }

  settle = () => {
    clearTimeout(this.timer);
    this.writeStep();
    if (this.draft === null) return;
    const after = this.text();
    this.draft = null;
    if (after !== this.text()) this.address.write(after, false);
    this.tell(null);
  };

  // Held arrow keys release many times a second, and should make one history entry.
  settleSoon = () => {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.settle, SETTLE_MS);
  };

  /** @param {Changes} changes */
  set(changes) {
    this.change(changes);
    this.settle();
  }

  /** @param {string} link */
  visit(link) {
    this.settle();
    this.address.write(link, false);
    this.jumped();
  }

  jumped() {
    clearTimeout(this.timer);
    Object.assign(this, { draft: null, step: "", wasDragged: false });
    this.tell(null, true);
  }

  run = () => `${this.page}?${this.ofFigure()}`;

  /** Just after a change, only the link knows the run, though without its defaults spelled out. */
  isBehind = () => this.stage.of !== undefined && this.stage.of !== this.run();

  /** A pin must not be empty, and the language changes no run. */
  pinnable = () => (this.isBehind() ? this.ofFigure() || "lang=en" : this.stage.pinQuery);

  /**
   * `extra` maps keys to the values that the link should have, or to null.
   * @param {Record<string, string | null>} extra
   */
  shareable(extra = {}) {
    const [{ keys, stage }, now] = [this, this.params()];
    const [page, query] = split(this.isBehind() ? this.text() : (stage.link ?? this.text()));
    for (const key of keys.screen) query.delete(key);
    for (const key of [...keys.pane, "replay_step"]) if (now.has(key)) query.set(key, now.get(key));
    // The view that the page opened on is a default too, and may not always be this one.
    if (stage.view && stage.namesView && !extra.hide_scores && !now.has("view")) {
      query.set("view", stage.view.name);
      if (!now.has("wide")) query.set("wide", "false");
    }
    for (const [key, value] of Object.entries(extra)) if (value !== null) query.set(key, value);
    return this.address.url(joined(page, query));
  }
}
