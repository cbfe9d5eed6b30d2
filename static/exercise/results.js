/** The part of the workbench under the editor, which shows the latest result. */

import { announce, button, element } from "../dom.js";
import { listing, renderReport } from "./report.js";
import { examplesHeadline, submissionHeadline } from "./words.js";

/** @import { Report, Submission } from "./types.d.ts" */

/** @type {(words: string, ...more: Node[]) => HTMLElement} */
export const waiting = (words, ...more) =>
  element("p", { class: "waiting" }, element("span", { class: "spinner" }), words, ...more);

/**
 * @param {HTMLElement} host
 * @param {import("../editor/editor.js").Editor} editor
 * @param {import("./report.js").Trial} trial
 */
export function createResults(host, editor, trial) {
  /** @param {...Node} nodes */
  function show(...nodes) {
    // A button in here, such as Stop, may hold the focus, and is about to go.
    if (host.contains(document.activeElement)) host.focus({ preventScroll: true });
    host.replaceChildren(...nodes);
  }

  /** @type {(headline: import("./words.js").Headline, report: Report, code: string) => void} */
  function showReport(headline, report, code) {
    show(renderReport(headline, report, trial));
    const error = report.error ?? report.checks.find((check) => check.case?.error)?.case?.error;
    if (editor.get() === code) editor.markLine(error?.line ?? null);
    const raised = error && `${error.kind}: ${error.message}.`;
    const said = [`${headline.title}.`, headline.detail, raised, report.diagnosis?.message];
    announce(said.filter(Boolean).join(" "));
    host.querySelector(".headline")?.scrollIntoView({ block: "nearest" });
  }

  /** A button that puts `code` in the editor, and then offers back what it replaced. */
  function swapper(/** @type {string} */ code) {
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
    /** @type {(words: string, stop: HTMLElement) => void} */
    wait(words, stop) {
      if (host.contains(stop)) stop.previousSibling?.replaceWith(words);
      else show(waiting(words, stop));
    },
    /** @param {string} words */
    explain(words) {
      show(element("p", { class: "notice warn" }, words));
      announce(words);
    },
    /** @type {(report: Report, code: string) => void} */
    examples: (report, code) => showReport(examplesHeadline(report), report, code),
    /** @type {(submission: Submission, code: string) => void} */
    submission: (submission, code) => showReport(submissionHeadline(submission), submission, code),
    /** @type {(submission: Submission, code: string, number: number) => void} */
    reopened(submission, code, number) {
      showReport(submissionHeadline(submission), submission, code);
      const actions = element("div", { class: "actions" }, swapper(code));
      const past = listing(`Submission ${number}`, code);
      host.prepend(element("div", { class: "reopened" }, past, actions));
      host.focus();
    },
  };
}
