/** The messages that a learner sees about verdicts, waiting and refused submissions. */

/** @import { ApiError } from "../api.js" */
/** @import { Check, Marking, Report, Submission, SubmissionSummary, Verdict } from "./types.d.ts" */

/** @typedef {{tone: "good" | "bad" | "warn" | "", title: string, detail: string}} Headline */

/** @type {Record<Verdict, string>} */
export const VERDICT_LABELS = {
  passed: "Passed",
  wrong: "Wrong answer",
  crashed: "Crashed",
  too_slow: "Too slow",
  out_of_memory: "Out of memory",
  invalid: "Could not run",
  grader_error: "Not graded",
};

/** @param {Verdict} verdict */
export const isAttempt = (verdict) =>
  Boolean(verdict) && verdict !== "invalid" && verdict !== "grader_error";

/** @param {SubmissionSummary} submission */
export const isFailedAttempt = ({ status, verdict }) =>
  status === "done" && verdict !== "passed" && isAttempt(verdict);

/** Formats a score. Only a perfect score shows as 100%. @param {number} score */
const percent = (score) => `${Math.min(Math.round(score * 100), score === 1 ? 100 : 99)}%`;

/** @type {(report: Report, noun: string) => string} */
function passedCount({ checks }, noun) {
  const passed = checks.filter(({ verdict }) => verdict === "passed").length;
  return `${passed} of ${checks.length} ${noun}${checks.length === 1 ? "" : "s"} passed`;
}

/** True if the checks have different weights, so that counting them does not give the score. */
export const hasPoints = (/** @type {Check[]} */ checks) =>
  checks.some(({ weight }) => weight !== checks[0].weight);

/** Rounds points for display. A small share keeps two figures, so that it does not show as 0. */
export const rounded = (/** @type {number} */ points) =>
  Number(points < 1 ? points.toPrecision(2) : points.toFixed(2));

/** Formats the points that some checks earned, as "3/5". @param {Check[]} checks */
export function pointsEarned(checks) {
  const total = (/** @type {Check[]} */ some) =>
    rounded(some.reduce((sum, { weight = 1 }) => sum + weight, 0));
  return `${total(checks.filter(({ verdict }) => verdict === "passed"))}/${total(checks)}`;
}

/** Formats a number of points, as "1 point" or "2.5 points". @param {number} points */
export const pointsText = (points) => `${rounded(points)} point${points === 1 ? "" : "s"}`;

const UNASSIGNED = ", as this exercise is not assigned to you in a class.";

/** @type {(submission: Submission, marking: Marking) => Headline} */
export function submissionHeadline(submission, marking) {
  const { has_tests, manual_points, has_marker, check_noun } = marking;
  const { verdict, score, checks, message = "" } = submission;
  if (submission.held) {
    const time = new Date(submission.received_at).toLocaleTimeString("en-GB");
    const detail = "The result is held until your instructor releases it.";
    return { tone: "", title: `Received at ${time}`, detail };
  }
  if (!isAttempt(verdict)) {
    const uncounted = verdict === "invalid" ? ", so this does not count as an attempt" : "";
    return { tone: "warn", title: VERDICT_LABELS[verdict] + uncounted, detail: message };
  }
  if (!has_tests && verdict === "passed") {
    const detail = has_marker ? "It will be marked by hand." : `Nobody will mark it${UNASSIGNED}`;
    return { tone: "", title: "Handed in", detail };
  }
  // Weights need not be in the same units as the points that are given by hand.
  const showsWeights = hasPoints(checks) && manual_points === null;
  const points = showsWeights ? `, for ${pointsEarned(checks)} points` : "";
  const counts = checks.length ? `${passedCount(submission, check_noun)}${points}. ` : "";
  if (manual_points !== null) {
    const toCome = manual_points
      ? `Still to come: ${pointsText(manual_points)}, marked by hand.`
      : "A marker may add comments, but no points.";
    const rest = has_marker ? toCome : `Nobody will mark the rest by hand${UNASSIGNED}`;
    const scored = `${counts}Your score on the tests is ${percent(score)}.`;
    const detail = `${scored} ${rest} ${message}`.trim();
    return verdict === "passed"
      ? { tone: "good", title: "Handed in, and the tests pass", detail }
      : { tone: "bad", title: "Handed in, but not every test passes", detail };
  }
  const detail = `${counts}Your score is ${percent(score)}. ${message}`.trim();
  return verdict === "passed"
    ? { tone: "good", title: "Solved", detail }
    : { tone: "bad", title: "Not solved yet", detail };
}

/** @type {(report: Report) => Headline} */
export function examplesHeadline(report) {
  const { verdict, checks, message = "" } = report;
  if (!checks.length) return { tone: "warn", title: VERDICT_LABELS[verdict], detail: message };
  const title = passedCount(report, "example");
  return verdict === "passed"
    ? { tone: "good", title, detail: "Now submit your code, to try it on cases you have not seen." }
    : { tone: "bad", title, detail: message };
}

/** For tests that the learner wrote, run on the correct code. @type {typeof examplesHeadline} */
export function ownTestsHeadline(report) {
  if (!report.checks.length) return examplesHeadline(report);
  const detail = "Now submit them, to see whether they catch the faulty versions.";
  return report.verdict === "passed"
    ? { tone: "good", title: "Your tests pass the correct code", detail }
    : { tone: "bad", title: "Your tests do not pass the correct code yet", detail: "" };
}

/** @type {(summary: SubmissionSummary, marking: Marking) => string} */
export function outcomeLabel({ status, verdict, score, held }, { has_tests, manual_points }) {
  if (held) return "Received";
  if (status !== "done") return "Being graded";
  if (verdict === "passed" && manual_points !== null)
    return has_tests ? "Tests passed" : "Handed in";
  const partly = isAttempt(verdict) && verdict !== "passed";
  return partly ? `${VERDICT_LABELS[verdict]}, ${percent(score)}` : VERDICT_LABELS[verdict];
}

/** @param {Submission} submission */
export function waitingMessage({ status, place: position }) {
  if (status === "running" || !position) return "Grading your code…";
  const where = position === 1 ? "next" : `number ${position}`;
  return `Your code is stored, and is ${where} in the queue…`;
}

/** @param {ApiError} error */
export function refusalMessage({ status, message }) {
  const kept = "Your code is still in the editor.";
  if (status === 0) return `${message} ${kept} Submit again: it will not be counted twice.`;
  return `${message} ${kept}`;
}
