/** The results area under the editor, which shows the latest report or message. */

import { announce, button, element, find } from "../dom.js";
import { hintPanel } from "./feedback/automatic-hint.js";
import { listing, renderReport, waitingNotice } from "./report.js";
import {
  examplesHeadline,
  isFailedAttempt,
  ownTestsHeadline,
  submissionHeadline,
} from "./messages.js";

/** @import { Code, Report, Submission } from "./types.d.ts" */

/**
 * @param {HTMLElement} host
 * @param {import("./file-tabs.js").FileTabs} tabs
 * @param {import("./report.js").CallRunner} runner
 * @param {import("./types.d.ts").Exercise} exercise
 */
export function createResults(host, tabs, runner, exercise) {
  const { offers_hints: offersHints, marking } = exercise;
  const runHeadline = exercise.writes_tests ? ownTestsHeadline : examplesHeadline;

  /** @param {...Node} nodes */
  function show(...nodes) {
    // Keep the focus here if it is on a button, such as Stop, that is about to be removed.
    if (host.contains(document.activeElement)) host.focus({ preventScroll: true });
    host.replaceChildren(...nodes);
  }

  /** @type {(headline: import("./messages.js").Headline, report: Report, code: Code) => void} */
  function showReport(headline, report, code) {
    show(renderReport(headline, report, runner));
    const errors = report.checks.map((check) => check.error ?? check.case?.error);
    const error = report.error ?? errors.find(Boolean);
    if (tabs.holds(code)) tabs.markError(error);
    const raised = error && `${error.kind}: ${error.message}.`;
    const spoken = [`${headline.title}.`, headline.detail, raised, report.diagnosis?.message];
    announce(spoken.filter(Boolean).join(" "));
    host.querySelector(".headline")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Submission & Code} submission */
  function showSubmission(submission) {
    tabs.markHint({});
    showReport(submissionHeadline(submission, marking), submission, submission);
    if (offersHints && isFailedAttempt(submission)) {
      // The author's diagnosis says more than a hint can, so it comes first.
      find(host, submission.diagnosis ? ".diagnosis" : ".headline").after(
        hintPanel(submission, tabs),
      );
    }
  }

  /** Returns a button that puts `code` in the editor, and on the next click restores the draft. */
  function swapButton(/** @type {Code} */ code) {
    const labels = ["Put this code in the editor", "Put your draft back"];
    const swap = button(labels[0], () => {
      const replaced = tabs.get();
      tabs.set(code);
      code = replaced;
      swap.textContent = labels.reverse()[0];
      announce("The editor’s code has been replaced.");
    });
    return swap;
  }

  return {
    /** @type {(text: string, stop: HTMLElement) => void} */
    showWait(text, stop) {
      if (host.contains(stop)) stop.previousSibling?.replaceWith(text);
      else show(waitingNotice(text, stop));
    },
    /** @param {string} text */
    showNotice(text) {
      show(element("p", { class: "notice warn" }, text));
      announce(text);
    },
    /** @type {(report: Report, code: Code) => void} */
    showExamples: (report, code) => showReport(runHeadline(report), report, code),
    showSubmission,
    /** @type {(submission: Submission & Code, number: number) => void} */
    showPast(submission, number) {
      showSubmission(submission);
      const actions = element("div", { class: "actions" }, swapButton(submission));
      const files = Object.entries(submission.files ?? { "": submission.code ?? "" });
      const past = files.map(([path, source]) =>
        listing(`Submission ${number}${path && `: ${path}`}`, source),
      );
      host.prepend(element("div", { class: "past-submission" }, ...past, actions));
      host.focus();
    },
  };
}
