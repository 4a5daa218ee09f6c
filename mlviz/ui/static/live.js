// Keeps one part of the page showing the frame for the current link. One request is in flight at
// a time and only the newest link is asked for; frames already seen are painted from memory.

import * as link from "./link.js";
import { plotlyMissing } from "./plot.js";

const MOST_CHARACTERS = 8e6;
const POLL_MS = 200;
const RETRY_MS = 10000;
let turn = Promise.resolve();

export class Live {
  // paint(text, current): `current` is false for an answer that a newer change has overtaken.
  constructor(root, paint) {
    Object.assign(this, { root, paint, frames: new Map(), clock: 0, paintedAt: 0, asked: null });
    this.unsubscribe = link.subscribe((owner, unmoved) => {
      if (!this.here()) return;
      this.following = owner === this;
      this.refresh(this.following || unmoved);
    });
  }

  // Between two pages, the URL belongs to one and the parts to the other.
  here = () => this.root.isConnected && this.place && link.isAt(this.place);

  receive({ data, setTriggerValue }) {
    this.send = setTriggerValue;
    this.place = data.place;
    if (!this.here()) return;
    if (data.epoch !== this.epoch) this.frames.clear();
    this.epoch = data.epoch;
    const query = link.canonical(data.query);
    const fresh = data.frame !== this.received || data.ticket !== this.answered;
    Object.assign(this, { received: data.frame, answered: data.ticket });
    if (data.frame.startsWith('{"pending"')) return this.wait(data, query, fresh);
    if (this.waitedFor === query && data.ticket !== null) link.rerun(); // the tabs can be drawn now
    this.waitedFor = null;
    this.frames.delete(query);
    this.frames.set(query, data.frame);
    let held = [...this.frames.values()].reduce((sum, frame) => sum + frame.length, 0);
    for (const [oldest, frame] of this.frames) {
      if (held <= MOST_CHARACTERS || oldest === query) break;
      held -= frame.length;
      this.frames.delete(oldest);
    }
    if (data.ticket === this.asked || (fresh && data.ticket === null)) this.asked = null;
    const overtaken = data.ticket !== null && data.ticket < this.paintedAt;
    if (fresh && !overtaken && !this.frames.has(link.current())) this.paint(data.frame, false);
    this.refresh(this.following || !link.isDraft());
  }

  // A worker is busy. Asking again both fetches the news and tells it that someone still waits.
  wait(data, query, fresh) {
    if (!fresh) return;
    this.asked = null;
    this.waitedFor = query;
    if (!this.frames.has(link.current())) this.paint(data.frame, query === link.current());
    this.refresh(false);
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.refresh(!link.isDraft()), POLL_MS);
  }

  refresh(mayAsk) {
    if (!this.here()) return;
    const frame = this.frames.get(link.current());
    this.root.setAttribute("aria-busy", frame === undefined);
    if (frame !== undefined) {
      this.paintedAt = ++this.clock;
      this.paint(frame, true);
    }
    // Without plotly.js the server draws the figure, so it must hear of every change.
    const unheard = plotlyMissing() && this.lastAsked !== link.current();
    if ((frame === undefined || unheard) && mayAsk && this.asked === null) this.ask();
  }

  ask() {
    this.asked = ++this.clock;
    this.lastAsked = link.current();
    const request = { ticket: this.asked, query: this.lastAsked, plotlyMissing: plotlyMissing() };
    // Streamlit batches what is sent in one task, and would rerun only the first sender.
    turn = turn.then(() => {
      this.send("request", request);
      return new Promise((done) => setTimeout(done));
    });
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
