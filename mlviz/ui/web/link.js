// The URL is the app's state. While a slider moves, a draft runs ahead of it; on release the
// draft is written to the history. Streamlit reruns the page only for the few keys that shape it.

import { storedNotes } from "./storage.js";
import * as streamlit from "./streamlit.js";
import { keys } from "./streamlit.js";

const SETTLE_MS = 300;
/**
 * `reruns` is true when Streamlit is about to run the whole page, which will bring the frames.
 * @typedef {(owner: object | null, reruns?: boolean) => void} Listener
 */
/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {URLSearchParams | null} */
let draft = null;
let timer = 0;
let dragged = false;
/** A replay's step, until it is written. Safari allows only a few writes a second. */
let step = "";
let stepTimer = 0;

/**
 * What the stage last showed, for the header and the views. `of` is the `run` that it showed.
 * @type {{ link: string | null, pinQuery: string | null, rejected: string[], view?: ViewLink, namesView?: boolean, of?: string, controls: Pick<ControlSpec, "key" | "label" | "section">[] }}
 */
export const stage = { link: null, pinQuery: null, rejected: [], controls: [] };

/** The changes that put these keys back to their defaults. @param {string[]} names @returns {Changes} */
export const cleared = (names) =>
  Object.fromEntries(names.map((key) => [key, /** @type {null} */ (null)]));

export function params() {
  const query = new URLSearchParams(draft ?? location.search);
  if (step) query.set("replay_step", step);
  return query;
}

/** @param {URLSearchParams} query */
const searchOf = (query) => (`${query}` ? `?${query}` : "");

function writeStep() {
  clearTimeout(stepTimer);
  if (step && draft) draft = params();
  else if (step) {
    history.replaceState(history.state, "", location.pathname + searchOf(params()));
    streamlit.tellHost();
  }
  step = "";
}

/** A step needs no frame, and makes no entry in the history. @param {number} number */
export function noteStep(number) {
  clearTimeout(stepTimer);
  step = String(number);
  stepTimer = setTimeout(writeStep, SETTLE_MS);
}

/** The home page is "", and lies wherever no other page does. @param {Site} site */
export function isAt({ page, pages }) {
  const name = location.pathname.replace(/\/$/, "").split("/").at(-1);
  return page ? name === page : !pages.includes(name);
}
export const isDraft = () => draft !== null;

/** @param {string | URLSearchParams} query */
export function canonical(query) {
  const sorted = new URLSearchParams(query);
  for (const key of keys.screen) sorted.delete(key);
  sorted.sort();
  return sorted.toString();
}

export const current = () => canonical(params());

/** A query less the keys that only choose a view. @param {string} [query] */
export function ofFigure(query = current()) {
  const rest = new URLSearchParams(query);
  for (const key of keys.pane) rest.delete(key);
  return rest.toString();
}

/**
 * Removes what a change has outdated.
 * @param {URLSearchParams} query before the change @param {string[]} changed
 */
function outdate(query, changed) {
  // Our columns were chosen on one split's training rows, which another split would score.
  const resplit = changed.some((key) => ["seed", "holdout", "test"].includes(key));
  if (resplit && query.get("auto_features") === "true")
    for (const key of ["features", "auto_features", "across", "up"]) query.delete(key);
  if (changed.includes("view") && query.get("wide") === "false") query.delete("wide");
  if (changed.includes("features")) query.delete("auto_features");
  // Each reveal is a deliberate act, so a change of any setting locks the test rows again.
  const settings = stage.controls.filter(({ section }) => section !== "axes");
  if (settings.some(({ key }) => changed.includes(key))) query.delete("reveal");
}

/** The query that a slider would make with this value. @param {string} key @param {string} value */
export function withValue(key, value) {
  const query = params();
  for (const rejected of stage.rejected) query.delete(rejected);
  outdate(query, [key]);
  query.set(key, value);
  return canonical(query);
}

export const wasDragged = () => dragged;

/** @param {Listener} listener */
export function subscribe(listener) {
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
  };
}

/**
 * Moves the draft. Only `owner`, the part that follows the drag, asks for frames meanwhile.
 * @param {Changes} changes
 * @param {object | null} owner
 */
export function change(changes, owner = null) {
  clearTimeout(timer);
  writeStep();
  draft = params();
  dragged = owner !== null;
  // A replay keeps its step through a drag, and any other new run is played from its start.
  const sameRun = [...keys.screen, ...keys.pane, "lang"];
  if (!dragged && Object.keys(changes).some((key) => !sameRun.includes(key)))
    draft.delete("replay_step");
  for (const key of stage.rejected.splice(0)) draft.delete(key);
  outdate(draft, Object.keys(changes));
  for (const [key, value] of Object.entries(changes)) {
    const values = [value ?? []].flat();
    if (values.length === 1) draft.set(key, values[0]);
    else {
      draft.delete(key);
      for (const each of values) draft.append(key, each);
    }
  }
  for (const listener of listeners) listener(owner);
}

export function settle() {
  clearTimeout(timer);
  writeStep();
  if (draft === null) return;
  const [before, after] = [new URLSearchParams(location.search), draft];
  const url = location.pathname + searchOf(after);
  draft = null;
  if (keys.page.some((key) => before.get(key) !== after.get(key))) return visit(url);
  if (`${before}` !== `${after}`) {
    streamlit.pushAddress(url);
    streamlit.tellHost();
  }
  for (const listener of listeners) listener(null);
}

// Held arrow keys release many times a second, and should make one history entry.
export function settleSoon() {
  clearTimeout(timer);
  timer = setTimeout(settle, SETTLE_MS);
}

/** @param {Changes} changes */
export function set(changes) {
  change(changes);
  settle();
}

/** The changes that a query asks for. An empty value removes its key. @param {string} text @returns {Changes} */
export function changesIn(text) {
  const query = new URLSearchParams(text);
  return Object.fromEntries(
    [...query.keys()].map((key) => [key, query.getAll(key).filter(Boolean)]),
  );
}

export function rerun() {
  if (draft === null) streamlit.rerun();
}

/** @param {string} url */
function visit(url) {
  streamlit.pushAddress(url);
  rerun();
}

addEventListener("popstate", () => {
  clearTimeout(timer);
  [draft, step, dragged] = [null, "", false];
  for (const listener of listeners) listener(null, true);
});

// After a dropped connection Streamlit may not rerun, though the URL or the session is new.
streamlit.onReconnect(rerun);

// Each page keeps its own settings for the length of the browser tab.
const remembered = storedNotes("sessionStorage", "mlviz pages");

/** @param {string} page */
export function rememberPage(page) {
  const query = params();
  query.delete("reveal");
  remembered.write(page, query.toString());
}

// The work on a file, for each page that it can go on at. It outlasts a visit to any other page.
const carried = storedNotes("sessionStorage", "mlviz project");

/** @param {Frame["carry"]} carry */
export function rememberProject(carry = {}) {
  const pages = Object.entries(carry);
  if (!pages.length) return;
  const known = carried.read();
  for (const [page, query] of pages) if (known[page] !== query) carried.write(page, query);
}

// What the other pages remember of one file means nothing for the next.
const lastFile = storedNotes("sessionStorage", "mlviz file");

/** @param {string} digest */
export function noticeFile(digest) {
  if (!digest || lastFile.read().digest === digest) return;
  if (lastFile.read().digest)
    for (const page of Object.keys(carried.read())) carried.write(page, "");
  lastFile.write("digest", digest);
  for (const [page, text] of Object.entries(remembered.read())) {
    const kept = [...new URLSearchParams(text)].filter(([key]) => keys.lasting.includes(key));
    if (new URLSearchParams(text).get("data") === "file")
      remembered.write(page, new URLSearchParams(kept).toString());
  }
}

/** @param {URLSearchParams} query */
const columnsOf = (query) =>
  JSON.stringify(["target", "features", "log", "task"].map((key) => query.getAll(key)));

// A page's link may leave its columns to their defaults, where the Data page spells them out.
const spelledColumns = storedNotes("sessionStorage", "mlviz columns");

/** @param {string} address with every key */
export function rememberColumns(address = "") {
  const [page, query] = address.split("?");
  const columns = columnsOf(new URLSearchParams(query));
  if (spelledColumns.read()[page] !== columns) spelledColumns.write(page, columns);
}

/**
 * A page's own settings last for as long as the target and the columns stay the same.
 * @param {string} page @param {URLSearchParams} query @param {URLSearchParams} project
 */
function takeOn(page, query, project) {
  const same = [columnsOf(query), spelledColumns.read()[page]].includes(columnsOf(project));
  const kept = [
    ...keys.lasting,
    ...(query.get("target") === project.get("target") ? keys.judging : []),
  ];
  for (const key of [...query.keys()])
    if (keys.project.includes(key) || project.has(key) || !(same || kept.includes(key)))
      query.delete(key);
  for (const [key, value] of project) query.append(key, value);
}

/** @param {string} page */
function addressOf(page) {
  const query = new URLSearchParams(remembered.read()[page] ?? "");
  // From inside a lesson, Lessons leads to the list.
  if (page === "lessons" && ["lesson", "homework", "desk"].some((key) => params().has(key)))
    for (const key of [...query.keys()]) query.delete(key);
  // A visitor's own data comes along to a page that has not been set to something else.
  const own = page && params().get("data") === "file" && (query.get("data") ?? "file") === "file";
  if (page && (own || query.get("data") === "file")) {
    const projects = carried.read();
    if (projects[page]) takeOn(page, query, new URLSearchParams(projects[page]));
    for (const [key, value] of new URLSearchParams(projects[""]))
      if (value) query.set(key, value);
      else query.delete(key);
  }
  for (const key of [...keys.carried, ...(own ? ["data", ...keys.file] : [])]) {
    query.delete(key);
    for (const value of params().getAll(key)) query.append(key, value);
  }
  return new URL(`./${page}${searchOf(query)}`, document.baseURI).href;
}

/**
 * The attributes of a real link to a page, which stays in this session unless a new tab is asked for.
 * @param {string} page
 */
export function toPage(page) {
  /** @param {Event} event */
  const refresh = ({ currentTarget }) => {
    /** @type {HTMLAnchorElement} */ (currentTarget).href = addressOf(page);
  };
  /** @param {MouseEvent} event */
  const follow = (event) => {
    refresh(event);
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    settle();
    visit(addressOf(page));
  };
  return { href: addressOf(page), onpointerdown: refresh, onfocus: refresh, onclick: follow };
}

/**
 * A click handler that does the same for a link with settings of its own.
 * @param {string} address
 * @returns {(event: MouseEvent) => void}
 */
export const open = (address) => (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = new URL(address, document.baseURI);
  for (const key of keys.carried)
    if (key !== "lang" && params().has(key)) url.searchParams.set(key, params().get(key));
  settle();
  visit(url.href);
  streamlit.scroller()?.scrollTo(0, 0);
};

/**
 * As `open`, but keeping what the page was last set to for the same data.
 * @param {string} address
 * @returns {(event: MouseEvent) => void}
 */
export const goOn = (address) => (event) => {
  const [page, text] = address.split("?");
  const [query, project] = [remembered.read()[page], text].map((each) => new URLSearchParams(each));
  if ((query.get("data") ?? project.get("data")) !== project.get("data"))
    return open(address)(event);
  takeOn(page, query, project);
  return open(`${page}?${query}`)(event);
};

export const run = () => `${location.pathname}?${ofFigure()}`;

/** Just after a change, only the link knows the run, though without its defaults spelled out. */
const isBehind = () => stage.of !== undefined && stage.of !== run();

/** A pin must not be empty, and the language changes no run. */
export const pinnable = () => (isBehind() ? ofFigure() || "lang=en" : stage.pinQuery);

/**
 * `extra` maps keys to the values that the link should have, or to null.
 * @param {Record<string, string | null>} extra
 */
export function shareable(extra = {}) {
  const asked = location.pathname + searchOf(params());
  const url = new URL(isBehind() ? asked : (stage.link ?? asked), document.baseURI);
  for (const key of keys.screen) url.searchParams.delete(key);
  for (const key of [...keys.pane, "replay_step"])
    if (params().has(key)) url.searchParams.set(key, params().get(key));
  // The view that the page opened on is a default too, and may not always be this one.
  if (stage.view && stage.namesView && !extra.hide_scores && !params().has("view")) {
    url.searchParams.set("view", stage.view.name);
    if (!params().has("wide")) url.searchParams.set("wide", "false");
  }
  for (const [key, value] of Object.entries(extra))
    if (value !== null) url.searchParams.set(key, value);
  return streamlit.publicAddress(url.href);
}
