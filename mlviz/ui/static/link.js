// The URL is the app's state. While a slider moves, a draft runs ahead of it; on release the
// draft is written to the history and Streamlit is told, as it is when Back is pressed.

import { notebook } from "./memory.js";

const SETTLE_MS = 300;
const listeners = new Set();
let draft = null;
let timer = null;

export const FILE_KEYS = ["sheet", "encoding", "delimiter", "first_line", "header", "decimal", "dates", "na", "as_text", "as_number"];
export const EXERCISE_KEYS = ["ask", "only", "hide_scores"];
// These dress the page, and change no frame.
export const SCREEN_KEYS = ["embed", "embed_options", "present", ...EXERCISE_KEYS];
export const stage = { link: null, run: null, rejected: [], controls: [] };

export const params = () => new URLSearchParams(draft ?? location.search);
// The home page is "", and lies wherever no other page does.
export function isAt({ page, pages }) {
  const name = location.pathname.replace(/\/$/, "").split("/").at(-1);
  return page ? name === page : !pages.includes(name);
}
export const isDraft = () => draft !== null;

export function canonical(query) {
  const sorted = new URLSearchParams(query);
  for (const key of SCREEN_KEYS) sorted.delete(key);
  sorted.sort();
  return sorted.toString();
}

export const current = () => canonical(params());

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// `changes` maps a key to its value, to a list of values, or to null for its default.
export function change(changes, owner = null) {
  clearTimeout(timer);
  draft = params();
  for (const key of stage.rejected.splice(0)) draft.delete(key);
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
  if (draft === null) return;
  const query = draft.toString();
  draft = null;
  if (query !== new URLSearchParams(location.search).toString()) {
    visit(location.pathname + (query && `?${query}`));
  } else {
    for (const listener of listeners) listener(null, true);
  }
}

// Held arrow keys release many times a second, and should make one history entry.
export function settleSoon() {
  clearTimeout(timer);
  timer = setTimeout(settle, SETTLE_MS);
}

export function set(changes) {
  change(changes);
  settle();
}

export function rerun() {
  if (draft === null) dispatchEvent(new PopStateEvent("popstate"));
}

function visit(url) {
  history.pushState({}, "", url);
  rerun();
}

addEventListener("popstate", () => {
  clearTimeout(timer);
  draft = null;
  for (const listener of listeners) listener(null);
});

// After a dropped connection Streamlit may not rerun, though the URL has moved on or the session is new.
const CONNECTION = "data-test-connection-state";
new MutationObserver(([{ target }]) => {
  if (target.getAttribute(CONNECTION) === "CONNECTED") setTimeout(rerun);
}).observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });

// Each page keeps its own settings for the length of the browser tab.
const remembered = notebook("sessionStorage", "mlviz pages");

export function rememberPage(page) {
  remembered.write(page, params().toString());
}

// What the other pages remember of one file means nothing for the next.
const lastFile = notebook("sessionStorage", "mlviz file");

export function noticeFile(digest) {
  if (!digest || lastFile.read().digest === digest) return;
  lastFile.write("digest", digest);
  for (const [page, text] of Object.entries(remembered.read())) {
    const kept = [...new URLSearchParams(text)].filter(([key]) => ["algo", "engine", "data", "show", "task"].includes(key));
    if (new URLSearchParams(text).get("data") === "file") remembered.write(page, new URLSearchParams(kept).toString());
  }
}

export function addressOf(page) {
  const query = new URLSearchParams(remembered.read()[page] ?? "");
  // From inside a lesson, Lessons leads to the list.
  if (page === "lessons" && params().has("lesson")) for (const key of [...query.keys()]) query.delete(key);
  // A visitor's own data comes along to a page that has not been set to something else.
  const own = page && params().get("data") === "file" && (query.get("data") ?? "file") === "file";
  for (const key of ["lang", "embed", "embed_options", "present", ...(own ? ["data", ...FILE_KEYS] : [])]) {
    query.delete(key);
    for (const value of params().getAll(key)) query.append(key, value);
  }
  return new URL(`./${page}${query.size ? `?${query}` : ""}`, document.baseURI).href;
}

// A click handler for a real link, which stays in this session unless a new tab is asked for.
export const follow = (page) => (event) => {
  event.currentTarget.href = addressOf(page);
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  settle();
  visit(addressOf(page));
};

// The same for a link with settings of its own.
export const open = (address) => (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const url = new URL(address, document.baseURI);
  for (const key of ["embed", "present"]) if (params().has(key)) url.searchParams.set(key, params().get(key));
  settle();
  visit(url.href);
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
};

// `extra` maps keys to the values that the link should have, or to null.
export function shareable(extra = {}) {
  const url = new URL(stage.link ?? location.href, document.baseURI);
  for (const key of SCREEN_KEYS) url.searchParams.delete(key);
  for (const [key, value] of Object.entries(extra)) if (value !== null) url.searchParams.set(key, value);
  // Community Cloud shows the app in a frame whose path has this extra part.
  return url.href.replace("/~/+/", "/");
}
