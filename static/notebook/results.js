/** The results area under Submit, which shows a submission question by question. */

import { api } from "../api.js";
import { announce, button, element, find } from "../dom.js";
import {
  examplesHeadline,
  isAttempt,
  pointsText,
  rounded,
  submissionHeadline,
} from "../exercise/messages.js";
import { listing, renderHeadline, verdictIcon, waitingNotice } from "../exercise/report.js";
import { renderError } from "../output/error.js";
import { markOutline, renderFailedCells, renderTests } from "./report.js";
import { loadCells } from "./transfer.js";

/** @import { Check, Code, Report, Submission } from "../exercise/types.d.ts" */
/** @import { CellList } from "./cell-list.js" */
/** @import { LearnerCell, NotebookExercise, PageCells, Question } from "./types.d.ts" */

/**
 * @param {HTMLElement} host
 * @param {NotebookExercise} exercise
 * @param {CellList} cells
 */
export function createResults(host, { slug, marking, questions, points_per_weight }, cells) {
  /** @param {...(Node | false | null | undefined)} nodes */
  function show(...nodes) {
    if (host.contains(document.activeElement)) host.focus({ preventScroll: true });
    host.replaceChildren(element("div", {}, ...nodes));
  }

  /** @param {Check[]} checks */
  const points = (checks) =>
    checks.reduce((sum, { weight = 1 }) => sum + weight * points_per_weight, 0);

  /** @type {(question: Omit<Question, "name">, checks: Check[]) => HTMLElement} */
  function renderQuestion({ title, anchor, manual_points }, checks) {
    const failed = checks.find(({ verdict }) => verdict !== "passed");
    const earned = points(checks.filter(({ verdict }) => verdict === "passed"));
    const outcome = [
      checks.length > 0 && `${rounded(earned)} of ${pointsText(points(checks))}`,
      manual_points === 0 && "for feedback only",
      manual_points && `${pointsText(manual_points)} marked by hand`,
    ];
    const heading = [
      verdictIcon(checks.length ? (failed?.verdict ?? "passed") : "invalid"),
      element("span", {}, title),
      element("span", { class: "verdict" }, outcome.filter(Boolean).join(", and ")),
    ];
    if (!checks.length) return element("div", { class: "check-title" }, ...heading);
    const link = anchor && element("p", {}, element("a", { href: `#${anchor}` }, `Go to ${title}`));
    return element(
      "details",
      {},
      element("summary", { class: "check-title" }, ...heading),
      element("div", { class: "check-body" }, renderTests(checks, false), link),
    );
  }

  /** @param {Report} report */
  function renderQuestions({ checks }) {
    const rows = questions.flatMap((question) => {
      const own = checks.filter((check) => check.question === question.name);
      return own.length || question.manual_points !== null ? renderQuestion(question, own) : [];
    });
    const others = checks.filter((x) => !questions.some(({ name }) => name === x.question));
    const rest = { title: "Other tests", anchor: "", manual_points: null };
    if (others.length) rows.push(renderQuestion(rest, others));
    const list = element("ol", { class: "checks" }, ...rows.map((row) => element("li", {}, row)));
    list.querySelector("details:has(> summary .failed)")?.setAttribute("open", "");
    return list;
  }

  /** @type {(submission: Submission, submitted: LearnerCell[]) => void} */
  function showReport(submission, submitted) {
    const checks = submission.checks.map((check) => ({ ...check, weight: points([check]) }));
    const headline = submissionHeadline({ ...submission, checks }, marking);
    show(
      renderHeadline(headline),
      submission.error && renderError(submission.error),
      isAttempt(submission.verdict) && renderQuestions(submission),
      renderFailedCells(submission, cells, submitted),
    );
    announce(`${headline.title}. ${headline.detail}`);
    find(host, ".headline").scrollIntoView({ block: "nearest" });
  }

  /** @type {(id: number) => Promise<PageCells>} */
  const fetchCells = (id) => api("GET", `/api/ui/notebooks/${slug}/submissions/${id}`);

  return {
    /** @param {string} text */
    showWait: (text) => show(waitingNotice(text)),
    /** @param {string} text */
    showNotice(text) {
      show(element("p", { class: "notice warn" }, text));
      announce(text);
    },
    /** @param {Report} report */
    showExamples(report) {
      const headline = examplesHeadline(report);
      const error = report.error && renderError(report.error);
      show(renderHeadline(headline), error, renderTests(report.checks, true));
      announce(`${headline.title}. ${headline.detail}`);
    },
    /** @param {Submission} submission */
    async showSubmission(submission) {
      markOutline(submission.checks, "tests");
      const namesAddedCell = submission.failed_cells?.some(({ cell }) => cell.startsWith("added:"));
      const submitted = namesAddedCell && (await fetchCells(submission.id).catch(() => null));
      showReport(submission, submitted ? submitted.cells : []);
    },
    /** @type {(submission: Submission & Code, number: number) => Promise<void>} */
    async showPast(submission, number) {
      const submitted = await fetchCells(submission.id);
      showReport(submission, submitted.cells);
      const restore = button("Put this work in the notebook", () => {
        const notice = loadCells(cells, submitted, `your cells from submission ${number}`);
        restore.parentElement?.replaceWith(notice);
        notice.focus();
      });
      const code = listing(`Your cells in submission ${number}`, submission.code ?? "");
      const actions = element("div", { class: "actions" }, restore);
      host.prepend(element("div", { class: "past-submission" }, code, actions));
      host.focus();
    },
  };
}
