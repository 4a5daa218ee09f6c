// Types that only the browser needs. Those of Python's messages are in schema.d.ts.

/** A part of a Plotly figure. */
type Options = Record<string, any>;
type Figure = { data: Options[]; layout: Options };
type Chart = HTMLDivElement & Partial<Figure> & {
  on?(name: string, act: (event: any) => void): void;
  calcdata?: Options[][];
  _fullLayout?: Options;
};
type Words = Record<string, string>;
type Pair = [number, number];
/** Link key -> its value, a list of values, or null for its default. */
type Changes = Record<string, string | string[] | null>;

/** Whatever a pane can draw. */
type PaneFrame = Partial<ViewFrame & StageContent>;

/** One message of a session. */
interface Reply extends Head {
  /** For each of the answers, the chunks of a frame, parted by tabs. */
  frames: string[];
}

/** Where a link, such as "classification?algo=knn", lives. */
interface Address {
  read(): string;
  /** Unless it `replaces` the last, it is a step that Back can undo. */
  write(link: string, replaces: boolean): void;
  /** Calls back when something else has changed it. */
  watch(act: () => void, signal: AbortSignal): void;
  /** The link in full, for another tab or another person. */
  url(link: string): string;
}

/** The way to a session. It may lose or drop a request, but keeps replies in order. */
interface Transport {
  send(request: SessionRequest): void;
  listen(receive: (reply: Reply) => void, reconnected: () => void): void;
  /** Fetches plotly.js; `again` after a failure. */
  plotly(again: boolean): Promise<Response>;
}

type Shelf = Pick<Storage, "getItem" | "setItem">;
/** One lasts as long as the tab, and the other from visit to visit. */
type Shelves = { session: Shelf; local: Shelf };

type App = import("./core/app.js").App;
type Link = import("./core/link.js").Link;

/** What stands under the header. */
interface Page {
  root: HTMLElement;
  /** For a new setup with the same key, as in another language. */
  update?(): void;
  /** The visitor's file has been replaced or forgotten. */
  clear?(): void;
  destroy?(): void;
}

/** What Streamlit hands to a component. */
interface Component {
  data: Uint8Array<ArrayBuffer>;
  setTriggerValue(name: string, value: unknown): void;
}

type Named<Name> = Name extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Name] : HTMLElement;
/** The element for a tag with classes, such as "button.primary". */
type Tagged<Tag> = Tag extends `${infer Name}.${string}` ? Named<Name> : Named<Tag>;
type Attributes = Record<string, string | number | boolean | null | ((event: any) => unknown)>;
type Child = Node | string | false | null;

declare const Plotly: Record<string, (...values: any[]) => Promise<any>>;
interface Window {
  Plotly?: typeof Plotly;
  mlvizPlotly?: Promise<Response>;
  mlviz?: Promise<typeof import("./transports/streamlit.js")>;
}
