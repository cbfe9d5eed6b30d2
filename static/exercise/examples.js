/** Tries code on an exercise's public cases: in the browser where it can, or else on the server. */

import { api } from "../api.js";

/** @import { Python } from "../python/types.d.ts" */
/** @import { Check, Example, Exercise, Report } from "./types.d.ts" */

/**
 * @param {Python} python
 * @param {Exercise} exercise
 * @param {string} source
 * @param {{signal: AbortSignal, onWait: (words: string) => void}} job
 * @returns {Promise<Report>}
 */
export async function tryExamples(python, { slug, files }, source, { signal, onWait }) {
  const url = `/api/ui/exercises/${slug}/examples`;
  onWait("Running the examples…");
  const examples = await examplesAt(url, signal);

  async function browserWillDo() {
    if (!examples.every(({ recording }) => recording !== null)) return false;
    onWait("Starting Python…");
    // If Python cannot be loaded here, the server can still run them.
    const plans = await python.plan([source], { files, signal }).catch(() => []);
    signal.throwIfAborted();
    return plans[0]?.missing.length === 0;
  }

  if (!(await browserWillDo())) {
    onWait("Running the examples on the server…");
    return api("POST", url, { code: source }, { signal });
  }

  /** @type {Check[]} */
  const checks = [];
  for (const { title, recording } of examples) {
    onWait(`Running example ${checks.length + 1} of ${examples.length}…`);
    const result = await python.tryExample({ source, recording: recording ?? "", files, signal });
    // The code failed as it loaded, and would for every example.
    if (result.verdict === "invalid" || result.error) return { ...result, checks: [] };
    checks.push({ title, ...result });
    if (result.verdict === "too_slow" && checks.length < examples.length) {
      return { verdict: result.verdict, checks, message: "The others were not tried." };
    }
  }
  const failed = checks.find(({ verdict }) => verdict !== "passed");
  return { verdict: failed?.verdict ?? "passed", checks };
}

/** @type {Example[] | undefined} */
let lastSeen;

/**
 * Asked for each time, since the author may mend them; the last answer serves when offline.
 * @type {(url: string, signal: AbortSignal) => Promise<Example[]>}
 */
async function examplesAt(url, signal) {
  try {
    return (lastSeen = (await api("GET", url, undefined, { signal })).examples);
  } catch (error) {
    if (lastSeen && !signal.aborted) return lastSeen;
    throw error;
  }
}
