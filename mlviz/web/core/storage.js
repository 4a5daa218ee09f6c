// Small notes in the host's storage, which can be full, or forbidden inside a frame.

/** @param {"localStorage" | "sessionStorage"} name @returns {Shelf} */
const ofBrowser = (name) => ({
  getItem: (key) => window[name].getItem(key),
  setItem: (key, text) => window[name].setItem(key, text),
});
/** @type {Shelves} */
export const browserShelves = {
  session: ofBrowser("sessionStorage"),
  local: ofBrowser("localStorage"),
};

/** @returns {Shelf} */
function inMemory() {
  const texts = new Map();
  return { getItem: (key) => texts.get(key) ?? null, setItem: (key, text) => texts.set(key, text) };
}

export class Notes {
  /** What could not be stored, and so lasts only as long as this page. @type {Record<string, any>} */
  unstored = {};

  /** @param {Shelf} shelf @param {string} name */
  constructor(shelf, name) {
    this.shelf = shelf;
    this.name = name;
  }

  /** @returns {Record<string, any>} */
  read() {
    try {
      return { ...JSON.parse(this.shelf.getItem(this.name)), ...this.unstored };
    } catch {
      return this.unstored;
    }
  }

  /** @param {string} key @param {unknown} value */
  write(key, value) {
    this.unstored = { ...this.unstored, [key]: value };
    try {
      this.shelf.setItem(this.name, JSON.stringify(this.read()));
      this.unstored = {};
    } catch {}
  }

  isSafe = () => !Object.keys(this.unstored).length;

  /** Calls back when another tab has written. @param {() => void} act @param {AbortSignal} signal */
  watch(act, signal) {
    addEventListener("storage", ({ key }) => key === this.name && act(), { signal });
  }
}

/** All that the stage keeps. @param {Shelves} [shelves] */
export const notesOn = ({ session, local } = { session: inMemory(), local: inMemory() }) => ({
  /** Lesson -> true once its challenge is met, or "started". */
  lessons: new Notes(local, "mlviz lessons"),
  homework: new Notes(local, "mlviz homework"),
  student: new Notes(local, "mlviz student"),
  projects: new Notes(local, "mlviz projects"),
  /** Page -> its last query. */
  pages: new Notes(session, "mlviz pages"),
  /** Page -> the query with which the work on a file goes on there. */
  carried: new Notes(session, "mlviz project"),
  /** Page -> its columns in full, which its link may leave to their defaults. */
  columns: new Notes(session, "mlviz columns"),
  /** The ID and the digest of the visitor's file, and never its contents. */
  file: new Notes(session, "mlviz file"),
  drawings: new Notes(session, "mlviz drawings"),
  teacher: new Notes(session, "mlviz desk"),
});
