// Runs Python for a page. Jobs wait in a queue, and the interpreter is replaced if it dies.

import { CAN_WAIT_FOR_INPUT, WorkerEndedError } from "./connection.js";
import { Interpreter, LoadError } from "./interpreter.js";
import * as validate from "./validate.js";

/** @import { ExampleResult, Job, Python, Run, State } from "./types.d.ts" */

const EXAMPLE_SECONDS = 10;
const RESTARTED = "Python has been restarted, so its variables are gone.";
const TOO_DEEP =
  "The calls went deeper than the browser allows. " +
  "Look for a recursion that does not end, or rewrite it as a loop.";

/** @returns {Python} */
export function createPython() {
  /** @type {Interpreter | null} */
  let interpreter = null;
  /** @type {State} */
  let state = "off";
  /** @type {((state: State) => void)[]} */
  const listeners = [];
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let generation = 0;

  /** @param {State} next */
  function setState(next) {
    state = next;
    for (const listener of listeners) listener(state);
  }

  function ensureStarted() {
    if (interpreter) return interpreter;
    let wasReady = false;
    interpreter = new Interpreter(() => {
      interpreter = null;
      if (!wasReady) return setState("failed");
      generation += 1;
      ensureStarted();
    });
    const onReady = () => {
      wasReady = true;
      setState("idle");
    };
    interpreter.ready.then(onReady, console.warn);
    setState("starting");
    return interpreter;
  }

  /**
   * Run `work` after the earlier jobs, once the job's files and packages are in place.
   * @template T
   * @param {Job & {source?: string}} job
   * @param {(python: Interpreter, signal: AbortSignal) => Promise<T>} work
   * @returns {Promise<T>} Rejects with an AbortError if, and only if, the job was stopped.
   */
  function enqueue(job, work) {
    const signal = job.signal ?? new AbortController().signal;
    const result = unlessAborted(queue, signal).then(async () => {
      const python = ensureStarted();
      await unlessAborted(python.ready, signal);
      try {
        await python.provideFiles(job.files ?? {}, signal);
        const packages = job.source ? await python.missingPackages(job.source, signal) : [];
        if (packages.length > 0) {
          setState("starting");
          await python.install(packages, signal);
        }
        setState("busy");
        return await work(python, signal);
      } finally {
        if (python === interpreter) setState("idle");
      }
    });
    queue = Promise.allSettled([queue, result]);
    return result.catch((cause) => {
      throw signal.aborted ? new StoppedError(cause instanceof WorkerEndedError) : cause;
    });
  }

  /**
   * @template T
   * @param {"run" | "trace"} type @param {Run} job @param {(reply: unknown) => T} parse
   */
  function execute(type, job, parse) {
    const { name, source, call, fresh = false, sliders = {}, stdin, onEvent, onInput } = job;
    const { modules, seed, checkpoint } = job;
    const request = { type, name, source, call, modules, fresh, sliders, seed, stdin };
    const allCode = [source, call ?? "", ...Object.values(modules ?? {})].join("\n");
    return enqueue({ ...job, source: allCode }, async (python, signal) => {
      if (checkpoint) await python.saveCheckpoint(checkpoint, allCode, signal);
      return python.request(request, { onEvent, onInput, signal }, parse);
    });
  }

  return {
    start: () => ensureStarted().ready.then(() => true, () => false),

    onState(listener) {
      listeners.push(listener);
      listener(state);
    },

    run: (job) =>
      execute("run", job, (ok) => (ok === true ? "ok" : "error")).catch((error) => {
        showFailure(job, error);
        return error instanceof StoppedError ? "stopped" : "lost";
      }),

    trace: (job) =>
      execute("trace", job, validate.trace).catch((error) => {
        showFailure(job, error, "Stopped.");
        return null;
      }),

    tryExample: (job) => enqueue(job, (python, signal) => tryExample(python, job, signal)),

    judgeParsons: ({ steps, onStart, ...job }) =>
      enqueue(job, async (python, signal) => {
        await unlessAborted(python.complete, signal);
        onStart();
        return python.request({ type: "parsons", steps }, { signal }, validate.parsonsFailure);
      }),

    plan: (sources, job = {}) =>
      enqueue(job, async (python, signal) => {
        const plans = await python.request({ type: "plan", sources }, { signal }, validate.plans);
        for (const plan of plans) plan.missing = plan.missing.filter((m) => !python.findPackage(m));
        return plans;
      }),

    saveFirstCheckpoint: (job) =>
      enqueue(job, (python, signal) =>
        python.saveCheckpoint({ position: 0, isOptional: false }, "", signal),
      ),

    rewind: (position) =>
      enqueue({}, async (python) => {
        const reached = await python.rewind(position);
        if (reached === null) python.end();
        return reached ?? 0;
      }),

    async restart() {
      await enqueue({}, async (python) => python.end());
      await ensureStarted().ready;
    },

    get generation() {
      return generation;
    },

    canWaitForInput: CAN_WAIT_FOR_INPUT,
  };
}

class StoppedError extends Error {
  name = "AbortError";

  /** @param {boolean} restarted True if Python had to be restarted to stop the job. */
  constructor(restarted) {
    super("Stopped.");
    this.restarted = restarted;
  }
}

/**
 * @param {Interpreter} python @param {{source: string, recording: string}} example
 * @param {AbortSignal} stopped
 * @returns {Promise<ExampleResult>}
 */
async function tryExample(python, { source, recording }, stopped) {
  // A slow download must not count as the example's time.
  await unlessAborted(python.complete, stopped);
  const timeout = AbortSignal.timeout(EXAMPLE_SECONDS * 1000);
  // The oldest browsers that we support lack AbortSignal.any.
  const either = new AbortController();
  const { signal } = either;
  for (const cause of [stopped, timeout]) cause.addEventListener("abort", () => either.abort());
  try {
    stopped.throwIfAborted();
    const request = { type: "example", source, recording };
    return await python.request(request, { signal }, validate.exampleResult);
  } catch (error) {
    if (stopped.aborted) throw error;
    if (!timeout.aborted) return { verdict: "crashed", message: explainFailure(error) };
    const message = `It was still running after ${EXAMPLE_SECONDS} seconds.`;
    return { verdict: "too_slow", message: `${message} Look for a loop that never ends.` };
  }
}

/**
 * Tell the user why a job did not finish. An interrupted cell prints its own notice, so nothing is
 * shown for an interrupt unless `interruptedText` is given.
 * @param {Run} job @param {unknown} error @param {string} [interruptedText]
 */
function showFailure(job, error, interruptedText) {
  let text = interruptedText;
  if (!(error instanceof StoppedError)) text = explainFailure(error);
  else if (error.restarted) text = `Stopped. ${RESTARTED}`;
  if (text) job.onEvent?.({ type: "notice", text });
}

/** @param {unknown} error */
function explainFailure(error) {
  console.warn(error);
  if (error instanceof LoadError) return error.message;
  // Browsers have no error type for a stack overflow, so only their message identifies one.
  const overflowed = /call stack|too much recursion/i.test(String(error));
  return `${overflowed ? TOO_DEEP : "Python stopped unexpectedly."} ${RESTARTED}`;
}

/** @template T @param {Promise<T>} promise @param {AbortSignal} signal @returns {Promise<T>} */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
