// Small notes in the browser's storage, which can be forbidden inside a frame.

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
export function storedNotes(storage, name) {
  /** @type {Record<string, any>} */
  let fallback = {};
  /** @returns {Record<string, any>} */
  function read() {
    try {
      return JSON.parse(window[storage].getItem(name)) ?? fallback;
    } catch {
      return fallback;
    }
  }
  /** @param {string} key @param {unknown} value */
  function write(key, value) {
    fallback = { ...read(), [key]: value };
    try {
      window[storage].setItem(name, JSON.stringify(fallback));
    } catch {}
  }
  return { read, write };
}

/** Lesson -> true once its challenge is met, or "started". */
export const lessonProgress = storedNotes("localStorage", "mlviz lessons");
