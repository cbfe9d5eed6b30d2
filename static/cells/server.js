/** Runs code in the server's sandbox, for the packages that the browser lacks. */

import { api } from "../api.js";

/** @import { CellEvent, Status, Trace } from "../python/types.d.ts" */

/** @typedef {{lesson: string} | {exercise: string}} Scope Whose data files and packages to use. */
/** @typedef {{name: string, source: string, sliders?: Record<string, number>}} Script */

/**
 * Runs the scripts in one namespace, and reports on the last. Never rejects.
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
  /** @type {(CellEvent | (Trace & {type: "trace"}))[][]} */
  let events;
  try {
    const body = { ...scope, cells: scripts, stdin, trace };
    ({ events } = await api("POST", "/api/ui/cells", body, { signal }));
  } catch (error) {
    const stopped = signal?.aborted;
    const reason = error instanceof Error ? error.message : String(error);
    onEvent({ type: "notice", text: stopped ? "Stopped." : `This has to run on the server. ${reason}` });
    return { status: stopped ? "stopped" : "lost", trace: null };
  }
  const own = events[scripts.length - 1] ?? [];
  for (const event of own) if (event.type !== "trace") onEvent(event);
  const failed = events.length < scripts.length || own.some(({ type }) => type === "error");
  if (failed) {
    for (const [i, { name }] of scripts.slice(0, -1).entries()) {
      const error = events[i]?.find((event) => event.type === "error")?.error;
      if (error) onEvent(failureAbove(name, `${error.kind}: ${error.message}`));
    }
  }
  const recorded = own.find((event) => event.type === "trace");
  return { status: failed ? "error" : "ok", trace: recorded ?? null };
}

/**
 * @param {string} name
 * @param {string} [reason]
 * @returns {CellEvent}
 */
export const failureAbove = (name, reason) => ({
  type: "notice",
  text: `${name} has to run before this one, and it failed${reason ? ` with ${reason}` : ""}. Mend that first.`,
});
