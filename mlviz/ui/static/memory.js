// Small notes in the browser's storage, which can be forbidden inside a frame.

export function notebook(storage, name) {
  let fallback = {};
  function read() {
    try {
      return JSON.parse(window[storage].getItem(name)) ?? fallback;
    } catch {
      return fallback;
    }
  }
  function write(key, value) {
    fallback = { ...read(), [key]: value };
    try {
      window[storage].setItem(name, JSON.stringify(fallback));
    } catch {}
  }
  return { read, write };
}

export const finishedLessons = notebook("localStorage", "mlviz lessons");
