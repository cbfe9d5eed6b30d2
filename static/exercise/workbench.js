/** Joins the editor to running examples, submitting and looking back. */

import { ApiError, api } from "../api.js";
import { announce, button, element, find } from "../dom.js";
import { keepDraft } from "../drafts/drafts.js";
import { createEditor } from "../editor/editor.js";
import { onReturn, refreshLive } from "../live.js";
import { tryExamples } from "./examples.js";
import { showHistory } from "./history.js";
import { createResults, waiting } from "./results.js";
import { graded, submit } from "./submitting.js";
import { createTrial } from "./trial.js";
import { refusalWords, waitingWords } from "./words.js";

/** @import { Exercise, Submission, Summary } from "./types.d.ts" */

/**
 * @param {HTMLElement} root
 * @param {import("../python/types.d.ts").Python} python
 * @param {Exercise} exercise
 */
export function mountWorkbench(root, python, exercise) {
  const { slug, starter } = exercise;
  const options = { source: starter, label: "Your code", numbered: true, onRun: runExamples };
  const editor = createEditor(find(root, "#code"), options);
  keepDraft({ cell: "", original: starter, editor, tools: find(root, "#draft-tools") });
  const trial = createTrial(find(root, "#trial"), python, exercise, editor);
  const results = createResults(find(root, "#results"), editor, trial);
  const submitButton = find(root, "#submit");
  const status = find(root, "#submission-status");
  let examplesRun = new AbortController();

  async function runExamples() {
    examplesRun.abort();
    trial.stop();
    const { signal } = (examplesRun = new AbortController());
    const stop = button("Stop", () => {
      examplesRun.abort();
      results.explain("Stopped.");
    });
    const code = editor.get();
    try {
      const onWait = (/** @type {string} */ words) => results.wait(words, stop);
      const report = await tryExamples(python, exercise, code, { signal, onWait });
      if (!signal.aborted) results.examples(report, code);
    } catch (error) {
      if (!signal.aborted) results.explain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} words */
  function showWait(words) {
    if (status.textContent === words) return;
    status.replaceChildren(waiting(words));
    announce(words);
  }

  /** @param {() => Promise<Submission & {code: string}>} verdict */
  async function awaitVerdict(verdict) {
    if (submitButton.ariaDisabled) return;
    // Not `disabled`, which would throw the keyboard's focus away.
    submitButton.ariaDisabled = "true";
    try {
      const submission = await verdict();
      examplesRun.abort();
      status.replaceChildren();
      results.submission(submission, submission.code);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      status.replaceChildren(element("p", { class: "notice bad" }, refusalWords(error)));
      announce(refusalWords(error));
    } finally {
      submitButton.ariaDisabled = null;
    }
    await refresh();
  }

  async function submitCode() {
    const code = editor.get();
    showWait("Submitting…");
    const submission = await submit(slug, code);
    if (submission.status === "done") return { ...submission, code };
    showWait(waitingWords(submission));
    return graded(submission.id, showWait);
  }

  /** @type {(id: number, number: number) => Promise<void>} */
  async function reopen(id, number) {
    examplesRun.abort();
    try {
      const submission = await api("GET", `/api/v1/submissions/${id}`);
      if (submission.status === "done") results.reopened(submission, submission.code, number);
      else await awaitVerdict(() => graded(id, showWait));
    } catch (error) {
      results.explain(/** @type {Error} */ (error).message);
    }
  }

  /** @param {Summary[]} submissions */
  const list = (submissions) => showHistory(find(root, "#history"), submissions, reopen);

  async function refresh() {
    const hasSolution = () => root.querySelector("#solution pre") !== null;
    const hadSolution = hasSolution();
    const history = api("GET", `/api/ui/exercises/${slug}/submissions`).catch(() => null);
    await refreshLive();
    if (!hadSolution && hasSolution()) find(root, ".statement").scrollTo(0, 0);
    const reply = await history;
    if (reply) list(reply.submissions);
  }

  find(root, "#run-examples").addEventListener("click", runExamples);
  submitButton.addEventListener("click", () => awaitVerdict(submitCode));
  submitButton.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  const download = find(root, "#download");
  download.addEventListener("click", () => {
    const file = new Blob([editor.get()], { type: "text/x-python" });
    download.setAttribute("href", URL.createObjectURL(file));
  });
  onReturn(refresh);
  list(exercise.submissions);

  const [latest] = exercise.submissions;
  if (latest && latest.status !== "done") {
    showWait("Grading your last submission…");
    awaitVerdict(() => graded(latest.id, showWait));
  }
}
