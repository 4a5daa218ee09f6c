// The Streamlit host: its address and its transport. All that depends on how Streamlit works inside
// is here and in streamlit.css, so check both when Streamlit is upgraded.

import { mount } from "../core/app.js";
import { element } from "../core/dom.js";
import { browserShelves } from "../core/storage.js";
import { unpacked } from "./replies.js";

const folder = new URL(".", document.baseURI);
const pushState = history.pushState.bind(history);

// Streamlit still believes in the page that it first ran, and would push that path again.
history.pushState = (state, title, url) => {
  const elsewhere = `${url}`.startsWith("/") && `${url}`.split("?")[0] !== location.pathname;
  if (!elsewhere) pushState(state, title, url);
};

/** @type {App} */
let app;
let told = "";

/** Community Cloud copies these from the app's frame into its own tab. */
function tellHost() {
  const [title, page] = [app.setup?.title ?? "mlviz", app.link.page];
  if (document.title !== title) document.title = title;
  if (parent === window || told === title + location.href) return;
  told = title + location.href;
  for (const message of [
    { type: "SET_CURRENT_PAGE_NAME", currentPageName: page, currentPageScriptHash: "" },
    { type: "SET_QUERY_PARAM", queryParams: location.search },
    { type: "SET_PAGE_TITLE", title },
  ])
    parent.postMessage({ stCommVersion: 1, ...message }, "*");
}

/** @type {Address} */
const address = {
  read: () => location.pathname.slice(folder.pathname.length) + location.search,
  write(link, replaces) {
    const { href } = new URL(`./${link}`, folder);
    if (replaces) history.replaceState(history.state, "", href);
    else pushState({}, "", href);
    tellHost();
  },
  watch(act, signal) {
    /** @param {Event} event */
    const moved = (event) => {
      event.stopImmediatePropagation(); // or Streamlit would run the page again
      act();
      tellHost();
    };
    addEventListener("popstate", moved, { capture: true, signal });
  },
  // Community Cloud shows the app in a frame whose path has an extra part.
  url: (link) => new URL(`./${link}`, folder).href.replace("/~/+/", "/"),
};

/** @type {Component["setTriggerValue"]} */
let trigger;
/** @type {(reply: Reply) => void} */
let receive;

/** @param {(cache: RequestCache) => Promise<Response>} fetchPlotly */
function start(fetchPlotly) {
  const page = document.querySelector("[data-testid=stApp]");
  /** @type {Transport} */
  const transport = {
    send: (request) => trigger("request", request),
    listen(onreply, reconnected) {
      receive = onreply;
      const state = "data-test-connection-state";
      new MutationObserver(() => {
        if (page.getAttribute(state) === "CONNECTED") setTimeout(reconnected);
      }).observe(page, { attributeFilter: [state] });
    },
    plotly: (again) => (again ? fetchPlotly("reload") : window.mlvizPlotly),
  };
  // Outside Streamlit's own tree, which it may rebuild at any time.
  const box = element("main", { id: "mlviz-page" });
  document.body.prepend(box);
  app = mount(box, { link: address, transport, storage: browserShelves, keyboard: window });
  // The theme is the system's, or the link's. Streamlit tells it only through its styles.
  const followTheme = () => app.setDark(getComputedStyle(page).colorScheme === "dark");
  new MutationObserver(followTheme).observe(page, { attributeFilter: ["class"] });
  followTheme();
}

/** The tag of the last reply in each of the two places. @type {string[]} */
const tags = [];
/** How long a second reply waits for a first that Streamlit may have dropped. */
const PATIENCE_MS = 100;
let firstTicket = -1;
/** A second reply that has overtaken its first. @type {{ reply: Reply, timer: number } | null} */
let early = null;
let turn = Promise.resolve();

/** @param {Reply} reply */
function pass(reply) {
  receive(reply);
  if (reply.ticket === 0) told = ""; // Streamlit has just told the host of its own page
  if (reply.setup) document.documentElement.lang = app.root.lang;
  tellHost();
}

function passEarly() {
  if (!early) return;
  const { reply, timer } = early;
  early = null;
  clearTimeout(timer);
  if (app) pass(reply);
}

/** @param {Component} component @param {Parameters<typeof start>[0]} fetchPlotly */
export function deliver({ data, setTriggerValue }, fetchPlotly) {
  const [place, tag] = [data[0], `${data.subarray(1, 5)}`];
  if (place === 0) trigger = setTriggerValue;
  if (tags[place] === tag) return;
  tags[place] = tag;
  const reading = unpacked(data.subarray(5));
  const inOrder = async () => {
    const reply = await reading;
    if (early?.reply.ticket !== reply.ticket) passEarly();
    if (place === 1 && reply.ticket !== firstTicket) {
      early = { reply, timer: setTimeout(passEarly, PATIENCE_MS) };
      return;
    }
    firstTicket = reply.ticket;
    if (!app) start(fetchPlotly);
    pass(reply);
    passEarly();
  };
  turn = turn.then(inOrder, inOrder);
}
