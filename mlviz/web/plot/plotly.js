// Runs plotly.js, once for all the stages on a page. A failed load can be tried again.

import { element } from "../core/dom.js";

/** @type {Promise<boolean> | null} */
let loading = null;
let failed = false;

/** @param {Transport} transport */
async function load(transport) {
  try {
    const response = await transport.plotly(failed);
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

/** Whether it has loaded. @param {Transport} transport */
export function loadPlotly(transport) {
  loading ??= load(transport);
  return loading;
}
