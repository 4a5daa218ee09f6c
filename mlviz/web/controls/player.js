// Plays a replay's steps in the browser. Nothing here asks the server for anything.

import { element, setText, showList } from "../core/dom.js";

const SPEEDS = [0.5, 1, 2, 4];
const FRAME_MS = 1100;

export class Player {
  at = 0;
  /** @type {number | undefined} */
  checksum;
  /** @type {ShotSpec[]} */
  shots = [];

  /** @param {Link} link @param {(figures: Figure[], shot: ShotSpec) => void} show */
  constructor(link, show) {
    this.link = link;
    this.show = show;
    /** @param {string} sign @param {() => void} onclick */
    const button = (sign, onclick) => element("button", { type: "button", onclick }, sign);
    this.back = button("‹", () => this.step(-1));
    this.toggle = button("", () => (this.timer ? this.pause() : this.play()));
    this.toggle.className = "primary";
    this.forward = button("›", () => this.step(1));
    [this.back.dataset.by, this.forward.dataset.by] = ["-1", "1"];
    this.scrub = element("input", { type: "range", name: "step", min: 0, step: 1 });
    this.scrub.oninput = () => this.step(this.scrub.valueAsNumber - this.at);
    this.speed = element(
      "select",
      {},
      SPEEDS.map((value) => element("option", { value, selected: value === 1 }, `${value}×`)),
    );
    this.count = element("span.caption");
    this.sentence = element("p.sentence", { "aria-live": "polite" });
    const bar = element(
      "div.bar",
      {},
      this.back,
      this.toggle,
      this.forward,
      this.scrub,
      this.count,
      this.speed,
    );
    this.remark = element("p.remark");
    this.earlier = element("div.earlier");
    this.root = element(
      "div.player",
      { hidden: true },
      this.remark,
      bar,
      this.sentence,
      this.earlier,
    );
  }

  /**
   * The arrow keys work from anywhere in the pane, except in a control that needs them itself.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || this.root.hidden || /** @type {Element} */ (event.target).matches("input, select"))
      return;
    event.preventDefault();
    event.stopPropagation();
    this.step(by);
  }

  /** Unless a step has been chosen, a drag shows the end of the run, which is what it moves. */
  get followsEnd() {
    return this.shots.length > 0 && (!this.at || this.at === this.shots.length - 1);
  }

  /** @param {ReplaySpec | undefined} replay @param {Words} words */
  load(replay, words) {
    this.root.hidden = !replay;
    const isNew = replay?.checksum !== this.checksum;
    if (isNew) this.pause();
    if (replay && isNew && this.link.wasDragged && this.followsEnd)
      this.link.noteStep(replay.shots.length);
    this.shots = replay?.shots ?? [];
    const asked = Math.floor(+this.link.params().get("replay_step")) || 1;
    this.at = Math.max(0, Math.min(asked, this.shots.length) - 1);
    this.pool = replay?.pool;
    this.checksum = replay?.checksum;
    this.words = words;
    if (!replay) return;
    setText(this.remark, replay.remark);
    this.back.ariaLabel = words.step_back;
    this.forward.ariaLabel = words.step_forward;
    this.scrub.ariaLabel = words.step;
    this.speed.ariaLabel = words.speed;
    this.scrub.max = String(this.shots.length - 1);
    this.draw();
  }

  draw() {
    const { sentence, figures } = this.shots[this.at];
    this.scrub.value = String(this.at);
    this.scrub.style.setProperty("--filled", String(this.at / (this.shots.length - 1 || 1)));
    setText(this.toggle, this.timer ? this.words.pause : this.words.play);
    setText(this.count, `${this.at + 1} / ${this.shots.length}`);
    setText(this.sentence, sentence);
    const earlier = this.shots.slice(0, this.at).map((shot) => shot.sentence);
    showList(this.earlier, "p", earlier.reverse());
    this.show(
      figures.map(({ data, layout }) => ({
        data: data.map((i) => this.pool[i]),
        layout: { ...this.pool[layout] },
      })),
      this.shots[this.at],
    );
  }

  /** @param {number} by */
  step(by) {
    this.pause();
    this.at = Math.min(Math.max(this.at + by, 0), this.shots.length - 1);
    this.link.noteStep(this.at + 1);
    this.draw();
  }

  play() {
    const advance = () => {
      this.at = (this.at + 1) % this.shots.length;
      this.timer =
        this.at < this.shots.length - 1 ? setTimeout(advance, FRAME_MS / +this.speed.value) : null;
      this.link.noteStep(this.at + 1);
      this.draw();
    };
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.words) setText(this.toggle, this.words.play);
  }
}
