// Keeps the panes of one part showing the frames for the current link. Only the newest link is
// asked for, one request at a time. Frames already seen or fetched ahead are painted from memory.

import { likely } from "./ahead.js";
import { element, setText } from "./dom.js";
import * as link from "./link.js";
import { assembled, Store, textOf } from "./store.js";

const [POLL_MS, REST_MS, RERUN_MS, RETRY_MS] = [200, 150, 1500, 10000];
/** A view that takes longer is left out of most of a drag's requests, and is not fetched ahead. */
const QUICK_SECONDS = 0.06;
const MOST_AHEAD = 24;
/** With no answer for so long, what is on screen is marked as old. */
const SILENCE_MS = 2000;

/**
 * One stream of frames. The first of a part is the main one, which the others never hold back.
 * @typedef {object} Feed
 * @property {string} pane its name in Python
 * @property {(query: string) => string | null} query for a link; null while it is not wanted
 * @property {(frame: string, current: boolean, query: string) => void} paint `current` is false
 *   for an answer that a newer change has overtaken
 * @property {() => boolean} [needsFit] whether it must wait while the main frame is pending
 * @property {() => string | undefined} [attachment] to send with its query
 * @property {boolean} [once] its frames are not kept
 */
/**
 * @typedef {import("./store.js").Stored} Stored
 * @typedef {Feed & { paintedAt: number, pollAt: number, slowUntil: number, pending?: string, shown?: Stored, current?: boolean }} State
 * @typedef {{ ticket: number, hasMain: boolean, real: boolean, ahead: Wanted[] }} Asked
 */

export class Live {
  /** By their parts' keys. @type {Map<string, Live>} */
  static mounted = new Map();
  store = new Store();
  /** Counts requests and paints, so that a late answer can be told. */
  clock = 0;
  changedAt = performance.now();
  aheadAt = 0;
  /** Frames that the server will not make ahead. @type {Set<string>} */
  refused = new Set();
  /** Changes with the visitor's file, which outdates the frames. @type {Setup["epoch"]} */
  epoch = null;
  /** The request in flight. @type {Asked | null} */
  asked = null;
  /** Ticket -> the chunks that its request said that we have. @type {Map<number, Map<string, string>>} */
  known = new Map();
  /** @type {Message | null} */
  last = null;
  /** The last of each of an answer's two messages, since Streamlit may repeat one. @type {Record<string, string>} */
  received = {};
  silence = 0;
  notice = element("p.silence", { role: "alert" });

  /** @param {HTMLElement} root @param {Feed[]} feeds @param {() => void} [painted] */
  constructor(root, feeds, painted) {
    this.root = root;
    /** @type {State[]} */
    this.feeds = feeds.map((feed) => ({ ...feed, paintedAt: 0, pollAt: 0, slowUntil: 0 }));
    this.painted = painted;
    this.unsubscribe = link.subscribe((owner, reruns) => {
      this.following = owner === this;
      this.awaitsRerun = reruns;
      if (reruns) this.giveUpAfter(RERUN_MS);
      if (link.isDraft()) this.changedAt = performance.now();
      this.repaint();
    });
    root.addEventListener("reached", this.resume);
    document.addEventListener("visibilitychange", this.resume);
  }

  /** Between two pages, the URL belongs to one and the parts to the other. @param {Site} site */
  here(site) {
    return this.root.isConnected && Boolean(site) && link.isAt(site);
  }

  /** @param {Message} message */
  receive(message) {
    this.last = message;
    Live.mounted.set(message.key, this);
    if (message.epoch !== this.epoch) [this.store, this.refused] = [new Store(), new Set()];
    this.epoch = message.epoch;
    // A full run of the page ends any request. It may also have taken one over, and have its ticket.
    if (this.awaitsRerun || message.ticket === null) [this.awaitsRerun, this.asked] = [false, null];
    if (message.ticket === this.asked?.ticket) this.asked.hasMain = false;
    this.file(message);
    if (message.ticket === null) this.repaint();
    else this.resume();
  }

  /** @param {Message} message */
  receiveRest(message) {
    if (!this.file(message)) return;
    const { ticket, pause } = message;
    if (ticket === this.asked?.ticket) {
      for (const { pane, query } of pause ? [] : this.asked.ahead)
        if (!this.store.get(pane, query)) this.refused.add(`${pane} ${query}`);
      if (this.asked.ahead.length) this.aheadAt = performance.now() + 1000 * pause;
      this.asked = null;
    }
    for (const old of this.known.keys()) if (old <= ticket) this.known.delete(old);
    this.resume();
  }

  /** Whether it was news. @param {Message} message */
  file({ key, ticket, answers, frames }) {
    const summary = JSON.stringify([ticket, answers]);
    if (!this.here(this.last) || summary === this.received[key]) return false;
    this.received[key] = summary;
    this.hear();
    const stored = assembled(frames, this.known.get(ticket));
    for (const [i, { pane, status, seconds, query: asked }] of answers.entries()) {
      const feed = this.feeds.find((each) => each.pane === pane);
      const [query, now, frame] = [link.canonical(asked), performance.now(), stored[i]];
      // A slow view gets about a seventh of a drag's time.
      if (!status || seconds !== undefined)
        feed.slowUntil = seconds < QUICK_SECONDS ? 0 : now + 6000 * (seconds ?? 0.1);
      if (!frame) continue;
      if (status !== "pending" && !feed.once) this.store.keep(pane, query, frame);
      if (seconds === undefined) continue; // a neighbour's picture must never stand in
      // Asking again both fetches the news and tells the worker that someone still waits.
      feed.pending = status === "pending" ? query : undefined;
      feed.pollAt = now + POLL_MS;
      const wanted = feed.query(link.current());
      const overtaken = ticket !== null && ticket < feed.paintedAt;
      if (wanted !== null && !overtaken && !this.store.get(pane, wanted))
        this.show(feed, frame, query, query === wanted);
    }
    return true;
  }

  /** @param {State} feed @param {Stored} frame @param {string} query @param {boolean} current */
  show(feed, frame, query, current) {
    Object.assign(feed, { shown: frame, current });
    this.stale = true;
    feed.paint(textOf(frame), current, query);
  }

  // For when something outside the frames has changed how they look.
  repaint = () => {
    for (const feed of this.feeds) feed.current = false;
    this.stale = true;
    this.resume();
  };

  /** When a missing frame may be asked for. @param {State} feed @param {string} query */
  due(feed, query) {
    const [main] = this.feeds;
    if (feed !== main && main.pending === main.query(link.current()) && feed.needsFit?.())
      return Infinity;
    if (feed.pending === query) return feed.pollAt;
    return feed !== main && link.isDraft() ? Math.min(feed.slowUntil, this.changedAt + REST_MS) : 0;
  }

  // Paints what is in memory, and returns what is not.
  paintStored() {
    const missing = [];
    for (const feed of this.feeds) {
      const query = feed.query(link.current());
      const frame = this.store.get(feed.pane, query);
      if (query === null) continue;
      if (frame) feed.pending = undefined;
      if (!frame) missing.push({ pane: feed.pane, query, at: this.due(feed, query) });
      else if (frame !== feed.shown || !feed.current) {
        feed.paintedAt = ++this.clock;
        this.show(feed, frame, query, true);
      }
    }
    if (this.stale) this.painted?.();
    this.stale = false;
    this.root.setAttribute("aria-busy", String(missing.length > 0));
    this.root.dataset.lacks = missing.map(({ pane }) => pane).join(" ");
    // A drag that is not followed asks for nothing, and so waits for nothing.
    const unasked = link.isDraft() && !this.following;
    if (!missing.length) this.hear();
    else if (!unasked) this.silence ||= setTimeout(() => this.showSilence(), SILENCE_MS);
    return missing;
  }

  hear() {
    clearTimeout(this.silence);
    this.silence = 0;
    this.root.classList.remove("unanswered");
    this.notice.remove();
  }

  showSilence() {
    setText(this.notice, this.last.words.no_answer);
    this.root.classList.add("unanswered");
    this.root.append(this.notice);
  }

  /** The frames to fetch ahead, and the ms until there may be others. */
  ahead() {
    const idle = this.aheadAt - performance.now();
    if (document.hidden) return { wants: [], wait: Infinity };
    const { positions, wait } = likely(this.root, this.changedAt);
    const wants = positions.flatMap(({ key, value, distance }) =>
      this.feeds
        .filter((feed, i) => !i || !(feed.once || feed.slowUntil))
        .map((feed, i) => ({
          pane: feed.pane,
          query: feed.query(link.withValue(key, value)),
          rank: distance * (1 + i),
        })),
    );
    const lacking = wants
      .filter(
        ({ pane, query }) =>
          query !== null && !this.store.get(pane, query) && !this.refused.has(`${pane} ${query}`),
      )
      .sort((a, b) => a.rank - b.rank)
      .slice(0, MOST_AHEAD)
      .map(({ pane, query }) => ({ pane, query }));
    return { wants: lacking, wait: lacking.length ? idle : wait };
  }

  resume = () => {
    if (!this.here(this.last)) return;
    const [missing, now] = [this.paintStored(), performance.now()];
    if (this.awaitsRerun || (link.isDraft() && !this.following)) return;
    const wants = missing.filter(({ at }) => at <= now).map(({ pane, query }) => ({ pane, query }));
    // The main frame waits only for the last main frame, and a view only for a real request.
    if (
      this.asked &&
      (wants[0]?.pane === "main" ? this.asked.hasMain : this.asked.real || !wants.length)
    )
      return;
    clearTimeout(this.timer);
    if (wants.length) this.ask(wants, this.feeds[0].pending ? [] : this.ahead().wants);
    else if (missing.length) this.later(Math.min(POLL_MS, ...missing.map(({ at }) => at - now)));
    // The request would delay the paint, so it waits for it.
    else this.timer = setTimeout(() => this.lookAhead(), Math.max(0, this.changedAt + 40 - now));
  };

  lookAhead() {
    if (!this.here(this.last)) return;
    const { wants, wait } = this.ahead();
    if (wants.length && wait <= 0) this.ask([], wants);
    else if (wait < Infinity) this.later(wait);
  }

  /** @param {number} ms */
  later(ms) {
    this.timer = setTimeout(this.resume, ms);
  }

  // For frames that may turn out otherwise a second time.
  askAgain() {
    for (const feed of this.feeds) this.store.drop(`${feed.pane} ${feed.query(link.current())}`);
    this.resume();
  }

  /** @param {Wanted[]} wants @param {Wanted[]} ahead */
  ask(wants, ahead) {
    const ticket = ++this.clock;
    const known = new Map(this.feeds.flatMap(({ shown }) => [...(shown?.chunks ?? [])]));
    this.known.set(ticket, known);
    this.asked = { ticket, hasMain: wants[0]?.pane === "main", real: wants.length > 0, ahead };
    /** @type {FrameRequest} */
    const request = { ticket, wants, ahead, known: [...known.keys()].join("") };
    for (const { pane, attachment } of this.feeds)
      if (wants.some((want) => want.pane === pane)) request.attachment ??= attachment?.();
    this.last.request(request);
    this.giveUpAfter(RETRY_MS);
  }

  /** A request may be lost with the connection, and a rerun may bring no news. @param {number} ms */
  giveUpAfter(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      [this.awaitsRerun, this.asked] = [false, null];
      this.resume();
    }, ms);
  }

  destroy() {
    clearTimeout(this.timer);
    this.hear();
    this.unsubscribe();
    document.removeEventListener("visibilitychange", this.resume);
    if (Live.mounted.get(this.last?.key) === this) Live.mounted.delete(this.last.key);
  }
}
