// Files that Python makes. One is asked for like a frame, and arrives inside the answer.

import { fromBase64, toBase64 } from "./bytes.js";
import { element } from "./dom.js";

/** @param {string} href @param {string} name */
export const offer = (href, name) => element("a", { href, download: name }).click();

/** @param {DownloadSpec} file */
async function save({ name, mime, content }) {
  const stream = new Blob([fromBase64(content)]).stream();
  const inflated = new Response(stream.pipeThrough(new DecompressionStream("deflate")));
  const href = URL.createObjectURL(new Blob([await inflated.blob()], { type: mime }));
  offer(href, name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Downloads {
  /** The files that are still to come. @type {{ query: string, content?: string }[]} */
  wanted = [];
  attached = 0;

  /** @param {App} app @param {(answer: DownloadFrame) => void} tell */
  constructor(app, tell) {
    this.app = app;
    this.tell = tell;
    /** @type {import("./live.js").Feed} */
    this.feed = {
      pane: "download",
      once: true,
      query: () => this.wanted[0]?.query ?? null,
      attachment: () => this.wanted[0]?.content,
      paint: (text, current) => current && this.receive(JSON.parse(text)),
    };
  }

  /** @param {string} kind @param {Blob} [attachment] what the file is made from */
  async start(kind, attachment) {
    const { link, live } = this.app;
    // Each attachment has a query of its own, since answers are matched by that.
    const asked = `${link.current()}&download=${kind}${attachment ? `.${++this.attached}` : ""}`;
    const query = link.canonical(asked);
    const content = attachment && toBase64(new Uint8Array(await attachment.arrayBuffer()));
    if (!this.wanted.some((each) => each.query === query)) this.wanted.push({ query, content });
    live.resume();
  }

  /** @param {DownloadFrame} frame */
  receive(frame) {
    if (frame.status !== "pending") this.wanted.shift();
    if (frame.download) save(frame.download);
    this.tell(frame);
  }
}
