// Small notes in the browser's storage, which can be full, or forbidden inside a frame.

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
export function storedNotes(storage, name) {
  /** What could not be stored, and so lasts only as long as this page. @type {Record<string, any>} */
  let unstored = {};
  /** @returns {Record<string, any>} */
  function read() {
    try {
      return { ...JSON.parse(window[storage].getItem(name)), ...unstored };
    } catch {
      return unstored;
    }
  }
  /** @param {string} key @param {unknown} value */
  function write(key, value) {
    unstored = { ...unstored, [key]: value };
    try {
      window[storage].setItem(name, JSON.stringify(read()));
      unstored = {};
    } catch {}
  }
  /** Calls back when another tab has written. @param {() => void} act @returns {() => void} stops it */
  function watch(act) {
    const listener = (/** @type {StorageEvent} */ event) => event.key === name && act();
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  }
  return { read, write, watch, isSafe: () => !Object.keys(unstored).length };
}

/** Lesson -> true once its challenge is met, or "started". */
export const lessonProgress = storedNotes("localStorage", "mlviz lessons");
