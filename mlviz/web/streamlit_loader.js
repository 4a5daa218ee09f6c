// Streamlit resends this file with every message, so the real code is fetched, once. The paths
// change with the files, and the server gives no way to validate them, so the cache is trusted.

/** @param {Component} component */
export default async function (component) {
  /** @param {RequestCache} cache */
  const plotly = (cache) => fetch("$PLOTLY", { cache }).catch(() => new Response());
  window.mlvizPlotly ??= plotly("force-cache");
  /** @param {RequestCache} cache */
  const load = async (cache) =>
    import(URL.createObjectURL(await (await fetch("$BUNDLE", { cache })).blob()));
  window.mlviz ??= load("force-cache")
    .catch(() => load("reload"))
    .then((bundle) => bundle.default("transports/streamlit.js"));
  (await window.mlviz).deliver(component, plotly);
}
