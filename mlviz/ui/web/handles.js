// Points on the figure that set two sliders at once: drag one, or tap where the nearest should go.

import { element } from "./dom.js";
import * as link from "./link.js";

export class Handles {
  /** @type {HandleSpec[]} */
  handles = [];

  /** @param {import("./plot.js").Plot} plot @param {object} live */
  constructor(plot, live) {
    this.plot = plot;
    this.live = live;
    this.layer = element("div.handles");
    plot.cover(this.layer, () => this.position());
  }

  /** @param {HandleSpec[]} handles @param {ControlSpec[]} controls */
  show(handles, controls) {
    this.handles = handles;
    this.controls = controls;
    while (this.layer.children.length > handles.length) this.layer.lastChild.remove();
    while (this.layer.children.length < handles.length) {
      const index = this.layer.children.length;
      this.layer.append(element("span", { onpointerdown: (event) => this.grab(event, index) }));
    }
    this.position();
  }

  position() {
    const { xaxis, yaxis } = this.plot.chart.layout ?? {};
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
    link.change(Object.fromEntries(pairs), this.live);
  }

  /** @param {number[]} place */
  tap(place) {
    /** @param {HandleSpec} handle */
    const far = ({ x, y }) => Math.hypot(x - place[0], y - place[1]);
    this.move(this.handles.toSorted((a, b) => far(a) - far(b))[0], place);
    link.settleSoon();
  }

  /** @param {PointerEvent} start @param {number} index */
  grab(start, index) {
    const target = /** @type {HTMLElement} */ (start.target);
    target.setPointerCapture(start.pointerId);
    target.onpointermove = (event) => this.move(this.handles[index], this.plot.placeOf(event));
    target.onlostpointercapture = () => {
      target.onpointermove = null;
      link.settleSoon();
    };
  }
}
