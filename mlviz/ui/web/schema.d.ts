// Generated from mlviz/frames/schema.py by `python -m mlviz.frames.typescript`.

interface Pictures {
  side: number;
  levels: string;
}

interface UnitSpec {
  name: string;
  label: string;
  number: string;
  query: string;
  chosen: boolean;
  silenced: boolean;
}

interface LayerSpec {
  title: string;
  units: Array<UnitSpec>;
  more: string;
  fewer_query: string;
  more_query: string;
}

interface Snapshot {
  epoch: number;
  units: Pictures;
  edges: Array<Array<number>>;
  losses: Array<number>;
  scores?: Pictures;
  answers?: Array<number>;
  large?: Pictures;
}

interface NetworkSpec {
  layers: Array<LayerSpec>;
  snapshots: Array<Snapshot>;
  points: Array<[number, number, number, boolean]>;
  window: Array<number>;
  star?: [number, number];
  colours: Array<string>;
  curves: Array<string>;
  outputTitle: string;
  largeTitle: string;
  backwards: boolean;
}

interface Sketch {
  points: Array<[number, number, string]>;
  paths: Array<[string, string]>;
}

interface ControlSpec {
  kind: "slider" | "number" | "text" | "flag" | "list" | "buttons" | "toggles" | "tiles" | "picker" | "columns";
  key: string;
  label: string;
  help: string;
  value: string;
  symbol?: string;
  entry?: string;
  section?: "data" | "more_data" | "algorithm" | "more_algorithm" | "scoring" | "more_scoring" | "axes";
  clears?: Array<string>;
  options?: Array<[string, string]>;
  headings?: Array<string>;
  slider?: SliderSpec;
  columns?: ColumnsSpec;
  limits?: Limits;
}

interface SliderSpec {
  number: number | null;
  low: number;
  high: number;
  step: number;
  log: boolean;
  whole: boolean;
  unlimited: boolean;
  nothing: string;
}

interface Limits {
  low: number;
  high: number;
  whole: boolean;
  words: Array<string>;
  refusal: string;
}

interface ColumnsSpec {
  chosen: Array<string>;
  all: boolean;
  fewer: Array<string>;
  least: number;
  add: string;
}

interface CardSpec {
  label: string;
  value: string;
  note: string;
  test: boolean;
}

interface RunSpec {
  link: string;
  label: string;
  score: string;
  leaderboard: string | null;
  most: number;
}

interface TableSpec {
  columns: Array<string>;
  rows: Array<Array<string | number | null>>;
  links: Array<string>;
  picks: Array<string>;
  chosen: number | null;
  bars: Record<string, Array<number>>;
  sort: string | null;
  numeric: Array<boolean>;
  saves: boolean;
}

interface WallSpec {
  columns: Array<string>;
  rows: Array<string>;
  cells: Array<[string, string]>;
}

interface LitSpec {
  points: Array<Array<number> | null>;
  marks: Array<Record<string, any>>;
}

interface ViewLink {
  name: string;
  group: "data" | "scores" | "inside" | "steps" | "tune" | "export";
  label: string;
  needsFit: boolean;
  scoreless: boolean;
  under: boolean;
}

interface DownloadSpec {
  name: string;
  url: string;
}

interface HandleSpec {
  xKey: string | null;
  yKey: string | null;
  x: number;
  y: number;
}

interface DrawingSpec {
  most: number;
  classes: boolean;
  colours: Array<string>;
  traceable: boolean;
  swapped: boolean;
  possible: boolean;
}

interface PooledFigure {
  data: Array<number>;
  layout: number;
}

interface ShotSpec {
  sentence: string;
  figures: Array<PooledFigure>;
  cards: Array<CardSpec>;
}

interface ReplaySpec {
  shots: Array<ShotSpec>;
  pool: Array<Record<string, any>>;
  checksum: number;
  remark: string;
}

interface LessonWords {
  task: string;
  choices: Record<string, string>;
}

interface AnswerSpec {
  sample: number;
  settings: string;
  question: string;
}

interface LessonSpec {
  part: "predict" | "explore" | "challenge";
  words: LessonWords;
  unfilled: LessonWords;
  guess: string | null;
  workbench: string;
  changed: Array<string>;
  homework?: AnswerSpec;
}

interface WelcomeSpec {
  count: string;
  title: string;
  text: string;
  back: string;
  onward: string;
  query: string;
  course: string;
}

interface VerdictSpec {
  met: boolean;
  remark: string;
  answer: string | null;
}

interface Frame {
  link?: string;
  pinQuery?: string;
  title?: string;
  controls?: Array<ControlSpec>;
  rejected?: Record<string, string>;
  about?: string;
  tip?: string;
  seed?: number | null;
  live?: boolean;
  drawing?: DrawingSpec | null;
  axes?: string;
  retry?: boolean;
  unread?: boolean;
  lesson?: LessonSpec;
  welcome?: WelcomeSpec;
  views?: Array<ViewLink>;
  opensOn?: string;
  viewsFirst?: boolean;
  view?: string;
  offers?: Array<LessonLink>;
  fitQuery?: string;
  scope?: string;
  question?: ControlSpec;
  carry?: Record<string, string>;
  onward?: Array<[string, string]>;
  figures?: Array<Record<string, any>>;
  caption?: string;
  lines?: Array<string>;
  tables?: Array<TableSpec>;
  clickKey?: string | null;
  placeKey?: string | null;
  places?: Array<number>;
  placeClears?: Array<string>;
  opens?: string | null;
  wall?: WallSpec | null;
  lit?: LitSpec;
  handles?: Array<HandleSpec>;
  passages?: Array<[string, string]>;
  formulas?: Array<string>;
  code?: string;
  downloads?: Array<[string, string]>;
  download?: DownloadSpec;
  actions?: Array<[string, string, string]>;
  run?: RunSpec;
  network?: NetworkSpec;
  takesFile?: number;
  replay?: ReplaySpec;
  cards?: Array<CardSpec>;
  notices?: Array<string>;
  verdict?: VerdictSpec;
  status: "ready" | "pending" | "failed";
  message: string;
  progress?: number;
}

interface LinkKeys {
  file: Array<string>;
  project: Array<string>;
  judging: Array<string>;
  exercise: Array<string>;
  screen: Array<string>;
  pane: Array<string>;
  ofOneView: Array<string>;
  carried: Array<string>;
  lasting: Array<string>;
  keptOnReset: Array<string>;
  page: Array<string>;
}

interface LessonLink {
  name: string;
  number: number | null;
  title: string;
  topic: string;
  address: string;
  asks: boolean;
}

interface Chapter {
  title: string;
  lessons: Array<LessonLink>;
}

interface HomeworkSpec {
  name: string;
  student: string;
  address: string;
  lessons: Array<LessonLink>;
}

interface HandInLimits {
  name: number;
  file: number;
  files: number;
}

interface LessonPlace {
  this: LessonLink;
  next: LessonLink | null;
  total: number;
}

interface PageLink {
  page: string;
  name: string;
  pitch: string;
  points: Array<[number, number, string]>;
}

interface QrCode {
  link: string;
  picture: string | null;
}

interface Setup {
  words?: Record<string, string>;
  dark?: Record<string, string>;
  epoch?: number | null;
  tiles?: Record<string, Array<[number, number, string]>>;
  welcome?: boolean;
  intro?: Array<string>;
  chapters?: Array<Chapter>;
  pictures?: Record<string, Sketch>;
  homework?: HomeworkSpec;
  limits?: HandInLimits;
  lesson?: LessonPlace;
  problems?: Array<string>;
  pageLinks?: Array<PageLink>;
  menu?: Array<[string, string]>;
  pins?: boolean;
  lang?: string;
  file?: string;
  code?: QrCode | null;
}

interface Site {
  plotly: string;
  page: string;
  pages: Array<string>;
  keys: LinkKeys;
}

interface Wanted {
  pane: string;
  query: string;
}

interface FrameRequest {
  ticket: number;
  wants: Array<Wanted>;
  ahead: Array<Wanted>;
  known: string;
  attachment?: string;
}

interface Answered {
  pane: string;
  query: string;
  status: "ready" | "pending" | "failed" | null;
  seconds?: number;
}

interface Head {
  key: string;
  module: string;
  answers?: Array<Answered>;
  ticket?: number | null;
  pause?: number;
}
