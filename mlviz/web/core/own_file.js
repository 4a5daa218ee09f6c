// The visitor's file. The page and the session each keep a copy in memory, so either can give it to
// the other after a restart or a reload. Only its secret ID is stored.

import { fromBase64, toBase64 } from "./bytes.js";

/** Bytes in one part. Parts grow for as long as they get through quickly. */
const [SMALLEST, LARGEST, QUICK_MS] = [2 ** 17, 2 ** 21, 700];

/** @typedef {{ id: string, name?: string, bytes?: Uint8Array }} Copy */

export class OwnFile {
  /** The file in use. After a reload its bytes are missing at first. @type {Copy | null} */
  held = null;
  /** @type {(Copy & { at: number, sentAt?: number }) | null} */
  sending = null;
  /** @type {{ bytes: Uint8Array, at: number } | null} */
  recalling = null;
  /** The IDs that the session has still to erase. @type {string[]} */
  forgetting = [];
  /** Whether the session lacks the file in use. */
  isLost = false;
  /** Why the last file was not taken. */
  problem = "";
  partSize = SMALLEST;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { id, name } = app.notes.file.read();
    if (id) this.held = { id, name };
  }

  /** @param {string} name @param {Uint8Array} bytes */
  send(name, bytes) {
    const id = toBase64(crypto.getRandomValues(new Uint8Array(18)));
    this.sending = { id, name, bytes, at: 0 };
    this.changed("");
  }

  cancel() {
    if (this.sending.id === this.held?.id) this.use(null);
    this.forgetting.push(this.sending.id);
    this.sending = null;
    this.changed("");
  }

  forget() {
    this.forgetting.push(this.held.id);
    this.use(null);
    this.changed("");
  }

  /** @param {string} problem */
  changed(problem) {
    this.problem = problem;
    this.app.uploader.show();
    this.app.live.resume();
  }

  /** @param {Copy | null} copy */
  use(copy) {
    [this.held, this.recalling, this.isLost] = [copy, null, false];
    this.app.notes.file.write("id", copy?.id);
    this.app.notes.file.write("name", copy?.name);
    this.app.fileChanged();
  }

  get isBusy() {
    return Boolean(this.sending) || this.forgetting.length > 0;
  }

  get hasErrand() {
    return this.isBusy || Boolean(this.held && !this.held.bytes);
  }

  /** Whether the link's frames must wait until the session has the file again. */
  get blocks() {
    const query = this.app.link.params();
    return this.isLost && (query.get("data") === "file" || query.has("pin"));
  }

  /** The next thing to ask of the session. @returns {Partial<SessionRequest>} */
  errand() {
    if (this.forgetting.length) return { forget: this.forgetting[0] };
    if (!this.sending) return { recall: this.recalling?.at ?? 0 };
    const { id, name, bytes, at } = this.sending;
    this.sending.sentAt = performance.now();
    const content = toBase64(bytes.subarray(at, at + this.partSize));
    return { sending: { id, name, size: bytes.length, at, content } };
  }

  /** Takes in a reply's news, and says whether its frames are of the file in use. @param {Head} head */
  hear({ file, receipt, recalled, forgotten }) {
    this.forgetting = this.forgetting.filter((id) => id !== forgotten);
    if (receipt && receipt.id === this.sending?.id) this.acknowledged(receipt);
    if (recalled && recalled.id === this.held?.id && !this.held.bytes) this.recall(recalled);
    if (file?.id !== this.held?.id) return false;
    this.isLost = Boolean(file && !file.digest);
    if (this.isLost && this.held.bytes) this.sending ??= { ...this.held, at: 0 };
    else if (this.isLost && !this.sending) {
      this.use(null);
      this.problem = this.app.words.file_gone;
    }
    if (this.isLost || this.problem) this.app.uploader.show();
    return !this.blocks;
  }

  /** @param {Receipt} receipt */
  acknowledged({ id, received, digest, refusal }) {
    const { name, bytes, sentAt } = this.sending;
    const factor = performance.now() - sentAt < QUICK_MS ? 2 : 0.5;
    this.partSize = Math.max(SMALLEST, Math.min(LARGEST, this.partSize * factor));
    this.sending.at = received;
    if (digest || refusal) [this.sending, this.problem] = [null, refusal ?? ""];
    if (refusal && id === this.held?.id) this.use(null);
    if (digest && id !== this.held?.id) {
      this.use({ id, name, bytes });
      this.app.pages.noticeFile(digest);
    }
    this.app.uploader.show();
  }

  /** @param {FilePart} part */
  recall({ size, at, content }) {
    this.recalling ??= { bytes: new Uint8Array(size), at: 0 };
    if (at !== this.recalling.at) return;
    const bytes = fromBase64(content);
    this.recalling.bytes.set(bytes, at);
    this.recalling.at += bytes.length;
    if (this.recalling.at === size)
      [this.held.bytes, this.recalling] = [this.recalling.bytes, null];
  }
}
