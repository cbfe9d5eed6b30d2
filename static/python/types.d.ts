// What pages give to Python and get back. grader/runtime makes these; untrusted.js checks them.

export interface Frame {
  file: string;
  line: number;
  /** Empty at the top level. */
  function: string;
  code: string;
}

export interface PythonError {
  kind: string;
  message: string;
  line: number | null;
  frames: Frame[];
  explanation: string;
}

/** null is a gap. Text appears in bar charts, heatmaps, regions and groups. */
export type Datum = number | string | null;

export interface Series {
  kind: "line" | "scatter" | "bar" | "hist" | "heatmap" | "regions";
  label: string | null;
  /** A histogram's values are here, and its y is empty. */
  x: Datum[];
  y: Datum[];
  z?: Datum[][];
  groups?: Datum[];
  style?: "dashed" | "ring" | "cross";
  bins?: number;
}

export interface Chart {
  type: "chart";
  title: string | null;
  xlabel: string | null;
  ylabel: string | null;
  equal: boolean;
  xscale: "linear" | "log";
  xlim: [low: number, high: number] | null;
  ylim: [low: number, high: number] | null;
  series: Series[];
}

export type CellEvent =
  | { type: "text"; stream: "out" | "err"; text: string }
  | { type: "value"; text: string }
  | { type: "notice"; text: string }
  | { type: "error"; error: PythonError }
  | { type: "slider"; name: string; low: number; high: number; step: number; value: number }
  | { type: "image"; png: string; alt: string }
  | { type: "table"; columns: string[]; index: string[]; rows: string[][]; text: string }
  | Chart;

export interface Job {
  /** Data files, as name to address. They are there to open by name. */
  files?: Record<string, string>;
  /** Stops this job, whether it is running or still waiting its turn. */
  signal?: AbortSignal;
}

export interface Run extends Job {
  /** The file name in tracebacks. */
  name: string;
  source: string;
  /** Run in an empty namespace, in place of the one that the page's cells share. */
  fresh?: boolean;
  /** A case's call, to run after `source`, which is then loaded as the grader loads it. */
  call?: string;
  sliders?: Record<string, number>;
  /** Lines for input(), used before `onInput` is asked. */
  stdin?: string[];
  onEvent?: (event: CellEvent) => void;
  /** Answers input(); null ends the input. Only called if `Python.canAsk`. */
  onInput?: (prompt: string) => Promise<string | null>;
}

/** "lost": the interpreter died, or could not be loaded, and a notice has said so. */
export type Status = "ok" | "error" | "stopped" | "lost";

export interface Scope {
  /** Empty for the top level. */
  function: string;
  variables: [name: string, value: string][];
}

export interface Step {
  /** The line that is about to run, or that is returning or raising; null at the end. */
  line: number | null;
  kind: "line" | "return" | "exception" | "end";
  /** What is being returned or raised. */
  value?: string;
  /** Outermost first. Of a deep stack, only the top level and the innermost few calls. */
  scopes: Scope[];
  /** How many calls are under way. */
  depth: number;
  /** The output so far is `Trace.output.slice(0, printed)`. */
  printed: number;
}

export interface Trace {
  /** What the line numbers refer to: the source, then the call if there is one. */
  source: string;
  steps: Step[];
  output: string;
  /** The code was ended at the limit on steps. */
  truncated: boolean;
  error: PythonError | null;
}

export interface Case {
  call: string;
  expected: string[];
  returned?: string[];
  difference: string;
  output: string;
  error?: PythonError;
}

export interface ExampleResult {
  verdict: "passed" | "wrong" | "crashed" | "too_slow" | "out_of_memory" | "invalid";
  message?: string;
  error?: PythonError;
  case?: Case;
}

export interface Plan {
  /** The cells above, by position, that this one depends on. */
  needs: number[];
  imports: string[];
  /** Those of `imports` that the browser does not have. */
  missing: string[];
  asks: boolean;
  draws: boolean;
  slides: boolean;
}

export type State = "off" | "starting" | "idle" | "busy" | "failed";

/** Jobs run one at a time, in the order given. Each starts the interpreter if need be. */
export interface Python {
  /** Load the interpreter ahead of need. Says whether that worked, and never rejects. */
  start(): Promise<boolean>;
  /** Calls back now, and at each change of state or generation. */
  onState(listener: (state: State) => void): void;
  /** Never rejects. */
  run(job: Run): Promise<Status>;
  /** Never rejects, and leaves the page's variables as they were. If null, a notice says why. */
  trace(job: Run): Promise<Trace | null>;
  /** Code that never ends is "too_slow". Rejects if stopped, or if Python cannot be loaded. */
  tryExample(job: Job & { source: string; recording: string }): Promise<ExampleResult>;
  /** What each of a page's cells needs. Rejects if stopped, or if Python cannot be loaded. */
  plan(sources: string[], job?: Job): Promise<Plan[]>;
  /** Goes up whenever the interpreter is replaced, and so its variables are lost. */
  readonly generation: number;
  /** Whether input() can wait for `onInput`. If not, ask beforehand and pass `stdin`. */
  readonly canAsk: boolean;
}
