/** Runs one standalone script, in the browser or on the server, depending on its imports. */

import { runOnServer } from "./server.js";

/** @import { Output } from "../output/output.js" */
/** @import { Python, Status, Trace } from "../python/types.d.ts" */

/**
 * @typedef {object} ScriptJob
 * @property {string} name The script's file name in tracebacks.
 * @property {string} source
 * @property {string} [call] A case's call, to run after the source.
 * @property {string[]} [stdin] The lines that it reads. By default, the user is asked for them.
 * @property {Record<string, string>} [modules] The source of each file that it can import, by path.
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
 * Return a script that makes the modules importable on the server.
 * @param {Record<string, string>} modules
 * @param {string[]} imports What they import. The server chooses packages by the scripts' imports.
 */
const saveModulesScript = (modules, imports) => ({
  name: "your files",
  source: `def save(modules):
    import json, pathlib, sys
    for path, source in json.loads(modules).items():
        pathlib.Path(path).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(path).write_text(source, "utf-8")
    sys.path.insert(0, "")
save(${JSON.stringify(JSON.stringify(modules))})
del save
${imports.map((name) => `if False: import ${name}`).join("\n")}`,
});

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
  const { name, source, call, modules, scope, files, output, signal, onWait } = job;
  const sourceWithCall = call ? `${source.trimEnd()}\n\n${call}` : source;
  output.begin();
  try {
    const sources = [sourceWithCall, ...Object.values(modules ?? {})];
    const plans = await python.plan(sources, { files, signal });
    const own = Object.keys(modules ?? {}).map((path) => path.split(/[/.]/)[0]);
    const missing = plans.flatMap((plan) => plan.missing).filter((each) => !own.includes(each));
    const where = missing.length ? "server" : "browser";
    const readsInput = plans.some((plan) => plan.reads_input);
    const mustAsk = readsInput && (where === "server" || !python.canWaitForInput);
    const stdin = job.stdin ?? (mustAsk ? await output.askInAdvance([], signal) : []);
    if (!stdin) return { status: "stopped", trace: null, where };
    onWait?.(where === "server" ? "Running on the server…" : "Running…");
    const shared = { stdin, signal, onEvent: output.add };
    if (where === "server") {
      const scripts = [...(call ? [RENAME_MODULE_SCRIPT] : []), { name, source: sourceWithCall }];
      const imports = plans.flatMap((plan) => plan.imports);
      if (modules) scripts.unshift(saveModulesScript(modules, imports));
      return { where, ...(await runOnServer(scripts, { ...shared, scope, trace })) };
    }
    const run = { ...shared, name, source, call, modules, files, fresh: true, onInput: output.ask };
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
