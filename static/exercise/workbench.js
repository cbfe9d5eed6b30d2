/** Connects an exercise's editor to running the examples, submitting, and past submissions. */

import { ApiError, api } from "../api.js";
import { announce, button, element, find } from "../dom.js";
import { onPageReturn, refreshLiveParts } from "../refresh.js";
import { tryExamples } from "./examples.js";
import { createFileTabs } from "./file-tabs.js";
import { showHistory } from "./history.js";
import { mountMistakeNotes } from "./feedback/mistake-notes.js";
import { waitingNotice } from "./report.js";
import { createResults } from "./results.js";
import { waitForVerdict, submit } from "./submit.js";
import { createCallRunner } from "./call-runner.js";
import { refusalMessage, waitingMessage } from "./messages.js";
import { mountTransfer } from "./transfer.js";

/** @import { Code, Exercise, Submission, SubmissionSummary } from "./types.d.ts" */

/**
 * @param {HTMLElement} root
 * @param {import("../python/types.d.ts").Python} python
 * @param {Exercise} exercise
 */
export function mountWorkbench(root, python, exercise) {
  const { slug } = exercise;
  const tabs = createFileTabs(root, exercise, runExamples);
  mountTransfer(root, exercise, tabs);
  const runner = createCallRunner(find(root, "#call-runner"), python, exercise, tabs);
  const results = createResults(find(root, "#results"), tabs, runner, exercise.offers_hints);
  const showNotes = mountMistakeNotes(find(root, "#mistake-notes"), exercise);
  const submitButton = find(root, "#submit");
  const status = find(root, "#submission-status");
  let examplesRun = new AbortController();

  async function runExamples() {
    if (!exercise.examples) return results.showNotice("This exercise has no examples to run.");
    examplesRun.abort();
    runner.stop();
    const { signal } = (examplesRun = new AbortController());
    const stop = button("Stop", () => {
      examplesRun.abort();
      results.showNotice("Stopped.");
    });
    const code = tabs.get();
    try {
      const onWait = (/** @type {string} */ text) => results.showWait(text, stop);
      const report = await tryExamples(python, exercise, code, { signal, onWait });
      if (!signal.aborted) results.showExamples(report, code);
    } catch (error) {
      if (!signal.aborted) results.showNotice(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} text */
  function showWait(text) {
    if (status.textContent === text) return;
    status.replaceChildren(waitingNotice(text));
    announce(text);
  }

  /** @param {() => Promise<Submission & Code>} getSubmission */
  async function showVerdict(getSubmission) {
    if (submitButton.ariaDisabled) return;
    // Not `disabled`, because a disabled button loses the keyboard focus.
    submitButton.ariaDisabled = "true";
    try {
      const submission = await getSubmission();
      examplesRun.abort();
      status.replaceChildren();
      results.showSubmission(submission);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      status.replaceChildren(element("p", { class: "notice bad" }, refusalMessage(error)));
      announce(refusalMessage(error));
    } finally {
      submitButton.ariaDisabled = null;
    }
    await refresh();
  }

  async function submitCode() {
    const code = tabs.get();
    showWait("Submitting…");
    const submission = await submit(slug, code);
    if (submission.status === "done") return { ...submission, ...code };
    showWait(waitingMessage(submission));
    return waitForVerdict(submission.id, showWait);
  }

  /** @type {(id: number, number: number) => Promise<void>} */
  async function reopen(id, number) {
    examplesRun.abort();
    try {
      const submission = await api("GET", `/api/v1/submissions/${id}`);
      if (submission.status === "done") results.showPast(submission, number);
      else await showVerdict(() => waitForVerdict(id, showWait));
    } catch (error) {
      results.showNotice(/** @type {Error} */ (error).message);
    }
  }

  /** @param {SubmissionSummary[]} submissions */
  function showSubmissions(submissions) {
    showHistory(find(root, "#history"), submissions, reopen);
    showNotes(submissions);
  }

  async function refresh() {
    const hasSolution = () => root.querySelector("#solution pre") !== null;
    const hadSolution = hasSolution();
    const history = api("GET", `/api/ui/exercises/${slug}/submissions`).catch(() => null);
    await refreshLiveParts();
    if (!hadSolution && hasSolution()) find(root, ".statement").scrollTo(0, 0);
    const reply = await history;
    if (reply) showSubmissions(reply.submissions);
  }

  find(root, "#run-examples").addEventListener("click", runExamples);
  submitButton.addEventListener("click", () => showVerdict(submitCode));
  submitButton.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  onPageReturn(refresh);
  showSubmissions(exercise.submissions);

  const [latest] = exercise.submissions;
  if (latest && latest.status !== "done") {
    showWait("Grading your last submission…");
    showVerdict(() => waitForVerdict(latest.id, showWait));
  }
}
