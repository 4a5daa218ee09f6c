// The start of the bundle, which Python ends with a call of `boot`. It imports nothing.

/**
 * Installs the styles, and returns the function that hands each message to its module.
 * @param {{ modules: Record<string, string>, styles: string }} sources
 */
export function boot({ modules, styles }) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  /** @type {Record<string, string>} */
  const urls = {};
  /** @type {Record<string, Site & Setup>} */
  const setups = {};
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();

  /** @param {string} name @returns {string} */
  function urlOf(name) {
    const linked = () =>
      modules[name].replace(/from "\.\/(\w+)\.js"/g, (_, other) => `from "${urlOf(other)}"`);
    urls[name] ??= URL.createObjectURL(
      new Blob([linked(), `\n//# sourceURL=${name}.js`], { type: "text/javascript" }),
    );
    return urls[name];
  }

  /** @type {Record<string, { default: (component: Component<unknown>) => unknown }>} */
  const loaded = {};

  /** @param {Component<BufferSource>} component */
  async function deliver(component) {
    const inflated = new Blob([component.data])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"));
    const [first, setup, ...frames] = (await new Response(inflated).text()).split("\n");
    /** @type {Head} */
    const head = JSON.parse(first);
    if (setup) setups[head.key] = JSON.parse(setup);
    loaded[head.module] ??= await import(urlOf(head.module));
    return loaded[head.module].default({
      ...component,
      data: { ...head, ...setups[head.key], frames },
    });
  }

  // Messages are unpacked one after another, so that they keep their order.
  return (/** @type {Component<BufferSource>} */ component) => {
    const delivered = turn.then(() => deliver(component));
    turn = delivered.catch(() => {});
    return delivered;
  };
}
