/** Connects an exercise's editor to running the examples, submitting, and past submissions. */

import { ApiError, api } from "../api.js";
import { announce, button, element, find } from "../dom.js";
import { autosaveDraft } from "../drafts/drafts.js";
import { createEditor } from "../editor/editor.js";
import { onPageReturn, refreshLiveParts } from "../refresh.js";
import { tryExamples } from "./examples.js";
import { showHistory } from "./history.js";
import { createResults, waitingNotice } from "./results.js";
import { waitForVerdict, submit } from "./submit.js";
import { createCallRunner } from "./call-runner.js";
import { refusalMessage, waitingMessage } from "./messages.js";

/** @import { Exercise, Submission, SubmissionSummary } from "./types.d.ts" */

/**
 * @param {HTMLElement} root
 * @param {import("../python/types.d.ts").Python} python
 * @param {Exercise} exercise
 */
export function mountWorkbench(root, python, exercise) {
  const { slug, starter } = exercise;
  const options = { source: starter, label: "Your code", numbered: true, onRun: runExamples };
  const editor = createEditor(find(root, "#code"), options);
  autosaveDraft({ cell: "", original: starter, editor, tools: find(root, "#draft-tools") });
  const runner = createCallRunner(find(root, "#call-runner"), python, exercise, editor);
  const results = createResults(find(root, "#results"), editor, runner);
  const submitButton = find(root, "#submit");
  const status = find(root, "#submission-status");
  let examplesRun = new AbortController();

  async function runExamples() {
    examplesRun.abort();
    runner.stop();
    const { signal } = (examplesRun = new AbortController());
    const stop = button("Stop", () => {
      examplesRun.abort();
      results.showNotice("Stopped.");
    });
    const code = editor.get();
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

  /** @param {() => Promise<Submission & {code: string}>} getSubmission */
  async function showVerdict(getSubmission) {
    if (submitButton.ariaDisabled) return;
    // Not `disabled`, because a disabled button loses the keyboard focus.
    submitButton.ariaDisabled = "true";
    try {
      const submission = await getSubmission();
      examplesRun.abort();
      status.replaceChildren();
      results.showSubmission(submission, submission.code);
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
    const code = editor.get();
    showWait("Submitting…");
    const submission = await submit(slug, { code });
    if (submission.status === "done") return { ...submission, code };
    showWait(waitingMessage(submission));
    return waitForVerdict(submission.id, showWait);
  }

  /** @type {(id: number, number: number) => Promise<void>} */
  async function reopen(id, number) {
    examplesRun.abort();
    try {
      const submission = await api("GET", `/api/v1/submissions/${id}`);
      if (submission.status === "done") results.showPast(submission, submission.code, number);
      else await showVerdict(() => waitForVerdict(id, showWait));
    } catch (error) {
      results.showNotice(/** @type {Error} */ (error).message);
    }
  }

  /** @param {SubmissionSummary[]} submissions */
  const showSubmissions = (submissions) => showHistory(find(root, "#history"), submissions, reopen);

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
  const download = find(root, "#download");
  download.addEventListener("click", () => {
    const file = new Blob([editor.get()], { type: "text/x-python" });
    download.setAttribute("href", URL.createObjectURL(file));
  });
  onPageReturn(refresh);
  showSubmissions(exercise.submissions);

  const [latest] = exercise.submissions;
  if (latest && latest.status !== "done") {
    showWait("Grading your last submission…");
    showVerdict(() => waitForVerdict(latest.id, showWait));
  }
}
