// Streamlit resends this file with every message, so the real code is fetched, once. The paths
// change with the files, and the server gives no way to validate them, so the cache is trusted.

/** @param {Component<BufferSource>} component */
export default async function (component) {
  window.mlvizPlotly ??= fetch("$PLOTLY", { cache: "force-cache" }).catch(() => new Response());
  /** @param {RequestCache} cache */
  const load = async (cache) =>
    import(URL.createObjectURL(await (await fetch("$BUNDLE", { cache })).blob()));
  window.mlviz ??= load("force-cache").catch(() => load("reload"));
  return (await window.mlviz).default(component);
}
