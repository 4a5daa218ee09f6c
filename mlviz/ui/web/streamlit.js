// Everything that depends on how Streamlit works inside. Check this file and streamlit.css when
// Streamlit is upgraded.

/** The lists of link keys, which come from Python with every part. */
export const keys = /** @type {LinkKeys} */ ({});

/** Streamlit reads the URL again when Back is pressed, so pretend that it was. */
export function rerun() {
  dispatchEvent(new PopStateEvent("popstate"));
}

const pushState = history.pushState.bind(history);

/** @param {string} url */
export const pushAddress = (url) => pushState({}, "", url);

// When a page's run starts after the visitor has left it, Streamlit pushes that page's path, which
// erases the entries ahead. It never has a page to go to by itself, since the menu is ours.
history.pushState = (state, title, url) => {
  const elsewhere = `${url}`.startsWith("/") && `${url}`.split("?")[0] !== location.pathname;
  if (!elsewhere) pushState(state, title, url);
};

/** Community Cloud copies the query of the app's frame into the address bar when told so. */
export function tellHost() {
  const message = { stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search };
  if (parent !== window) parent.postMessage(message, "*");
}

/** @param {() => void} act */
export function onReconnect(act) {
  const state = "data-test-connection-state";
  new MutationObserver(([{ target }]) => {
    if (/** @type {Element} */ (target).getAttribute(state) === "CONNECTED") setTimeout(act);
  }).observe(document.body, { subtree: true, attributeFilter: [state] });
}

// The theme is the visitor's system's, or the link's. Streamlit tells it only through its styles.
const app = document.querySelector("[data-testid=stApp]");
const followTheme = () =>
  document.documentElement.classList.toggle("dark", getComputedStyle(app).colorScheme === "dark");
new MutationObserver(followTheme).observe(app, { attributeFilter: ["class"] });
followTheme();

/** The element that scrolls, in place of the window. */
export const scroller = () => document.querySelector("[data-testid=stMain]");

/**
 * Keeps `--top` at the height of all that stands above an element, so that it can fill the rest.
 * @param {HTMLElement} root
 * @returns {() => void} stops it
 */
export function fillWindow(root) {
  const observer = new ResizeObserver(() => {
    const top = root.getBoundingClientRect().top + scroller().scrollTop;
    requestAnimationFrame(() => root.style.setProperty("--top", `${Math.ceil(top)}px`));
  });
  for (const box of [
    root,
    ...document.querySelectorAll(".st-key-header, [data-testid=stMainBlockContainer]"),
  ])
    observer.observe(box);
  return () => observer.disconnect();
}

/** Community Cloud shows the app in a frame whose path has an extra part. @param {string} href */
export const publicAddress = (href) => href.replace("/~/+/", "/");

let turn = Promise.resolve();

/** @param {Component<Head & Site & Setup & { frames: string[] }>} component @returns {Message} */
function messageOf({ data, setTriggerValue }) {
  /** @param {object} value */
  function request(value) {
    // Streamlit batches what is sent in one task, and would rerun only the first sender.
    turn = turn.then(() => {
      setTriggerValue("request", value);
      return new Promise((done) => setTimeout(done));
    });
  }
  return { ...data, request };
}

/** @type {Map<HTMLElement, Part & { key?: string }>} */
const parts = new Map();

/** @param {HTMLElement} parent */
function remove(parent) {
  const part = parts.get(parent);
  parts.delete(parent);
  part?.destroy?.();
  part?.root.remove();
}

// Streamlit cleans up after every call, shown or not, and before it takes a part off the page.
function removeDetached() {
  for (const parent of parts.keys()) if (!parent.isConnected) remove(parent);
}

/**
 * Streamlit calls a component again for each new message. `create` runs only the first time.
 * @param {(first: Message) => Part} create
 * @returns {(component: Parameters<typeof messageOf>[0]) => (() => void) | undefined}
 */
export function persistent(create) {
  return (component) => {
    const [parent, message] = [component.parentElement, messageOf(component)];
    removeDetached();
    if (!parent.isConnected) return undefined; // it left while its code was loading
    Object.assign(keys, message.keys);
    if (parts.get(parent)?.key !== message.key) {
      remove(parent);
      parts.set(parent, Object.assign(create(message), { key: message.key }));
      parent.append(parts.get(parent).root);
    }
    parts.get(parent).update(message);
    return () => setTimeout(removeDetached);
  };
}
