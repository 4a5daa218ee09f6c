// Streamlit resends this file with every frame, so the real code is fetched, once.
export default async function (component) {
  const { scripts, module } = component.data;
  const code = await import(new URL(`${scripts}${module}.js`, document.baseURI));
  return code.default(component);
}
