// Points on a figure that set one or two sliders: drag one, or tap where the nearest should go.

import { element } from "../core/dom.js";
import { visible } from "../core/exercise.js";

export class Handles {
  /** @type {HandleSpec[]} */
  handles = [];
  layer = element("div.handles");

  /** @param {App} app @param {() => import("./plot.js").Plot | undefined} plotNow */
  constructor({ link, live }, plotNow) {
    this.link = link;
    this.plotNow = plotNow;
    this.live = live;
  }

  /** @param {PanelContent} frame */
  show(frame) {
    /** @param {string | null} key */
    const unlocked = (key) => (key && visible(this.link, { key }) ? key : null);
    const handles = (frame.handles ?? [])
      .map((handle) => ({ ...handle, xKey: unlocked(handle.xKey), yKey: unlocked(handle.yKey) }))
      .filter(({ xKey, yKey }) => xKey || yKey);
    this.handles = handles;
    this.controls = frame.controls;
    if (handles.length && this.plot !== this.plotNow()) {
      this.plot = this.plotNow();
      this.plot.cover(this.layer, () => this.position());
    }
    while (this.layer.children.length > handles.length) this.layer.lastChild.remove();
    while (this.layer.children.length < handles.length) {
      const index = this.layer.children.length;
      this.layer.append(element("span", { onpointerdown: (event) => this.grab(event, index) }));
    }
    this.position();
  }

  position() {
    const { xaxis, yaxis } = this.plot?.chart.layout ?? {};
    if (!xaxis?.range) return;
    /** @param {number} value @param {number[]} range */
    const share = (value, [low, high]) => (value - low) / (high - low);
    this.handles.forEach(({ x, y }, i) => {
      const [left, bottom] = [share(x, xaxis.range), share(y, yaxis.range)];
      const mark = /** @type {HTMLElement} */ (this.layer.children[i]);
      mark.hidden = Math.min(left, bottom) < -0.01 || Math.max(left, bottom) > 1.01;
      Object.assign(mark.style, { left: `${100 * left}%`, bottom: `${100 * bottom}%` });
    });
  }

  /** @param {HandleSpec} handle @param {number[]} place */
  move({ xKey, yKey }, place) {
    const pairs = [xKey, yKey].flatMap((key, i) => {
      if (!key) return [];
      const { low, high, step } = this.controls.find((control) => control.key === key).slider;
      return [
        [
          key,
          String(+Math.min(high, Math.max(low, Math.round(place[i] / step) * step)).toFixed(6)),
        ],
      ];
    });
    this.link.change(Object.fromEntries(pairs), this.live);
  }

  /** Whether there was a handle to move. @param {number[]} place */
  tap(place) {
    if (!this.handles.length) return false;
    /** @param {HandleSpec} handle */
    const far = ({ x, y }) => Math.hypot(x - place[0], y - place[1]);
    this.move(this.handles.slice().sort((a, b) => far(a) - far(b))[0], place);
    this.link.settleSoon();
    return true;
  }

  /** @param {PointerEvent} start @param {number} index */
  grab(start, index) {
    const target = /** @type {HTMLElement} */ (start.target);
    target.setPointerCapture(start.pointerId);
    // Its slider's other positions are then fetched ahead.
    const slider = target.closest(".pane")?.querySelector(`[name="${this.handles[index].xKey}"]`);
    slider?.dispatchEvent(new Event("pointerenter"));
    target.onpointermove = (event) => this.move(this.handles[index], this.plot.placeOf(event));
    target.onlostpointercapture = () => {
      target.onpointermove = null;
      this.link.settleSoon();
    };
  }
}
