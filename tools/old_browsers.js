// Checks the browser's code against the oldest browsers that we support, by MDN's tables.
//
// For scripts, it writes TypeScript's DOM types less whatever those browsers lack, so that tsc
// refuses it. Style sheets are checked here: a newer feature must stand inside @supports.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const OLDEST = { chrome: 100, chrome_android: 100, safari: 16.4, safari_ios: 16.4 };
/** A browser that ignores these loses nothing but polish. */
const HARMLESS = ["scrollbar-width", "text-wrap", "cursor", "outline", "resize", "user-select"];
const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

function isTooNew(feature) {
  if (!feature?.__compat) return false;
  return Object.entries(OLDEST).some(([browser, oldest]) =>
    [feature.__compat.support[browser]].flat().every((entry) => {
      const since = Number.parseFloat(String(entry.version_added).replace("≤", ""));
      return !(since <= oldest) || entry.prefix || entry.flags || entry.alternative_name;
    }),
  );
}

function writeDomTypes() {
  const source = readdirSync("node_modules/@typescript")
    .map((name) => `node_modules/@typescript/${name}/lib/lib.dom.d.ts`)
    .find(existsSync);
  // Each declaration follows a comment that ends with its page on MDN.
  const documented = /docs\/Web\/API\/(\w+)\/(\w+)\)\s*\*\/\n(.*;)\n/g;
  const types = readFileSync(source, "utf8")
    .replace(/^\/\/\/ <reference .*$/gm, "")
    .replace(documented, (whole, owner, member, declaration) =>
      isTooNew(tables.api[owner]?.[member] ?? tables.api[member])
        ? whole.replace(declaration, "")
        : whole,
    );
  writeFileSync("node_modules/old-dom.d.ts", types);
}

/** The entry for a function or a keyword, wherever the tables have filed it. */
function filed(name, table) {
  const below = Object.entries(table).filter(([key]) => key !== "__compat");
  return table[name] ?? below.map(([, each]) => filed(name, each)).find(Boolean);
}

function* featuresOf(css) {
  const { properties, selectors, types, "at-rules": rules } = tables.css;
  for (const [, name] of css.matchAll(/@([\w-]+)/g)) yield [`@${name}`, rules[name]];
  for (const [, name] of css.matchAll(/\S:([a-z][\w-]*)/g)) yield [`:${name}`, selectors[name]];
  for (const [, name, value] of css.matchAll(/[{;]\s*([\w-]+): ([^;}]+)/g)) {
    if (HARMLESS.includes(name)) continue;
    yield [name, properties[name]];
    for (const [word] of value.matchAll(/[a-z][\w-]*/g))
      yield [`${name}: ${word}`, properties[name]?.[word]];
    for (const [, call] of value.matchAll(/([\w-]+)\(/g)) yield [`${call}()`, filed(call, types)];
    if (/\d[dsl]v[hw]/.test(value)) yield [value, types.length.viewport_percentage_units_dynamic];
    if (/\dcq[hwib]/.test(value)) yield [value, types.length.container_query_length_units];
  }
}

writeDomTypes();
for (const file of process.argv.slice(2)) {
  const css = readFileSync(file, "utf8").replace(/^@supports[\s\S]*?^}|\/\*[\s\S]*?\*\//gm, "");
  for (const [name, feature] of featuresOf(css)) {
    if (!isTooNew(feature)) continue;
    console.error(`${file}: ${name} is too new for Safari 16.4 or Chrome 100. Use @supports.`);
    process.exitCode = 1;
  }
}
