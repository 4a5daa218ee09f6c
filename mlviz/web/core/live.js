// Keeps the screen and its panes showing the frames for the current link. Only the newest link is
// asked for, one request at a time. Frames already seen or fetched ahead are painted from memory.

import { likely } from "./ahead.js";
import { element, setText } from "./dom.js";
import { assembled, Store, textOf } from "./store.js";

const [POLL_MS, REST_MS, RETRY_MS] = [200, 150, 10000];
/** A view that takes longer is left out of most of a drag's requests, and is not fetched ahead. */
const QUICK_SECONDS = 0.06;
const MOST_AHEAD = 24;
/** With no answer for so long, what is on screen is marked as old. */
const SILENCE_MS = 2000;

/**
 * One stream of frames. That of the pane "main" is never held back by the others.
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
  /** @type {State[]} */
  feeds = [];
  store = new Store();
  /** Counts requests and paints, so that a late answer can be told. */
  clock = 0;
  changedAt = performance.now();
  aheadAt = 0;
  /** Frames that the session will not make ahead. @type {Set<string>} */
  refused = new Set();
  /** The screen whose setup we have, as in `Link.screen`. @type {string | null} */
  opened = null;
  /** The request in flight. @type {Asked | null} */
  asked = null;
  /** By ticket: its screen, and the chunks that it said we have. @type {Map<number, { screen: string, known: Map<string, string> }>} */
  sent = new Map();
  /** After a dropped connection, one request finds out whether the session still has the file. */
  mustAsk = false;
  silence = 0;
  notice = element("p.silence", { role: "alert" });

  /** @param {App} app */
  constructor(app) {
    const { link, root, signal, transport } = app;
    this.app = app;
    this.link = link;
    this.root = root;
    link.subscribe((owner) => {
      this.following = owner !== null;
      if (link.isDraft) this.changedAt = performance.now();
      this.repaint();
    });
    link.onstep = () => root.ariaBusy === "false" && this.report([]);
    root.addEventListener("reached", this.resume);
    document.addEventListener("visibilitychange", this.resume, { signal });
    transport.listen(
      (reply) => this.receive(reply),
      () => {
        [this.asked, this.mustAsk] = [null, true];
        this.resume();
      },
    );
    this.later(0); // the host may already have asked for us
  }

  /** Between two screens, the link belongs to one and the panes to the other. */
  get isOpen() {
    return this.opened === this.link.screen();
  }

  get main() {
    return this.feeds.find(({ pane }) => pane === "main");
  }

  /** For a new screen. @param {Feed[]} feeds @param {() => void} [painted] */
  follow(feeds, painted) {
    const all = [...feeds, this.app.header.feed];
    this.feeds = all.map((feed) => ({ ...feed, paintedAt: 0, pollAt: 0, slowUntil: 0 }));
    this.painted = painted;
    this.forgetFrames();
  }

  forgetFrames() {
    [this.store, this.refused] = [new Store(), new Set()];
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (this.app.signal.aborted) return;
    const { ticket, setup, pause } = reply;
    this.hear();
    if (setup) this.open(setup, ticket);
    const sent = this.sent.get(ticket);
    const fits = this.app.file.hear(reply) && sent?.screen === this.opened && this.isOpen;
    if (fits) this.file(reply, sent.known);
    if (ticket === this.asked?.ticket && pause === undefined) this.asked.hasMain = false;
    else if (ticket === this.asked?.ticket) {
      for (const { pane, query } of pause || !fits ? [] : this.asked.ahead)
        if (!this.store.get(pane, query)) this.refused.add(`${pane} ${query}`);
      if (this.asked.ahead.length) this.aheadAt = performance.now() + 1000 * pause;
      this.asked = null;
    }
    if (pause !== undefined)
      for (const old of this.sent.keys()) if (old <= ticket) this.sent.delete(old);
    this.resume();
  }

  /** @param {Setup} setup @param {number} ticket */
  open(setup, ticket) {
    this.link.keys = setup.keys;
    const screen = this.link.screen(setup.link);
    this.sent.set(ticket, { screen, known: this.sent.get(ticket)?.known ?? new Map() });
    // The host has started a session, which knows nothing of earlier requests.
    if (ticket === 0) [this.asked, this.mustAsk] = [null, Boolean(this.app.file.held)];
    if (screen !== this.link.screen() || this.isOpen) return;
    this.opened = screen;
    this.app.open(setup);
  }

  /** @param {Reply} reply @param {Map<string, string>} known */
  file({ ticket, answers, frames }, known) {
    const [{ link }, stored] = [this, assembled(frames, known)];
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
      if (wanted !== null && ticket >= feed.paintedAt && !this.store.get(pane, wanted))
        this.show(feed, frame, query, query === wanted);
    }
  }

  /** @param {State} feed @param {Stored} frame @param {string} query @param {boolean} current */
  show(feed, frame, query, current) {
    Object.assign(feed, { shown: feed.once ? undefined : frame, current });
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
    const { main, link } = this;
    if (feed.needsFit?.() && main.pending === main.query(link.current())) return Infinity;
    if (feed.pending === query) return feed.pollAt;
    return feed !== main && link.isDraft ? Math.min(feed.slowUntil, this.changedAt + REST_MS) : 0;
  }

  // Paints what is in memory, and returns what is not.
  paintStored() {
    const missing = [];
    for (const feed of this.feeds) {
      const query = feed.query(this.link.current());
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
    return missing;
  }

  /** Tells the styles, and anyone who is waiting, what is not on screen yet. @param {string[]} lacking panes */
  report(lacking) {
    const { root, link, app } = this;
    const busy = lacking.length > 0 || app.file.isBusy || Boolean(app.uploader.reading);
    root.ariaBusy = String(busy);
    Object.assign(root.dataset, { lacks: lacking.join(" "), painted: busy ? "?" : link.text() });
    // A drag that is not followed asks for nothing, and so waits for nothing.
    const unasked = link.isDraft && !this.following;
    if ("unanswered" in root.dataset) root.dataset.unanswered = root.dataset.lacks;
    if (!lacking.length) this.hear();
    else if (!unasked && app.setup)
      this.silence ||= setTimeout(() => this.showSilence(), SILENCE_MS);
  }

  hear() {
    clearTimeout(this.silence);
    this.silence = 0;
    delete this.root.dataset.unanswered;
    this.notice.remove();
  }

  showSilence() {
    setText(this.notice, this.app.words.no_answer);
    this.root.dataset.unanswered = this.root.dataset.lacks;
    this.root.append(this.notice);
  }

  /** The frames to fetch ahead, and the ms until there may be others. */
  ahead() {
    const idle = this.aheadAt - performance.now();
    if (document.hidden) return { wants: [], wait: Infinity };
    const { positions, wait } = likely(this.root, this.changedAt);
    const wants = positions.flatMap(({ key, value, distance }) =>
      this.feeds
        .filter(({ pane, slowUntil }) => pane === "main" || (pane === "view" && !slowUntil))
        .map((feed, i) => ({
          pane: feed.pane,
          query: feed.query(this.link.withValue(key, value)),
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
    if (this.app.signal.aborted) return;
    if (!this.isOpen) return this.askToOpen();
    const [{ link, asked }, { file }] = [this, this.app];
    const [missing, now] = [this.paintStored(), performance.now()];
    this.report(missing.map(({ pane }) => pane));
    if (link.isDraft && !this.following) return;
    const due = file.blocks ? [] : missing.filter(({ at }) => at <= now);
    const wants = due.map(({ pane, query }) => ({ pane, query }));
    // The main frame waits only for the last main frame, and a view only for a real request.
    if (asked && (wants[0]?.pane === "main" ? asked.hasMain : asked.real || !wants.length)) return;
    clearTimeout(this.timer);
    // Fetching the file back can wait until all is quiet.
    const errand = !asked && (file.isBusy || (file.hasErrand && !wants.length && !link.isDraft));
    if (wants.length || errand || this.mustAsk) {
      const ahead = this.main?.pending || !wants.length ? [] : this.ahead().wants;
      this.ask({ wants, ahead, ...(errand && file.errand()) });
    } else if (missing.length) this.later(Math.min(POLL_MS, ...missing.map(({ at }) => at - now)));
    // The request would delay the paint, so it waits for it.
    else this.timer = setTimeout(() => this.lookAhead(), Math.max(0, this.changedAt + 40 - now));
  };

  askToOpen() {
    this.report(["main", "view"]);
    if (this.sent.get(this.asked?.ticket)?.screen === this.link.screen()) return;
    this.ask({ link: this.link.text(), open: this.app.isNarrow ? "figure" : "both" });
  }

  lookAhead() {
    if (!this.isOpen || this.app.signal.aborted) return;
    const { wants, wait } = this.ahead();
    if (wants.length && wait <= 0) this.ask({ ahead: wants });
    else if (wait < Infinity) this.later(wait);
  }

  /** @param {number} ms */
  later(ms) {
    this.timer = setTimeout(this.resume, ms);
  }

  // For frames that may turn out otherwise a second time.
  askAgain() {
    const query = this.link.current();
    for (const feed of this.feeds) this.store.drop(`${feed.pane} ${feed.query(query)}`);
    this.resume();
  }

  /** @param {Partial<SessionRequest>} what */
  ask(what) {
    const [{ wants = [], ahead = [] }, ticket, screen] = [what, ++this.clock, this.link.screen()];
    const known = new Map(this.feeds.flatMap(({ shown }) => [...(shown?.chunks ?? [])]));
    this.sent.set(ticket, { screen, known });
    const [opens, real] = [Boolean(what.open), wants.length > 0];
    this.asked = {
      ticket,
      hasMain: opens || wants[0]?.pane === "main",
      real: opens || real,
      ahead,
    };
    this.mustAsk = false;
    const wanted = this.feeds.filter(({ pane }) => wants.some((want) => want.pane === pane));
    this.app.transport.send({
      ticket,
      link: screen,
      locale: navigator.language,
      site: this.link.address.url(""),
      known: [...known.keys()].join(""),
      file: this.app.file.held?.id,
      attachment: wanted.map(({ attachment }) => attachment?.()).find(Boolean),
      ...what,
    });
    // A request may be lost with the connection.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.asked = null;
      this.resume();
    }, RETRY_MS);
  }
}
