/** The "Try a call" panel, which runs the learner's code and then a call, or steps through both. */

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
 * @param {import("./file-tabs.js").FileTabs} tabs
 */
export function createCallRunner(host, python, { slug, files, program }, tabs) {
  const options = { source: "", label: "A call to try", onRun: () => run() };
  const call = createEditor(find(host, "#call"), options);
  const output = createOutput(find(host, "#call-output"), {
    onError: (error) => tabs.markError(error),
  });
  const callBox = find(host, ".code-box");
  const action = (/** @type {string} */ name) => find(host, `[data-action=${name}]`);
  const stepper = createStepper(find(host, "#call-steps"), {
    onClose: () => action("step").focus(),
  });
  const status = find(host, "#call-status");
  let running = new AbortController();
  const showWait = (/** @type {string} */ text) =>
    status.replaceChildren(element("span", { class: "spinner" }), ` ${text}`);

  /**
   * Stops any earlier run, starts a new one, and shows its progress.
   * @template T
   * @param {(python: Python, job: import("../cells/script.js").ScriptJob) => Promise<T>} perform
   * @param {string[]} [stdin] An example's input, on which to run the program.
   * @returns {Promise<T | undefined>} undefined if a newer run has replaced this one.
   */
  async function start(perform, stdin) {
    running.abort();
    const asProgram = program && (stdin || callBox.hidden);
    if (asProgram) tabs.show(program);
    const thisRun = (running = new AbortController());
    stepper.close();
    tabs.markError();
    showWait("Running…");
    action("stop").hidden = false;
    const result = await perform(python, {
      name: tabs.current().path,
      source: tabs.current().editor.get(),
      modules: tabs.modules(),
      call: asProgram ? undefined : call.get().trim() || undefined,
      stdin,
      scope: { exercise: slug },
      files,
      output,
      signal: thisRun.signal,
      onWait: (text) => running === thisRun && showWait(text),
    });
    if (running !== thisRun) return;
    if (action("stop").matches(":focus")) action("run").focus();
    action("stop").hidden = true;
    status.replaceChildren();
    return result;
  }

  /** @param {string[]} [stdin] */
  async function run(stdin) {
    const result = await start(runScript, stdin);
    if (!result) return;
    const where = result.where === "server" ? "on the server" : "in your browser";
    if (result.ran) status.textContent = `Ran ${where}.`;
    announce(output.summary() || "Your code ran, and showed nothing.");
    host.scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} [stdin] */
  async function step(stdin) {
    const trace = await start(traceScript, stdin);
    if (trace) stepper.show(trace);
    else if (trace === null) announce(output.summary());
    host.scrollIntoView({ block: "nearest" });
  }

  /** @param {"run" | "step"} name */
  const withCase = (name) => (/** @type {import("./report.js").RunnableCase} */ given) => {
    host.setAttribute("open", "");
    tabs.show();
    if (given.call !== undefined) call.set(given.call);
    action(name).focus();
    ({ run, step })[name](given.stdin);
  };

  action("run").addEventListener("click", () => run());
  action("step").addEventListener("click", () => step());
  action("stop").addEventListener("click", () => running.abort());
  return { run: withCase("run"), step: withCase("step"), stop: () => running.abort() };
}
