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

/** What Python has last sent to one part of the page. */
interface Message extends Head, Site, Setup {
  /** For each of the answers, the chunks of a `Frame`, parted by tabs. */
  frames: string[];
  /** Asks Python to run this part again. */
  request(value: object): void;
}

interface Part {
  root: HTMLElement;
  update(message: Message): void;
  destroy?(): void;
}

/** What Streamlit hands to a component. */
interface Component<Data> {
  data: Data;
  parentElement: HTMLElement;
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
  mlviz?: Promise<{ default(component: Component<BufferSource>): unknown }>;
}
