/** Runs a call after the learner's code, or steps through it. */

import { runScript, traceScript } from "../cells/script.js";
import { announce, element, find } from "../dom.js";
import { createEditor } from "../editor/editor.js";
import { createOutput } from "../output/output.js";
import { createStepper } from "../stepper/stepper.js";

/** @import { Python } from "../python/types.d.ts" */

/**
 * @param {HTMLElement} host
 * @param {Python} python
 * @param {import("./types.d.ts").Exercise} exercise
 * @param {import("../editor/editor.js").Editor} code
 */
export function createTrial(host, python, { slug, files }, code) {
  const options = { source: "", label: "A call to try", onRun: run };
  const call = createEditor(find(host, "#call"), options);
  const output = createOutput(find(host, "#trial-output"), {
    onError: (error) => code.markLine(error.line),
  });
  const action = (/** @type {string} */ name) => find(host, `[data-action=${name}]`);
  const stepper = createStepper(find(host, "#trial-steps"), {
    onClose: () => action("step").focus(),
  });
  const status = find(host, "#trial-status");
  let running = new AbortController();
  const showWait = (/** @type {string} */ words) =>
    status.replaceChildren(element("span", { class: "spinner" }), ` ${words}`);

  /**
   * Ends whatever was running, and shows that the new job is.
   * @template T
   * @param {(python: Python, job: import("../cells/script.js").ScriptJob) => Promise<T>} perform
   * @returns {Promise<T | undefined>} Nothing if another job has taken its place.
   */
  async function start(perform) {
    running.abort();
    const mine = (running = new AbortController());
    stepper.close();
    code.markLine(null);
    showWait("Running…");
    action("stop").hidden = false;
    const result = await perform(python, {
      name: "submission.py",
      source: code.get(),
      call: call.get().trim() || undefined,
      scope: { exercise: slug },
      files,
      output,
      signal: mine.signal,
      onWait: (words) => running === mine && showWait(words),
    });
    if (running !== mine) return;
    if (action("stop").matches(":focus")) action("run").focus();
    action("stop").hidden = true;
    status.replaceChildren();
    return result;
  }

  async function run() {
    const result = await start(runScript);
    if (!result) return;
    const where = result.where === "server" ? "on the server" : "in your browser";
    if (result.ran) status.textContent = `Ran ${where}.`;
    announce(output.summary() || "Your code ran, and showed nothing.");
    host.scrollIntoView({ block: "nearest" });
  }

  async function step() {
    const trace = await start(traceScript);
    if (trace) stepper.show(trace);
    else if (trace === null) announce(output.summary());
    host.scrollIntoView({ block: "nearest" });
  }

  /** @param {"run" | "step"} name */
  const withCall = (name) => (/** @type {string} */ text) => {
    host.setAttribute("open", "");
    call.set(text);
    action(name).focus();
    action(name).click();
  };

  action("run").addEventListener("click", run);
  action("step").addEventListener("click", step);
  action("stop").addEventListener("click", () => running.abort());
  return { run: withCall("run"), step: withCall("step"), stop: () => running.abort() };
}
