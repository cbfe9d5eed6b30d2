/** The "Where should I look?" button of a failed submission, and the hint that it fetches. */

import { api } from "../../api.js";
import { announce, button, element, ignoreDoubleClick } from "../../dom.js";
import { withCode } from "../../output/error.js";
import { listing, waitingNotice } from "../report.js";

/** @import { Code, Lines, Submission } from "../types.d.ts" */

/** @typedef {{lines: Lines, message: string | null}} Hint */

const QUESTIONS = ["Where should I look?", "What kind of change?"];

/**
 * @param {Submission & Code} submission
 * @param {import("../file-tabs.js").FileTabs} tabs
 */
export function hintPanel(submission, tabs) {
  const [answer, status] = [element("div"), element("div")];
  const ask = button(QUESTIONS[0], askForMore);
  const panel = element("div", { class: "automatic-hint", tabindex: "-1" }, answer, status, ask);
  let level = 1;

  async function askForMore() {
    if (ask.ariaDisabled) return;
    ask.ariaDisabled = "true";
    status.replaceChildren(waitingNotice("Trying small changes to your code…"));
    try {
      const hint = await fetchHint(submission.id, level);
      status.replaceChildren();
      // A newer result may have replaced this one during the search.
      if (panel.isConnected) show(hint);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      status.replaceChildren(element("p", { class: "notice bad" }, message));
      announce(message);
    } finally {
      ask.ariaDisabled = null;
    }
  }

  /** @param {Hint} hint */
  function show({ lines, message }) {
    const text = message ?? `Look at ${describeLines(lines, Boolean(submission.files))}.`;
    const isInEditor = tabs.holds(submission);
    if (isInEditor) tabs.markHint(lines);
    const quoted = isInEditor ? [] : quoteLines(lines, tabs.filesOf(submission));
    const notice = element("p", { class: "notice warn" }, ...withCode(text));
    answer.replaceChildren(notice, ...quoted);
    announce(text);
    ignoreDoubleClick();
    if (message === null) return void (ask.textContent = QUESTIONS[level++]);
    if (ask.matches(":focus")) panel.focus({ preventScroll: true });
    ask.remove();
  }

  return panel;
}

/** @type {(id: number, level: number) => Promise<Hint>} */
async function fetchHint(id, level) {
  for (;;) {
    const reply = await api("POST", `/api/ui/submissions/${id}/hint`, { level });
    if (!reply.searching) return reply;
  }
}

/** @type {(lines: Lines, namesFiles: boolean) => string} */
function describeLines(lines, namesFiles) {
  const list = new Intl.ListFormat("en-GB");
  const places = Object.entries(lines).map(([path, numbers]) => {
    const where = `line${numbers.length > 1 ? "s" : ""} ${list.format(numbers.map(String))}`;
    return namesFiles ? `${where} of ${path}` : where;
  });
  return places.join(", and ");
}

/**
 * Shows the lines as they were submitted, since the editor's may have moved.
 * @type {(lines: Lines, files: import("../types.d.ts").Files) => HTMLElement[]}
 */
const quoteLines = (lines, files) =>
  Object.entries(lines).map(([path, numbers]) => {
    const source = (files[path] ?? "").split(/\r\n?|\n/);
    const text = numbers.map((number) => `${number}  ${source[number - 1] ?? ""}`).join("\n");
    return listing("As you submitted it", text);
  });
