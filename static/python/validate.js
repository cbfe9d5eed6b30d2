// Validates messages from the worker and the sandbox, where cell code can forge any message. Each
// parser returns a copy with only the fields listed here, or throws.

/** @import { Case, CellEvent, ExampleResult, Plan, PythonError, Trace } from "./types.d.ts" */
/** @import { ParsonsFailure } from "./types.d.ts" */
/** @typedef {(value: any) => any} Parser */

/** @param {(value: any) => boolean} test @returns {Parser} */
const when = (test) => (value) => {
  if (!test(value)) throw new TypeError("The interpreter sent something unexpected.");
  return value;
};

const text = when((value) => typeof value === "string");
const number = when(Number.isFinite);
const count = when((value) => Number.isSafeInteger(value) && value >= 0);
const flag = when((value) => typeof value === "boolean");
const array = when(Array.isArray);
const datum = when((item) => item === null || typeof item === "string" || Number.isFinite(item));

/** @param {string[]} choices */
const oneOf = (...choices) => when((value) => choices.includes(value));
/** @param {Parser} parse @returns {Parser} */
const nullable = (parse) => (value) => (value === null ? null : parse(value));
/** @param {Parser} parse @returns {Parser} */
const optional = (parse) => (value) => (value === undefined ? undefined : parse(value));
/** @param {Parser} parse @returns {Parser} */
const list = (parse) => (value) => array(value).map(parse);
/** @param {Record<string, Parser>} fields @returns {Parser} */
const shape = (fields) => (value) =>
  Object.fromEntries(
    Object.entries(fields)
      .map(([name, parse]) => [name, parse(value[name])])
      .filter(([, parsed]) => parsed !== undefined),
  );

export const texts = /** @type {(value: unknown) => string[]} */ (list(text));

/** @type {(value: unknown) => PythonError} */
const error = shape({
  kind: text,
  message: text,
  line: nullable(count),
  frames: list(shape({ file: text, line: count, function: text, code: text })),
  explanation: text,
});

/** @type {Parser} */
const range = ([low, high]) => [number(low), number(high)];

const series = shape({
  kind: oneOf("line", "scatter", "bar", "hist", "heatmap", "regions"),
  label: nullable(text),
  x: list(datum),
  y: list(datum),
  z: optional(list(list(datum))),
  groups: optional(list(datum)),
  style: optional(oneOf("dashed", "ring", "cross")),
  bins: optional(when((value) => count(value) <= 1000)),
});

/** @type {Record<string, Record<string, Parser>>} */
const EVENTS = {
  text: { stream: oneOf("out", "err"), text },
  value: { text },
  notice: { text },
  error: { error },
  slider: { name: text, low: number, high: number, step: number, value: number },
  image: { png: when((value) => !/[^\w+/=]/.test(text(value))), alt: text },
  table: { columns: texts, index: texts, rows: list(texts), text },
  chart: {
    title: nullable(text),
    xlabel: nullable(text),
    ylabel: nullable(text),
    equal: flag,
    xscale: oneOf("linear", "log"),
    xlim: nullable(range),
    ylim: nullable(range),
    series: list(series),
  },
};

/** @param {any} value @returns {CellEvent} */
export function cellEvent(value) {
  return shape({ type: oneOf(...Object.keys(EVENTS)), ...EVENTS[value.type] })(value);
}

const step = shape({
  line: nullable(count),
  kind: oneOf("line", "return", "exception", "end"),
  value: optional(text),
  scopes: list(shape({ function: text, variables: list(texts) })),
  depth: count,
  printed: count,
  after_gap: flag,
});

/** @type {(value: unknown) => Trace} */
export const trace = shape({
  source: text,
  steps: (steps) => when((parsed) => parsed.length > 0)(list(step)(steps)),
  output: text,
  truncated: flag,
  error: nullable(error),
});

/** @type {(value: unknown) => Case} */
const shownCase = shape({
  call: text,
  expected: texts,
  returned: optional(texts),
  difference: text,
  output: text,
  error: optional(error),
});

/** @type {(value: unknown) => ExampleResult} */
export const exampleResult = shape({
  verdict: oneOf("passed", "wrong", "crashed", "too_slow", "out_of_memory", "invalid"),
  message: optional(text),
  error: optional(error),
  case: optional(shownCase),
});

/** @type {(value: unknown) => ParsonsFailure | null} */
export const parsonsFailure = nullable(shape({ step: count, output: text, error: nullable(error) }));

/** @type {(value: unknown) => Plan[]} */
export const plans = list(
  shape({
    needs: list(count),
    imports: texts,
    missing: texts,
    reads_input: flag,
    draws: flag,
    slides: flag,
    is_random: flag,
  }),
);
