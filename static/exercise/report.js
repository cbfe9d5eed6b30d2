/** Renders a report: each check's verdict, and a failing case to learn from. */

import { button, element } from "../dom.js";
import { renderError, withCode } from "../output/error.js";
import { VERDICT_LABELS, isAttempt } from "./messages.js";

/** @import { Case } from "../python/types.d.ts" */
/** @import { Check, OutputDifference, Report, Verdict } from "./types.d.ts" */

/** @typedef {{run: (call: string) => void, step: (call: string) => void}} CallRunner */

const LINES_ABOVE = 3;

/**
 * @param {import("./messages.js").Headline} headline
 * @param {Report} report
 * @param {CallRunner} runner
 */
export function renderReport({ tone, title, detail }, report, runner) {
  const { checks, error, diagnosis } = report;
  // A submission is graded on hidden cases. The caption makes clear that this is another case.
  const caption = "id" in report ? "A case that fails too" : "Call";
  const failed = checks.filter(({ verdict }) => verdict !== "passed");
  // The shortest case is the easiest to work through by hand.
  const length = (/** @type {Check} */ check) => check.case?.call.length ?? Number.MAX_VALUE;
  const [shown] = failed.sort((a, b) => length(a) - length(b));
  return element(
    "div",
    {},
    element(
      "div",
      { class: `notice headline ${tone}` },
      element("h2", {}, title),
      detail && element("p", {}, ...withCode(detail)),
    ),
    error && renderError(error),
    diagnosis &&
      element(
        "p",
        { class: "notice warn diagnosis" },
        element("strong", {}, "A likely cause. "),
        ...withCode(diagnosis.message),
      ),
    checks.length > 0 &&
      element(
        "ol",
        { class: "checks" },
        ...checks.map((check) =>
          element("li", {}, renderCheck(check, check === shown, caption, runner)),
        ),
      ),
  );
}

/** @param {Verdict} verdict */
export function verdictIcon(verdict) {
  const state = verdict === "passed" ? "solved" : isAttempt(verdict) ? "failed" : "";
  return element("span", { class: `status-icon ${state}` });
}

/** @type {(caption: string, ...content: (Node | string)[]) => HTMLElement} */
export const listing = (caption, ...content) =>
  element(
    "figure",
    { class: "listing" },
    element("figcaption", {}, caption),
    element("pre", { class: "code", tabindex: "0" }, ...content),
  );

/** @type {(check: Check, open: boolean, caption: string, runner: CallRunner) => HTMLElement} */
function renderCheck(check, open, caption, runner) {
  const { title, verdict, message, case: example, details, output, printed, error } = check;
  const heading = [
    verdictIcon(verdict),
    element("span", {}, ...withCode(title)),
    element("span", { class: "verdict" }, VERDICT_LABELS[verdict]),
  ];
  const body = element(
    "div",
    { class: "check-body" },
    message && message !== example?.difference && element("p", {}, ...withCode(message)),
    ...(example ? renderCase(example, caption, runner) : []),
    ...(output ? renderOutput(output) : []),
    details && listing("The failure", details),
    printed && listing("Printed", printed),
    error && renderError(error),
  );
  if (!body.hasChildNodes()) return element("div", { class: "check-title" }, ...heading);
  const summary = element("summary", { class: "check-title" }, ...heading);
  return element("details", open ? { open: "" } : {}, summary, body);
}

/** @type {(example: Case, caption: string, runner: CallRunner) => import("../dom.js").Child[]} */
const renderCase = ({ call, expected, returned, difference, output, error }, caption, runner) => [
  listing(caption, call),
  element(
    "div",
    { class: "side-by-side" },
    expected.join("") && listing("Expected", ...highlightDifference(expected)),
    returned && listing("Returned", ...highlightDifference(returned)),
  ),
  difference && element("p", {}, ...withCode(difference)),
  output && listing("Printed", output),
  error && renderError(error),
  element(
    "div",
    { class: "actions" },
    button("Run this case", () => runner.run(call)),
    button("Step through this case", () => runner.step(call)),
  ),
];

/** @type {(output: OutputDifference) => import("../dom.js").Child[]} */
const renderOutput = ({ input, expected, actual, line }) => [
  input && listing("Input", input),
  element(
    "div",
    { class: "side-by-side" },
    outputListing("Expected", expected, line),
    outputListing("Printed", actual, line),
  ),
];

/**
 * Shows a program's output with one line highlighted. A long output starts just above that line.
 * @type {(caption: string, text: string, line: number | null) => HTMLElement}
 */
function outputListing(caption, text, line) {
  if (!text) return listing(caption, element("em", { class: "muted" }, "Nothing"));
  const lines = text.split(/(?<=\n)/);
  if (!line) return listing(caption, text);
  const skipped = line > 2 * LINES_ABOVE ? line - 1 - LINES_ABOVE : 0;
  const pieces = [lines.slice(skipped, line - 1), lines.slice(line - 1, line), lines.slice(line)];
  const from = skipped ? `, from line ${skipped + 1}` : "";
  return listing(caption + from, ...highlightDifference(pieces.map((x) => x.join(""))));
}

/** @param {string[]} pieces */
const highlightDifference = ([before = "", difference = "", after = ""]) => [
  before,
  difference && element("mark", {}, difference),
  after,
];
