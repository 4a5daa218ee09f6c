// The frames that the browser has. They arrive in named chunks, of which those on screen are left out.

const MOST_CHARACTERS = 16e6;
const NAME_LENGTH = 8;

/** @typedef {{ chunks: Map<string, string>, order: string[], size: number }} Stored */

/** @param {Stored} frame */
export const textOf = ({ chunks, order }) => order.map((name) => chunks.get(name)).join("");

/**
 * The frames of one message. One is null if it is empty, or needs a chunk that has been let go.
 * @param {string[]} lines
 * @param {Map<string, string>} known
 * @returns {(Stored | null)[]}
 */
export function assembled(lines, known) {
  const all = new Map(known);
  return lines.map((line) => {
    const order = line.split("\t").map((chunk) => {
      const name = chunk.slice(0, NAME_LENGTH);
      if (chunk.length > NAME_LENGTH) all.set(name, chunk.slice(NAME_LENGTH));
      return name;
    });
    if (!order.every((name) => all.has(name))) return null;
    return {
      chunks: new Map(order.map((name) => [name, all.get(name)])),
      order,
      size: line.length,
    };
  });
}

export class Store {
  /** Oldest first. @type {Map<string, Stored>} */
  frames = new Map();
  size = 0;

  /** @param {string} pane @param {string} query */
  get(pane, query) {
    return this.frames.get(`${pane} ${query}`);
  }

  /** @param {string} pane @param {string} query @param {Stored} frame */
  keep(pane, query, frame) {
    this.drop(`${pane} ${query}`);
    for (const name of this.frames.keys()) {
      if (this.size + frame.size <= MOST_CHARACTERS) break;
      this.drop(name);
    }
    this.frames.set(`${pane} ${query}`, frame);
    this.size += frame.size;
  }

  /** @param {string} name */
  drop(name) {
    this.size -= this.frames.get(name)?.size ?? 0;
    this.frames.delete(name);
  }
}
