/** The list of a learner's past submissions. */

import { button, element, find } from "../dom.js";
import { moment } from "../time.js";
import { verdictMark } from "./report.js";
import { outcome } from "./words.js";

/** @import { Summary } from "./types.d.ts" */

/**
 * @param {HTMLElement} host
 * @param {Summary[]} submissions Newest first.
 * @param {(id: number, number: number) => void} onOpen
 */
export function showHistory(host, submissions, onOpen) {
  const rows = submissions.map((summary, i) => {
    const number = submissions.length - i;
    const open = button("Open", () => onOpen(summary.id, number), "quiet small");
    open.ariaLabel = `Open submission ${number}`;
    const mark = verdictMark(summary.status === "done" ? summary.verdict : "invalid");
    const words = element("span", {}, `${number}. ${outcome(summary)}`);
    return element("li", {}, mark, words, moment(summary.received_at), open);
  });
  host.hidden = !rows.length;
  find(host, "summary").textContent = `Past submissions (${rows.length})`;
  find(host, "ol").replaceChildren(...rows);
}
