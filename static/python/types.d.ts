// The data that pages send to Python and get back. grader/runtime produces the results, and
// validate.js validates them.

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
  /** The URL of each data file, keyed by the name that code opens it with. */
  files?: Record<string, string>;
  /** Stops this job, whether it is running or still in the queue. */
  signal?: AbortSignal;
}

export interface Run extends Job {
  /** The file name in tracebacks. */
  name: string;
  source: string;
  /** Run in an empty namespace, instead of the one that the page's cells share. */
  fresh?: boolean;
  /** A case's call, to run after `source`. If given, `source` is loaded as the grader loads it. */
  call?: string;
  /** The source of each file that the code can import during this run, by path. */
  modules?: Record<string, string>;
  sliders?: Record<string, number>;
  /** Seeds `random` for this cell, unless an earlier cell sets a seed. */
  seed?: number;
  /** Save the state first, for `Python.rewind`. `position` is the number of cells above. */
  checkpoint?: { position: number; isOptional: boolean };
  /** Lines for input(). `onInput` is only called after these are used up. */
  stdin?: string[];
  onEvent?: (event: CellEvent) => void;
  /** Answers input(); null ends the input. Only called if `Python.canWaitForInput`. */
  onInput?: (prompt: string) => Promise<string | null>;
}

/** "lost" means that the interpreter died or could not be loaded. A notice has told the user. */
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
  /** Outermost first. A deep stack shows only the top level and the innermost few calls. */
  scopes: Scope[];
  /** The number of calls in progress. */
  depth: number;
  /** The output so far is `Trace.output.slice(0, printed)`. */
  printed: number;
  /** True if steps just before this one were left out of a long run. */
  after_gap: boolean;
}

export interface Trace {
  /** The code that the line numbers refer to: the source, then the call if there is one. */
  source: string;
  steps: Step[];
  output: string;
  /** True if the run was ended because it was too long to record. */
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

/** A Parsons problem's program, or a test that runs after it. */
export interface ParsonsStep {
  name: string;
  source: string;
  /** null if any output will do. */
  expected: string | null;
}

export interface ParsonsFailure {
  /** The index of the step that failed. */
  step: number;
  output: string;
  error: PythonError | null;
}

export interface Plan {
  /** The positions of the earlier cells that this cell depends on. */
  needs: number[];
  imports: string[];
  /** The modules in `imports` that the browser does not have. */
  missing: string[];
  reads_input: boolean;
  draws: boolean;
  slides: boolean;
  is_random: boolean;
}

export type State = "off" | "starting" | "idle" | "busy" | "failed";

/** Runs jobs one at a time, in the order given. A job starts the interpreter if necessary. */
export interface Python {
  /** Load the interpreter in advance. Resolves to true if that worked, and never rejects. */
  start(): Promise<boolean>;
  /** Call `listener` now, and at each change of state or generation. */
  onState(listener: (state: State) => void): void;
  /** Run code. Never rejects. */
  run(job: Run): Promise<Status>;
  /** Record a run. Never rejects. If null, a notice says why. */
  trace(job: Run): Promise<Trace | null>;
  /** Code that never ends is "too_slow". Rejects if stopped, or if Python cannot be loaded. */
  tryExample(job: Job & { source: string; recording: string }): Promise<ExampleResult>;
  /** Resolves to null if every step passes. Rejects if stopped, or if Python fails. */
  judgeParsons(
    job: Job & { steps: ParsonsStep[]; onStart: () => void },
  ): Promise<ParsonsFailure | null>;
  /** Find each cell's dependencies. Rejects if stopped, or if Python cannot be loaded. */
  plan(sources: string[], job?: Job): Promise<Plan[]>;
  /** Save the state before any cell has run. Rejects if Python cannot be loaded. */
  saveFirstCheckpoint(job: Job): Promise<void>;
  /**
   * Undo the runs from `position` on, and perhaps some before it, by restoring a checkpoint or else
   * restarting. Resolves to the position reached.
   */
  rewind(position: number): Promise<number>;
  /** Replace the interpreter, after the jobs in the queue. Rejects if Python cannot be loaded. */
  restart(): Promise<void>;
  /** Increases each time the interpreter is replaced, which loses its variables. */
  readonly generation: number;
  /** True if input() can wait for `onInput`. If false, ask for the lines first and pass `stdin`. */
  readonly canWaitForInput: boolean;
}
