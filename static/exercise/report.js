/** Draws a report: how each check went, and a case to learn from. */

import { button, element } from "../dom.js";
import { renderError, withCode } from "../output/error.js";
import { VERDICTS, isAttempt } from "./words.js";

/** @import { Case } from "../python/types.d.ts" */
/** @import { Check, Report, Verdict } from "./types.d.ts" */

/** @typedef {{run: (call: string) => void, step: (call: string) => void}} Trial */

/**
 * @param {import("./words.js").Headline} headline
 * @param {Report} report
 * @param {Trial} trial
 */
export function renderReport({ tone, title, detail }, report, trial) {
  const { checks, error, diagnosis } = report;
  // A submission is graded on hidden cases, which the one shown must not be taken for.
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
          element("li", {}, renderCheck(check, check === shown, caption, trial)),
        ),
      ),
  );
}

/** @param {Verdict} verdict */
export function verdictMark(verdict) {
  const state = verdict === "passed" ? "solved" : isAttempt(verdict) ? "failed" : "";
  return element("span", { class: `mark ${state}` });
}

/** @type {(caption: string, ...content: (Node | string)[]) => HTMLElement} */
export const listing = (caption, ...content) =>
  element(
    "figure",
    { class: "listing" },
    element("figcaption", {}, caption),
    element("pre", { class: "code", tabindex: "0" }, ...content),
  );

/** @type {(check: Check, open: boolean, caption: string, trial: Trial) => HTMLElement} */
function renderCheck({ title, verdict, message, case: example }, open, caption, trial) {
  const heading = [
    verdictMark(verdict),
    element("span", {}, ...withCode(title)),
    element("span", { class: "verdict" }, VERDICTS[verdict]),
  ];
  if (!message && !example) return element("div", { class: "check-title" }, ...heading);
  const body = element(
    "div",
    { class: "check-body" },
    message && message !== example?.difference && element("p", {}, ...withCode(message)),
    ...(example ? renderCase(example, caption, trial) : []),
  );
  const summary = element("summary", { class: "check-title" }, ...heading);
  return element("details", open ? { open: "" } : {}, summary, body);
}

/** @type {(example: Case, caption: string, trial: Trial) => import("../dom.js").Child[]} */
const renderCase = ({ call, expected, returned, difference, output, error }, caption, trial) => [
  listing(caption, call),
  element(
    "div",
    { class: "beside" },
    expected.join("") && listing("Expected", ...marked(expected)),
    returned && listing("Returned", ...marked(returned)),
  ),
  difference && element("p", {}, ...withCode(difference)),
  output && listing("Printed", output),
  error && renderError(error),
  element(
    "div",
    { class: "actions" },
    button("Run this case", () => trial.run(call)),
    button("Step through this case", () => trial.step(call)),
  ),
];

/** @param {string[]} pieces */
const marked = ([before = "", difference = "", after = ""]) => [
  before,
  difference && element("mark", {}, difference),
  after,
];
