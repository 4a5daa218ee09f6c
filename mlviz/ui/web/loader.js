// Streamlit resends this file with every frame, so the real code is fetched, once.

/** @param {Component<BufferSource>} component */
export default async function (component) {
  const [head, setup, ...frames] = new TextDecoder().decode(component.data).split("\n");
  const data = JSON.parse(head);
  window.mlvizSetups ??= {};
  if (setup) window.mlvizSetups[data.key] = JSON.parse(setup);
  Object.assign(data, window.mlvizSetups[data.key], { frames });
  const code = await import(new URL(`${data.scripts}${data.module}.js`, document.baseURI).href);
  return code.default({ ...component, data });
}
