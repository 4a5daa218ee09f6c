// Paints a network's small pictures, its edges and its output, anywhere between two snapshots.

/** @typedef {{ from: Snapshot, to: Snapshot, share: number }} Moment */
/** @typedef {{ positive: string, negative: string, ink: string, paper: string }} Inks */

/** @type {WeakMap<Pictures, Uint8Array>} */
const decoded = new WeakMap();

/** @param {Pictures} pictures */
function levels(pictures) {
  if (!decoded.has(pictures))
    decoded.set(
      pictures,
      Uint8Array.from(atob(pictures.levels), (letter) => letter.charCodeAt(0)),
    );
  return decoded.get(pictures);
}

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
/** @param {number} a @param {number} b @param {number} share */
export const mix = (a, b, share) => a + (b - a) * share;

/**
 * One of the pictures at another size, from -1 to 1, times a weight, added to `sum`.
 * @param {Float32Array} sum @param {Pictures} pictures @param {number} index @param {number} weight
 */
function addResized(sum, pictures, index, weight) {
  const [bytes, { side }, size] = [levels(pictures), pictures, Math.sqrt(sum.length)];
  const [start, step] = [index * side * side, (side - 1) / (size - 1)];
  for (let y = 0; weight && y < size; y++) {
    const row = Math.min(Math.floor(y * step), side - 2);
    for (let x = 0; x < size; x++) {
      const column = Math.min(Math.floor(x * step), side - 2);
      const [at, across] = [start + row * side + column, x * step - column];
      const above = mix(bytes[at], bytes[at + 1], across);
      const below = mix(bytes[at + side], bytes[at + side + 1], across);
      sum[y * size + x] += weight * (mix(above, below, y * step - row) / 127 - 1);
    }
  }
}

/** @param {Moment} moment @param {"units" | "scores" | "large"} name @param {number} index @param {number} size */
function blended({ from, to, share }, name, index, size) {
  const sum = new Float32Array(size * size);
  addResized(sum, from[name], index, 1 - share);
  addResized(sum, to[name], index, share);
  return sum;
}

/** @param {HTMLCanvasElement} canvas @param {number} size @param {(pixels: Uint8ClampedArray) => void} fill */
function paint(canvas, size, fill) {
  if (canvas.width !== size || canvas.height !== size) canvas.width = canvas.height = size;
  const image = new ImageData(size, size);
  fill(image.data);
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** @param {HTMLCanvasElement} canvas @param {Moment} moment @param {"units" | "large"} name @param {number} index @param {Inks} inks */
export function paintUnit(canvas, moment, name, index, inks) {
  const size = Math.max(moment.from[name].side, moment.to[name].side);
  const [values, high, low] = [
    blended(moment, name, index, size),
    channels(inks.positive),
    channels(inks.negative),
  ];
  paint(canvas, size, (pixels) => {
    for (const [i, value] of values.entries()) {
      pixels.set(value > 0 ? high : low, 4 * i);
      pixels[4 * i + 3] = 190 * Math.abs(value);
    }
  });
}

/** The leading class at each place, and a line where it changes. @param {HTMLCanvasElement} canvas @param {Moment} moment @param {string[]} colours @param {Inks} inks */
export function paintRegions(canvas, moment, colours, inks) {
  const size = colours.length > 4 ? 160 : 240;
  const scores = colours.map((_, k) => moment.to.scores && blended(moment, "scores", k, size));
  const [tints, ink, leaders] = [
    colours.map(channels),
    channels(inks.ink),
    new Uint8Array(size * size),
  ];
  paint(canvas, size, (pixels) => {
    for (let i = 0; scores[0] && i < size * size; i++) {
      let [best, second] = [-2, -2];
      for (let k = 0; k < scores.length; k++) {
        second = Math.max(second, Math.min(best, scores[k][i]));
        if (scores[k][i] > best) [best, leaders[i]] = [scores[k][i], k];
      }
      const edge =
        (i % size && leaders[i - 1] !== leaders[i]) ||
        (i >= size && leaders[i - size] !== leaders[i]);
      pixels.set(edge ? ink : tints[leaders[i]], 4 * i);
      pixels[4 * i + 3] = edge ? 255 : 10 + 85 * Math.tanh(2.5 * (best - second));
    }
  });
}

/** A clear canvas with a pixel for each of the screen's, to draw on in CSS pixels. @param {HTMLCanvasElement} canvas */
export function penFor(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

/** Corners and turn of each class's shape, in the order of the palette's first ones. */
const SHAPES = [
  [16, 0],
  [3, 0],
  [4, 0.5],
  [4, 0],
  [3, 0.5],
  [5, 0],
  [6, 0.5],
  [5, 0.5],
  [6, 0],
  [7, 0],
];

/** @param {HTMLCanvasElement} canvas @param {NetworkSpec} network @param {number[] | undefined} answers @param {Inks} inks */
export function paintPoints(canvas, { points, colours, star }, answers, inks) {
  const { pen, width, height } = penFor(canvas);
  const radius = Math.max(1.8, width / 85);
  for (const [i, [x, y, truth, heldOut]] of points.entries()) {
    const k = answers?.[i] ?? truth;
    const [corners, turn] = SHAPES[k % SHAPES.length];
    pen.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const [angle, reach] = [
        (2 * Math.PI * (corner + turn)) / corners,
        radius * (1 + 1 / corners),
      ];
      pen.lineTo(x * width + reach * Math.sin(angle), y * height - reach * Math.cos(angle));
    }
    pen.closePath();
    Object.assign(pen, {
      fillStyle: heldOut ? inks.paper : colours[k],
      strokeStyle: colours[k],
      lineWidth: 0.9,
    });
    pen.fill();
    if (heldOut) pen.stroke();
  }
  Object.assign(pen, {
    fillStyle: inks.ink,
    font: "18px sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  if (star) pen.fillText("★", star[0] * width, star[1] * height);
}

/** @param {HTMLCanvasElement} canvas @param {Moment} moment @param {DOMRect[][]} boxes of each layer's units @param {Inks} inks */
export function paintEdges(canvas, { from, to, share }, boxes, inks) {
  const [{ pen }, origin] = [penFor(canvas), canvas.getBoundingClientRect()];
  pen.translate(-origin.left, -origin.top);
  for (const [layer, weights] of to.edges.entries()) {
    const [sources, targets] = [boxes[layer], boxes[layer + 1]];
    const widest = Math.min(6, 1.5 + 30 / Math.sqrt(weights.length));
    for (const [i, last] of weights.entries()) {
      const weight = mix(from.edges[layer][i], last, share);
      if (!weight) continue;
      const [a, b] = [sources[Math.floor(i / targets.length)], targets[i % targets.length]];
      const [start, end, middle] = [
        a.top + a.height / 2,
        b.top + b.height / 2,
        (a.right + b.left) / 2,
      ];
      pen.strokeStyle = weight > 0 ? inks.positive : inks.negative;
      pen.lineWidth = 0.4 + widest * Math.abs(weight);
      pen.globalAlpha = 0.15 + 0.6 * Math.sqrt(Math.abs(weight));
      pen.beginPath();
      pen.moveTo(a.right, start);
      pen.bezierCurveTo(middle, start, middle, end, b.left, end);
      pen.stroke();
    }
  }
}

/** Up to this place among the snapshots. @param {HTMLCanvasElement} canvas @param {Snapshot[]} snapshots @param {number} at @param {string[]} colours */
export function paintLosses(canvas, snapshots, at, colours) {
  const { pen, width, height } = penFor(canvas);
  const [last, top] = [
    snapshots.at(-1).epoch,
    Math.max(...snapshots.flatMap(({ losses }) => losses)),
  ];
  for (const [k, colour] of colours.slice(0, snapshots[0].losses.length).entries()) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2, lineJoin: "round" });
    pen.setLineDash(k ? [5, 3] : []);
    pen.beginPath();
    for (let i = 0; i < at + 1; i++) {
      const [a, b, share] = [snapshots[Math.max(0, i - 1)], snapshots[i], Math.min(1, at + 1 - i)];
      const loss = mix(a.losses[k], b.losses[k], share);
      pen.lineTo(
        (width * mix(a.epoch, b.epoch, share)) / last,
        2 + (height - 3) * (1 - loss / top),
      );
    }
    pen.stroke();
  }
}
