// Keeps one part of the page showing the frame for the current link. One request is in flight at
// a time and only the newest link is asked for; frames already seen are painted from memory.

import * as link from "./link.js";

const MOST_CHARACTERS = 8e6;
const POLL_MS = 200;
const RETRY_MS = 10000;

export class Live {
  /** Query -> finished frame, oldest first. @type {Map<string, string>} */
  frames = new Map();
  /** Counts requests and paints, so that a late answer can be told. */
  clock = 0;
  paintedAt = 0;
  /** Changes with the visitor's file, which outdates the frames. @type {Setup["epoch"]} */
  epoch = null;
  /** The ticket of the request in flight. @type {number | null} */
  asked = null;
  /** @type {Message | null} */
  last = null;

  /**
   * @param {HTMLElement} root
   * @param {(frame: string, current: boolean) => void} paint `current` is false for an answer that
   *   a newer change has overtaken.
   */
  constructor(root, paint) {
    this.root = root;
    this.paint = paint;
    this.unsubscribe = link.subscribe((owner, unmoved) => {
      if (!this.here(this.last)) return;
      this.following = owner === this;
      this.refresh(this.following || unmoved);
    });
  }

  /** Between two pages, the URL belongs to one and the parts to the other. @param {Site} site */
  here(site) {
    return this.root.isConnected && Boolean(site) && link.isAt(site);
  }

  /** @param {Message} message */
  receive(message) {
    const { frame, ticket, epoch } = message;
    this.last = message;
    if (!this.here(message)) return;
    if (epoch !== this.epoch) this.frames.clear();
    this.epoch = epoch;
    const query = link.canonical(message.query);
    const fresh = frame !== this.received || ticket !== this.answered;
    this.received = frame;
    this.answered = ticket;
    if (message.status === "pending") {
      if (fresh) this.wait(frame, query);
      return;
    }
    if (this.waitedFor === query && ticket !== null) link.rerun(); // the tabs can be drawn now
    this.waitedFor = null;
    this.keep(query, frame);
    if (ticket === this.asked || (fresh && ticket === null)) this.asked = null;
    const overtaken = ticket !== null && ticket < this.paintedAt;
    if (fresh && !overtaken && !this.frames.has(link.current())) this.paint(frame, false);
    this.refresh(this.following || !link.isDraft());
  }

  /** @param {string} query @param {string} frame */
  keep(query, frame) {
    this.frames.delete(query);
    this.frames.set(query, frame);
    let held = [...this.frames.values()].reduce((sum, text) => sum + text.length, 0);
    for (const [oldest, text] of this.frames) {
      if (held <= MOST_CHARACTERS || oldest === query) break;
      held -= text.length;
      this.frames.delete(oldest);
    }
  }

  /**
   * Asking again both fetches the news and tells the worker that someone still waits.
   * @param {string} frame @param {string} query
   */
  wait(frame, query) {
    this.asked = null;
    this.waitedFor = query;
    if (!this.frames.has(link.current())) this.paint(frame, query === link.current());
    this.refresh(false);
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.refresh(!link.isDraft()), POLL_MS);
  }

  /** @param {boolean} mayAsk */
  refresh(mayAsk) {
    if (!this.here(this.last)) return;
    const frame = this.frames.get(link.current());
    this.root.setAttribute("aria-busy", String(frame === undefined));
    if (frame !== undefined) {
      this.paintedAt = ++this.clock;
      this.paint(frame, true);
    } else if (mayAsk && this.asked === null) this.ask();
  }

  // For a frame that may turn out otherwise a second time.
  askAgain() {
    this.frames.delete(link.current());
    this.received = null;
    this.refresh(true);
  }

  ask() {
    this.asked = ++this.clock;
    /** @type {FrameRequest} */
    const request = { ticket: this.asked, query: link.current() };
    this.last.request(request);
    clearTimeout(this.retry);
    this.retry = setTimeout(() => {
      if (this.asked === null) return;
      this.asked = null; // the request was lost with the connection
      this.refresh(true);
    }, RETRY_MS);
  }

  destroy() {
    clearTimeout(this.retry);
    this.unsubscribe();
  }
}
