/** Runs code in the server's sandbox, when it needs a package that the browser does not have. */

import { api, ApiError } from "../api.js";
import * as validate from "../python/validate.js";

/** @import { CellEvent, PythonError, Status, Trace } from "../python/types.d.ts" */

/**
 * The lesson or exercise whose data files and packages the code uses.
 * @typedef {{lesson: string} | {exercise: string}} PageId
 */
/** @typedef {{name: string, source: string, sliders?: Record<string, number>}} Script */

/**
 * Run the scripts in one namespace, and show only the last script's output. Never rejects.
 * @param {Script[]} scripts
 * @param {object} options
 * @param {PageId} options.scope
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
    if (recording) return { status: "ok", trace: validate.trace(recording) };
    const checked = events.map((cellEvents) => cellEvents.map(validate.cellEvent));
    checked.at(-1)?.forEach(onEvent);
    const errors = checked.map((cellEvents) => cellEvents.find((e) => e.type === "error")?.error);
    // An earlier cell may raise an error on purpose, so report it only if the last cell failed too.
    if (!errors.at(-1) && !errors.some(isSandboxError)) return { status: "ok", trace: null };
    for (const [i, error] of errors.slice(0, -1).entries()) {
      if (error) onEvent(dependencyFailedNotice(scripts[i].name, error));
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
 * Return true for an error from the sandbox itself, such as a timeout. These have no line number.
 * @param {PythonError | undefined} error
 */
const isSandboxError = (error) => error?.line === null && !error.frames.length;

/**
 * @param {string} name
 * @param {PythonError} [error]
 * @returns {CellEvent}
 */
export function dependencyFailedNotice(name, error) {
  const how = error ? ` (${error.kind}: ${error.message})` : "";
  const text = `This cell needs ${name}, which failed${how}. Fix that cell first.`;
  return { type: "notice", text };
}
