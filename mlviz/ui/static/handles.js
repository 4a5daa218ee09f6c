// Points on the figure that set two sliders at once: drag one, or tap where the nearest should go.

import { element } from "./dom.js";
import * as link from "./link.js";

export class Handles {
  handles = [];

  constructor(plot, live) {
    Object.assign(this, { plot, live });
    this.layer = element("div.handles");
    plot.cover(this.layer, () => this.position());
  }

  show(handles, controls) {
    Object.assign(this, { handles, controls });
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
    const share = (value, [low, high]) => (value - low) / (high - low);
    this.handles.forEach(({ x, y }, i) => {
      const [left, bottom] = [share(x, xaxis.range), share(y, yaxis.range)];
      this.layer.children[i].hidden = Math.min(left, bottom) < -0.01 || Math.max(left, bottom) > 1.01;
      Object.assign(this.layer.children[i].style, { left: `${100 * left}%`, bottom: `${100 * bottom}%` });
    });
  }

  move({ x_key, y_key }, place) {
    const pairs = [x_key, y_key].flatMap((key, i) => {
      if (!key) return [];
      const { low, high, step } = this.controls.find((control) => control.key === key);
      return [[key, String(+Math.min(high, Math.max(low, Math.round(place[i] / step) * step)).toFixed(6))]];
    });
    link.change(Object.fromEntries(pairs), this.live);
  }

  tap(place) {
    const far = ({ x, y }) => Math.hypot(x - place[0], y - place[1]);
    this.move(this.handles.toSorted((a, b) => far(a) - far(b))[0], place);
    link.settleSoon();
  }

  grab({ target, pointerId }, index) {
    target.setPointerCapture(pointerId);
    target.onpointermove = (event) => this.move(this.handles[index], this.plot.placeOf(event));
    target.onlostpointercapture = () => {
      target.onpointermove = null;
      link.settleSoon();
    };
  }
}
