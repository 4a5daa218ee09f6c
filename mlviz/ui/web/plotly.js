// Loads plotly.js from our own server, once. A failed load can be tried again.

import { element } from "./dom.js";

/** @type {Promise<boolean> | null} */
let loading = null;

/** Whether it has loaded. @param {string} url */
export function loadPlotly(url) {
  loading ??= new Promise((resolve) => {
    // A proxy may answer with a page of its own, which loads and defines nothing.
    const settle = () => {
      if (!window.Plotly) {
        script.remove();
        loading = null;
      }
      resolve(Boolean(window.Plotly));
    };
    const script = element("script", { src: url, onload: settle, onerror: settle });
    document.head.append(script);
  });
  return loading;
}
