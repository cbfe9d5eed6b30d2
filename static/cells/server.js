/** Runs code in the server's sandbox, for the packages that the browser lacks. */

import { api, ApiError } from "../api.js";
import * as untrusted from "../python/untrusted.js";

/** @import { CellEvent, PythonError, Status, Trace } from "../python/types.d.ts" */

/** @typedef {{lesson: string} | {exercise: string}} Scope Whose data files and packages to use. */
/** @typedef {{name: string, source: string, sliders?: Record<string, number>}} Script */

/**
 * Runs the scripts in one namespace, and shows only what the last one does. Never rejects.
 * @param {Script[]} scripts
 * @param {object} options
 * @param {Scope} options.scope
 * @param {string[]} options.stdin
 * @param {boolean} options.trace
 * @param {(event: CellEvent) => void} options.onEvent
 * @param {AbortSignal} [options.signal]
 * @returns {Promise<{status: Status, trace: Trace | null}>}
 */
export async function runOnServer(scripts, { scope, stdin, trace, onEvent, signal }) {
  try {
    const body = { ...scope, cells: scripts, stdin, trace };
    /** @type {{events: {type: string}[][]}} */
    const { events } = await api("POST", "/api/ui/cells", body, { signal });
    const recording = events.at(-1)?.find(({ type }) => type === "trace");
    if (recording) return { status: "ok", trace: untrusted.trace(recording) };
    const checked = events.map((ofOne) => ofOne.map(untrusted.cellEvent));
    checked.at(-1)?.forEach(onEvent);
    const errors = checked.map((ofOne) => ofOne.find((event) => event.type === "error")?.error);
    // A lesson may raise an error above on purpose, so those count only if this one suffered.
    if (!errors.at(-1) && !errors.some(endedTheRun)) return { status: "ok", trace: null };
    for (const [i, error] of errors.slice(0, -1).entries()) {
      if (error) onEvent(failureAbove(scripts[i].name, error));
    }
    return { status: "error", trace: null };
  } catch (error) {
    const reason = error instanceof ApiError ? error.message : "Its output could not be read.";
    const text = signal?.aborted ? "Stopped." : `This code has to run on the server. ${reason}`;
    onEvent({ type: "notice", text });
    return { status: signal?.aborted ? "stopped" : "lost", trace: null };
  }
}

/**
 * The sandbox's own errors, such as running out of time, come from no line.
 * @param {PythonError | undefined} error
 */
const endedTheRun = (error) => error?.line === null && !error.frames.length;

/**
 * @param {string} name
 * @param {PythonError} [error]
 * @returns {CellEvent}
 */
export function failureAbove(name, error) {
  const how = error ? ` (${error.kind}: ${error.message})` : "";
  return { type: "notice", text: `This cell needs ${name}, which failed${how}. Mend that first.` };
}
