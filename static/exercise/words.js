/** What a learner is told about verdicts and waits. */

/** @import { ApiError } from "../api.js" */
/** @import { Report, Submission, Summary, Verdict } from "./types.d.ts" */

/** @typedef {{tone: "good" | "bad" | "warn", title: string, detail: string}} Headline */

/** @type {Record<Verdict, string>} */
export const VERDICTS = {
  passed: "Passed",
  wrong: "Wrong answer",
  crashed: "Crashed",
  too_slow: "Too slow",
  out_of_memory: "Out of memory",
  invalid: "Could not run",
  grader_error: "Not graded",
};

/** @param {Verdict} verdict */
export const isAttempt = (verdict) => verdict !== "invalid" && verdict !== "grader_error";

/** Rounded, but never up to 100%. @param {number} score */
const percent = (score) => `${Math.min(Math.round(score * 100), score === 1 ? 100 : 99)}%`;

/** @type {(report: Report, noun: string) => string} */
function tally({ checks }, noun) {
  const passed = checks.filter(({ verdict }) => verdict === "passed").length;
  return `${passed} of ${checks.length} ${noun}${checks.length === 1 ? "" : "s"} passed`;
}

/** @type {(submission: Submission) => Headline} */
export function submissionHeadline(submission) {
  const { verdict, score, message = "" } = submission;
  if (!isAttempt(verdict)) {
    const uncounted = verdict === "invalid" ? ", so this does not count as an attempt" : "";
    return { tone: "warn", title: VERDICTS[verdict] + uncounted, detail: message };
  }
  const counts = submission.checks.length ? `${tally(submission, "check")}. ` : "";
  const detail = `${counts}Your score is ${percent(score)}. ${message}`.trim();
  return verdict === "passed"
    ? { tone: "good", title: "Solved", detail }
    : { tone: "bad", title: "Not solved yet", detail };
}

/** @type {(report: Report) => Headline} */
export function examplesHeadline(report) {
  const { verdict, checks, message = "" } = report;
  if (!checks.length) return { tone: "warn", title: VERDICTS[verdict], detail: message };
  const title = tally(report, "example");
  return verdict === "passed"
    ? { tone: "good", title, detail: "Now submit your code, to try it on cases you have not seen." }
    : { tone: "bad", title, detail: message };
}

/** @param {Summary} summary */
export function outcome({ status, verdict, score }) {
  if (status !== "done") return "Being graded";
  const partly = isAttempt(verdict) && verdict !== "passed";
  return partly ? `${VERDICTS[verdict]}, ${percent(score)}` : VERDICTS[verdict];
}

/** @param {Submission} submission */
export function waitingWords({ status, place }) {
  if (status === "running" || !place) return "Grading your code…";
  return `Your code is stored, and is ${place === 1 ? "next" : `number ${place}`} in the queue…`;
}

/** @param {ApiError} error */
export function refusalWords({ status, message, retryAfter }) {
  const kept = "Your code is still in the editor.";
  if (status === 0) return `${message} ${kept} Submit again: it will not be counted twice.`;
  const when = retryAfter && !message.includes("Try again") ? ` Try again in ${retryAfter} s.` : "";
  return `${message}${when} ${kept}`;
}
