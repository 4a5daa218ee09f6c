// The start of the bundle, which Python ends with a call of `boot`. It imports nothing.

/**
 * Installs the styles, and returns a function that imports a module by its path.
 * @param {{ modules: Record<string, string>, styles: string }} sources
 */
export function boot({ modules, styles }) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  /** @type {Record<string, string>} */
  const urls = {};

  /** @param {string} path @returns {string} */
  function urlOf(path) {
    /** @param {string} _ @param {string} other */
    const imported = (_, other) =>
      `from "${urlOf(new URL(other, `file:///${path}`).pathname.slice(1))}"`;
    const linked = () => modules[path].replace(/from "(\.[\w./]+)"/g, imported);
    urls[path] ??= URL.createObjectURL(
      new Blob([linked(), `\n//# sourceURL=${path}`], { type: "text/javascript" }),
    );
    return urls[path];
  }
  return (/** @type {string} */ path) => import(urlOf(path));
}
