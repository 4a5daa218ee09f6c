// Runs plotly.js, which the loader has begun to fetch. A failed load can be tried again.

import { element } from "./dom.js";

/** @type {Promise<boolean> | null} */
let loading = null;
let failed = false;

/** @param {string} url */
async function load(url) {
  try {
    const response = await (failed ? fetch(url, { cache: "reload" }) : window.mlvizPlotly);
    // A proxy may answer with a page of its own.
    if (response.ok && response.headers.get("content-type")?.includes("javascript")) {
      const src = URL.createObjectURL(await response.blob());
      await new Promise((done) =>
        document.head.append(element("script", { src, onload: done, onerror: done })),
      );
    }
  } catch {}
  failed = !window.Plotly;
  if (failed) loading = null;
  return !failed;
}

/** Whether it has loaded. @param {string} url */
export function loadPlotly(url) {
  loading ??= load(url);
  return loading;
}
