// Python for a page: a queue of jobs in front of an interpreter that is replaced when it dies.

import { CAN_ASK, Ended } from "./connection.js";
import { Interpreter, Unavailable } from "./interpreter.js";
import * as untrusted from "./untrusted.js";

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
  function enter(next) {
    state = next;
    for (const listener of listeners) listener(state);
  }

  function started() {
    if (interpreter) return interpreter;
    let worked = false;
    interpreter = new Interpreter(() => {
      interpreter = null;
      if (!worked) return enter("failed");
      generation += 1;
      started();
    });
    const onReady = () => {
      worked = true;
      enter("idle");
    };
    interpreter.ready.then(onReady, console.warn);
    enter("starting");
    return interpreter;
  }

  /**
   * Do some work once earlier jobs are done, and the files and packages that it needs are in place.
   * @template T
   * @param {Job & {source?: string}} job
   * @param {(python: Interpreter, signal: AbortSignal) => Promise<T>} work
   * @returns {Promise<T>} Rejects with an AbortError if, and only if, the job was stopped.
   */
  function inTurn(job, work) {
    const signal = job.signal ?? new AbortController().signal;
    const turn = unlessAborted(queue, signal).then(async () => {
      const python = started();
      await unlessAborted(python.ready, signal);
      try {
        await python.provideFiles(job.files ?? {}, signal);
        const packages = job.source ? await python.packagesFor(job.source, signal) : [];
        if (packages.length > 0) {
          enter("starting");
          await python.install(packages, signal);
        }
        enter("busy");
        return await work(python, signal);
      } finally {
        if (python === interpreter) enter("idle");
      }
    });
    queue = Promise.allSettled([queue, turn]);
    return turn.catch((cause) => {
      throw signal.aborted ? new Stopped(cause instanceof Ended) : cause;
    });
  }

  /**
   * @template T
   * @param {"run" | "trace"} type @param {Run} job @param {(reply: unknown) => T} parse
   */
  function execute(type, job, parse) {
    const { name, source, call, fresh = false, sliders = {}, stdin, onEvent, onInput } = job;
    const request = { type, name, source, call, fresh, sliders, stdin };
    return inTurn({ ...job, source: `${source}\n${call ?? ""}` }, (python, signal) =>
      python.ask(request, { onEvent, onInput, signal }, parse),
    );
  }

  return {
    start: () => started().ready.then(() => true, () => false),

    onState(listener) {
      listeners.push(listener);
      listener(state);
    },

    run: (job) =>
      execute("run", job, (ok) => (ok === true ? "ok" : "error")).catch((error) => {
        notify(job, error);
        return error instanceof Stopped ? "stopped" : "lost";
      }),

    trace: (job) =>
      execute("trace", job, untrusted.trace).catch((error) => {
        notify(job, error, "Stopped.");
        return null;
      }),

    tryExample: (job) => inTurn(job, (python, signal) => tryExample(python, job, signal)),

    plan: (sources, job = {}) =>
      inTurn(job, async (python, signal) => {
        const plans = await python.ask({ type: "plan", sources }, { signal }, untrusted.plans);
        for (const plan of plans) plan.missing = plan.missing.filter((m) => !python.providerOf(m));
        return plans;
      }),

    get generation() {
      return generation;
    },

    canAsk: CAN_ASK,
  };
}

class Stopped extends Error {
  name = "AbortError";

  /** @param {boolean} byForce */
  constructor(byForce) {
    super("Stopped.");
    this.byForce = byForce;
  }
}

/**
 * @param {Interpreter} python @param {{source: string, recording: string}} example
 * @param {AbortSignal} stopped
 * @returns {Promise<ExampleResult>}
 */
async function tryExample(python, { source, recording }, stopped) {
  const late = AbortSignal.timeout(EXAMPLE_SECONDS * 1000);
  const signal = AbortSignal.any([stopped, late]);
  try {
    const request = { type: "example", source, recording };
    return await python.ask(request, { signal }, untrusted.exampleResult);
  } catch (error) {
    if (stopped.aborted) throw error;
    if (!late.aborted) return { verdict: "crashed", message: explanationOf(error) };
    const message = `It was still running after ${EXAMPLE_SECONDS} seconds.`;
    return { verdict: "too_slow", message: `${message} Look for a loop that never ends.` };
  }
}

/**
 * Tell the reader why a job did not finish. A cell that stops when asked has said so itself.
 * @param {Run} job @param {unknown} error @param {string} [ifAsked]
 */
function notify(job, error, ifAsked) {
  const forced = `Stopped. ${RESTARTED}`;
  const text =
    error instanceof Stopped ? (error.byForce ? forced : ifAsked) : explanationOf(error);
  if (text) job.onEvent?.({ type: "notice", text });
}

/** @param {unknown} error */
function explanationOf(error) {
  console.warn(error);
  if (error instanceof Unavailable) return error.message;
  const overflowed = /call stack|too much recursion/i.test(String(error));
  return `${overflowed ? TOO_DEEP : "The interpreter could not go on."} ${RESTARTED}`;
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
