/** The results area under the editor, which shows the latest report or message. */

import { announce, button, element } from "../dom.js";
import { listing, renderReport } from "./report.js";
import { examplesHeadline, submissionHeadline } from "./messages.js";

/** @import { Report, Submission } from "./types.d.ts" */

/** @type {(text: string, ...more: Node[]) => HTMLElement} */
export const waitingNotice = (text, ...more) =>
  element("p", { class: "waiting" }, element("span", { class: "spinner" }), text, ...more);

/**
 * @param {HTMLElement} host
 * @param {import("../editor/editor.js").Editor} editor
 * @param {import("./report.js").CallRunner} runner
 */
export function createResults(host, editor, runner) {
  /** @param {...Node} nodes */
  function show(...nodes) {
    // Keep the focus here if it is on a button, such as Stop, that is about to be removed.
    if (host.contains(document.activeElement)) host.focus({ preventScroll: true });
    host.replaceChildren(...nodes);
  }

  /** @type {(headline: import("./messages.js").Headline, report: Report, code: string) => void} */
  function showReport(headline, report, code) {
    show(renderReport(headline, report, runner));
    const error = report.error ?? report.checks.find((check) => check.case?.error)?.case?.error;
    if (editor.get() === code) editor.markLine(error?.line ?? null);
    const raised = error && `${error.kind}: ${error.message}.`;
    const spoken = [`${headline.title}.`, headline.detail, raised, report.diagnosis?.message];
    announce(spoken.filter(Boolean).join(" "));
    host.querySelector(".headline")?.scrollIntoView({ block: "nearest" });
  }

  /** Returns a button that puts `code` in the editor, and on the next click restores the draft. */
  function swapButton(/** @type {string} */ code) {
    const labels = ["Put this code in the editor", "Put your draft back"];
    const swap = button(labels[0], () => {
      const replaced = editor.get();
      editor.set(code);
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
    /** @type {(report: Report, code: string) => void} */
    showExamples: (report, code) => showReport(examplesHeadline(report), report, code),
    /** @type {(submission: Submission, code: string) => void} */
    showSubmission: (submission, code) =>
      showReport(submissionHeadline(submission), submission, code),
    /** @type {(submission: Submission, code: string, number: number) => void} */
    showPast(submission, code, number) {
      showReport(submissionHeadline(submission), submission, code);
      const actions = element("div", { class: "actions" }, swapButton(code));
      const past = listing(`Submission ${number}`, code);
      host.prepend(element("div", { class: "past-submission" }, past, actions));
      host.focus();
    },
  };
}
