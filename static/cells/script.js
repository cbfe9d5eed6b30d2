/** Runs one standalone script, in the browser or on the server, depending on its imports. */

import { runOnServer } from "./server.js";

/** @import { Output } from "../output/output.js" */
/** @import { Python, Status, Trace } from "../python/types.d.ts" */

/**
 * @typedef {object} ScriptJob
 * @property {string} name The script's file name in tracebacks.
 * @property {string} source
 * @property {string} [call] A case's call, to run after the source.
 * @property {import("./server.js").PageId} scope
 * @property {Record<string, string>} [files]
 * @property {Output} output Receives the script's output, or the reason why it could not run.
 * @property {AbortSignal} [signal]
 * @property {(text: string) => void} [onWait] Called with a status text when the wait changes.
 */

/** Runs before a case's call. The grader imports the code, so a `__main__` block must not run. */
const RENAME_MODULE_SCRIPT = {
  name: "import",
  source: `import sys
sys.modules["submission"] = sys.modules[__name__]
__name__ = "submission"
del sys`,
};

/**
 * Run a script, and return whether and where it ran. Never rejects.
 * @param {Python} python
 * @param {ScriptJob} job
 */
export async function runScript(python, job) {
  const { status, where } = await execute(python, job, false);
  return { ran: status === "ok" || status === "error", where };
}

/**
 * Run a script and return its trace, or null if there is none. Never rejects.
 * @param {Python} python
 * @param {ScriptJob} job
 */
export async function traceScript(python, job) {
  return (await execute(python, job, true)).trace;
}

/**
 * @param {Python} python
 * @param {ScriptJob} job
 * @param {boolean} trace
 * @returns {Promise<{status: Status, trace: Trace | null, where: "browser" | "server"}>}
 */
async function execute(python, job, trace) {
  const { name, source, call, scope, files, output, signal, onWait } = job;
  const sourceWithCall = call ? `${source.trimEnd()}\n\n${call}` : source;
  output.begin();
  try {
    const [plan] = await python.plan([sourceWithCall], { files, signal });
    const where = plan.missing.length ? "server" : "browser";
    const mustAsk = plan.reads_input && (where === "server" || !python.canWaitForInput);
    const stdin = mustAsk ? await output.askInAdvance([], signal) : [];
    if (!stdin) return { status: "stopped", trace: null, where };
    onWait?.(where === "server" ? "Running on the server…" : "Running…");
    const shared = { stdin, signal, onEvent: output.add };
    if (where === "server") {
      const scripts = [...(call ? [RENAME_MODULE_SCRIPT] : []), { name, source: sourceWithCall }];
      return { where, ...(await runOnServer(scripts, { ...shared, scope, trace })) };
    }
    const run = { ...shared, name, source, call, files, fresh: true, onInput: output.ask };
    if (!trace) return { where, status: await python.run(run), trace: null };
    const recorded = await python.trace(run);
    return { where, status: recorded ? "ok" : "lost", trace: recorded };
  } catch (error) {
    output.add(notRunNotice(error, signal));
    return { where: "browser", status: signal?.aborted ? "stopped" : "lost", trace: null };
  } finally {
    output.end();
  }
}

/**
 * Return a notice that says why the code did not start.
 * @param {unknown} error
 * @param {AbortSignal} [signal]
 * @returns {import("../python/types.d.ts").CellEvent}
 */
export const notRunNotice = (error, signal) => ({
  type: "notice",
  text: signal?.aborted ? "Stopped." : error instanceof Error ? error.message : String(error),
});
