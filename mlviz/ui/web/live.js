// Keeps the panes of one part showing the frames for the current link. One request is in flight at
// a time and only the newest link is asked for; frames already seen are painted from memory.

import * as link from "./link.js";

const MOST_CHARACTERS = 8e6;
const [POLL_MS, REST_MS, RETRY_MS] = [200, 150, 10000];
/** A view that takes longer is left out of most of a drag's requests. */
const QUICK_SECONDS = 0.05;

/**
 * One stream of frames. The first of a part is the main one, which the others never hold back.
 * @typedef {object} Feed
 * @property {string} pane its name in Python
 * @property {() => string | null} query null while it is not wanted
 * @property {(frame: string, current: boolean, query: string) => void} paint `current` is false
 *   for an answer that a newer change has overtaken
 * @property {() => boolean} [needsFit] whether it must wait while the main frame is pending
 * @property {boolean} [once] its frames are not kept
 */
/** @typedef {Feed & { paintedAt: number, pollAt: number, slowUntil: number, pending?: string }} State */

export class Live {
  /** "pane query" -> finished frame, oldest first. @type {Map<string, string>} */
  frames = new Map();
  /** Counts requests and paints, so that a late answer can be told. */
  clock = 0;
  changedAt = 0;
  /** Changes with the visitor's file, which outdates the frames. @type {Setup["epoch"]} */
  epoch = null;
  /** The ticket of the request in flight. @type {number | null} */
  asked = null;
  /** @type {Message | null} */
  last = null;

  /** @param {HTMLElement} root @param {Feed[]} feeds @param {() => void} [painted] */
  constructor(root, feeds, painted) {
    this.root = root;
    /** @type {State[]} */
    this.feeds = feeds.map((feed) => ({ ...feed, paintedAt: 0, pollAt: 0, slowUntil: 0 }));
    this.painted = painted;
    this.unsubscribe = link.subscribe((owner, unmoved) => {
      this.following = owner === this;
      this.changedAt = performance.now();
      this.refresh(this.following || unmoved);
    });
  }

  /** Between two pages, the URL belongs to one and the parts to the other. @param {Site} site */
  here(site) {
    return this.root.isConnected && Boolean(site) && link.isAt(site);
  }

  /** @param {Message} message */
  receive(message) {
    const { answers, frames, ticket, epoch } = message;
    const fresh = JSON.stringify([ticket, answers]) !== this.received;
    this.last = message;
    if (!this.here(message)) return;
    this.received = JSON.stringify([ticket, answers]);
    if (epoch !== this.epoch) this.frames.clear();
    this.epoch = epoch;
    if (ticket === this.asked || (fresh && ticket === null)) this.asked = null;
    for (const [i, answer] of fresh ? answers.entries() : []) this.file(answer, frames[i], ticket);
    this.resume();
  }

  /** @param {Answered} answer @param {string} frame @param {number | null} ticket */
  file(answer, frame, ticket) {
    const feed = this.feeds.find(({ pane }) => pane === answer.pane);
    const [query, now, { status, seconds }] = [
      link.canonical(answer.query),
      performance.now(),
      answer,
    ];
    // A slow view gets about a seventh of a drag's time.
    feed.slowUntil = status && seconds < QUICK_SECONDS ? 0 : now + 6000 * (seconds || 0.1);
    if (!status) return;
    // Asking again both fetches the news and tells the worker that someone still waits.
    feed.pending = status === "pending" ? query : undefined;
    feed.pollAt = now + POLL_MS;
    if (status !== "pending" && !feed.once) this.keep(`${feed.pane} ${query}`, frame);
    const wanted = feed.query();
    const overtaken = ticket !== null && ticket < feed.paintedAt;
    if (wanted !== null && !overtaken && !this.frames.has(`${feed.pane} ${wanted}`))
      feed.paint(frame, query === wanted, query);
  }

  /** @param {string} name @param {string} frame */
  keep(name, frame) {
    this.frames.delete(name);
    this.frames.set(name, frame);
    let held = [...this.frames.values()].reduce((sum, text) => sum + text.length, 0);
    for (const [oldest, text] of this.frames) {
      if (held <= MOST_CHARACTERS || oldest === name) break;
      held -= text.length;
      this.frames.delete(oldest);
    }
  }

  resume() {
    this.refresh(this.following || !link.isDraft());
  }

  /** When a missing frame may be asked for. @param {State} feed @param {string} query */
  due(feed, query) {
    const [main] = this.feeds;
    if (feed !== main && main.pending === main.query() && feed.needsFit?.()) return Infinity;
    if (feed.pending === query) return feed.pollAt;
    return feed !== main && link.isDraft() ? Math.min(feed.slowUntil, this.changedAt + REST_MS) : 0;
  }

  /** @param {boolean} mayAsk */
  refresh(mayAsk) {
    if (!this.here(this.last)) return;
    const missing = [];
    for (const feed of this.feeds) {
      const query = feed.query();
      const frame = this.frames.get(`${feed.pane} ${query}`);
      if (query === null) continue;
      if (frame === undefined) missing.push({ pane: feed.pane, query, at: this.due(feed, query) });
      else {
        feed.pending = undefined;
        feed.paintedAt = ++this.clock;
        feed.paint(frame, true, query);
      }
    }
    this.painted?.();
    this.root.setAttribute("aria-busy", String(missing.length > 0));
    if (!mayAsk || this.asked !== null || !missing.length) return;
    const now = performance.now();
    const wants = missing.filter(({ at }) => at <= now).map(({ pane, query }) => ({ pane, query }));
    clearTimeout(this.timer);
    if (wants.length) this.ask(wants);
    else {
      const wait = Math.min(POLL_MS, ...missing.map(({ at }) => at - now));
      this.timer = setTimeout(() => this.resume(), wait);
    }
  }

  // For frames that may turn out otherwise a second time.
  askAgain() {
    for (const feed of this.feeds) this.frames.delete(`${feed.pane} ${feed.query()}`);
    this.refresh(true);
  }

  /** @param {Wanted[]} wants */
  ask(wants) {
    this.asked = ++this.clock;
    /** @type {FrameRequest} */
    const request = { ticket: this.asked, wants };
    this.last.request(request);
    this.timer = setTimeout(() => {
      this.asked = null; // the request was lost with the connection
      this.resume();
    }, RETRY_MS);
  }

  destroy() {
    clearTimeout(this.timer);
    this.unsubscribe();
  }
}
