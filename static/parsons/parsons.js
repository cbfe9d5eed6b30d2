/** Sets up a Parsons problem, runs the learner's program, and says how it did. */

import { element, find, findAll } from "../dom.js";
import { autosaveDraft, drafts } from "../drafts/drafts.js";
import { renderError } from "../output/error.js";
import { LoadError } from "../python/interpreter.js";
import { createPython } from "../python/python.js";
import { Board } from "./board.js";
import { addControls } from "./controls.js";
import { addDragging } from "./drag.js";

/** @import { ParsonsFailure, ParsonsStep } from "../python/types.d.ts" */

const PROGRAM = "your program";
const SECONDS = 5;
const TOO_SLOW = `It was still running after ${SECONDS} seconds. Look for a loop that never ends.`;
const CRASHED = "Python stopped unexpectedly. Look for a loop or a recursion that never ends.";
const MAX_OUTPUT_LINES = 20;
const SET_FIRST = "A line that gives this name its value must run first.";
/** Replaces the usual advice, which is about what to type. @type {Record<string, string>} */
const ADVICE = {
  IndentationError: "Indent further after a line that ends with a colon, and nowhere else.",
  NameError: SET_FIRST,
  UnboundLocalError: SET_FIRST,
};

/** Not the cells' interpreter, whose state a program could change. It starts on first use. */
const python = createPython();

/** @param {HTMLElement} root */
export function mountParsons(root) {
  const board = new Board(root);
  const [result, stop] = [find(root, ".parsons-result"), find(root, ".parsons-stop")];
  const checkButton = find(root, ".parsons-check");
  const solved = drafts.get(root.dataset.solvedKey ?? "");
  /** @type {AbortController | undefined} */
  let running;

  /** Ends any run, and shows `content` as the result. @param {Node[]} content */
  function show(...content) {
    running?.abort();
    running = undefined;
    if (stop.matches(":focus")) checkButton.focus();
    stop.hidden = true;
    result.replaceChildren(...content);
  }

  async function check() {
    const source = board.get();
    if (!source) return show(notice("warn", "Add some lines to your program first."));
    show(element("p", {}, element("span", { class: "spinner" }), " Running…"));
    const { signal } = (running = new AbortController());
    stop.hidden = false;
    const onStart = () =>
      setTimeout(() => signal.aborted || show(notYet(TOO_SLOW)), SECONDS * 1000);
    const steps = readSteps(root, source);
    try {
      const failure = await python.judgeParsons({ steps, signal, onStart });
      if (signal.aborted) return;
      board.markLine(failure?.error?.frames.findLast((x) => x.file === PROGRAM)?.line ?? null);
      if (failure) return show(describeFailure(failure, steps[failure.step]));
      show(notice("good", element("strong", {}, "Right."), " Your program works."));
      if (solved.source === null) solved.edit(source);
    } catch (error) {
      if (!signal.aborted) show(notice("warn", error instanceof LoadError ? error.message : CRASHED));
    }
  }

  addControls(root, board);
  addDragging(root, board);
  const tools = find(root, ".parsons-bar");
  autosaveDraft({ cell: root.dataset.parsons ?? "", original: "", editor: board, tools });
  board.onChange(() => {
    show();
    python.start();
  });
  solved.onUpdate = () => (find(root, ".badge").hidden = solved.source === null);
  solved.onUpdate();
  checkButton.addEventListener("click", check);
  stop.addEventListener("click", () => show(notice("warn", "Stopped.")));
}

/** @param {HTMLElement} root @param {string} source @returns {ParsonsStep[]} */
function readSteps(root, source) {
  const expected = root.querySelector("[data-output]")?.textContent ?? null;
  const tests = findAll(root, "[data-test]").map(({ dataset }, index) => ({
    name: `test ${index + 1}`,
    source: dataset.test ?? "",
    expected: dataset.expected ?? "",
  }));
  return [{ name: PROGRAM, source, expected }, ...tests];
}

/** @param {ParsonsFailure} failure @param {ParsonsStep} step */
function describeFailure({ error, output }, { name, source, expected }) {
  if (error) {
    const explanation = ADVICE[error.kind] ?? "";
    return notYet("It stopped with an error.", renderError({ ...error, explanation }));
  }
  const isTest = name !== PROGRAM;
  /** @type {(label: string, text: string | null) => Node[]} */
  const row = (label, text) => [element("dt", {}, label), element("dd", {}, listing(text))];
  const rows = [
    ...(isTest ? row("Test", source) : []),
    ...(expected === null ? [] : row("Expected", expected)),
    ...row("Yours gave", output),
  ];
  const summary = isTest ? "It runs, but fails a test." : "It runs, but prints something else.";
  return notYet(summary, element("dl", {}, ...rows));
}

/** @param {string | null} text */
function listing(text) {
  if (!text?.trim()) return "Nothing";
  const lines = text.trimEnd().split("\n");
  if (lines.length > MAX_OUTPUT_LINES) lines.splice(MAX_OUTPUT_LINES, Infinity, "…");
  return element("pre", {}, lines.join("\n"));
}

/** @param {string} tone @param {(Node | string)[]} content */
const notice = (tone, ...content) => element("div", { class: `notice ${tone}` }, ...content);

/** @param {string} summary @param {Node[]} details */
const notYet = (summary, ...details) =>
  notice("bad", element("strong", {}, "Not yet."), ` ${summary}`, ...details);
