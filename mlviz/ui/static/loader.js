// Streamlit resends this file with every frame, so the real code is fetched, once.
export default async function (component) {
  const [head, setup, frame] = new TextDecoder().decode(component.data).split("\n");
  const data = JSON.parse(head);
  const setups = (window.mlvizSetups ??= {});
  if (setup) setups[data.key] = JSON.parse(setup);
  Object.assign(data, setups[data.key], { frame });
  const code = await import(new URL(`${data.scripts}${data.module}.js`, document.baseURI));
  return code.default({ ...component, data });
}
