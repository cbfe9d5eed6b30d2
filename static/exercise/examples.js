/** Runs code on an exercise's examples: in the browser if possible, or else on the server. */

import { api } from "../api.js";

/** @import { Python } from "../python/types.d.ts" */
/** @import { Check, Example, Code, Exercise, Report } from "./types.d.ts" */

/**
 * @param {Python} python
 * @param {Exercise} exercise
 * @param {Code} code
 * @param {{signal: AbortSignal, onWait: (text: string) => void}} job
 * @returns {Promise<Report>}
 */
export async function tryExamples(python, exercise, code, { signal, onWait }) {
  const { slug, files } = exercise;
  const source = code.code ?? "";
  const url = `/api/ui/exercises/${slug}/examples`;
  onWait("Running the examples…");
  if (exercise.examples === "server") return api("POST", url, code, { signal });
  const examples = await fetchExamples(url, signal);

  async function canRunInBrowser() {
    if (!examples.every(({ recording }) => recording !== null)) return false;
    onWait("Starting Python…");
    // If Python cannot be loaded here, the server can still run the examples.
    const plans = await python.plan([source], { files, signal }).catch(() => []);
    signal.throwIfAborted();
    return plans[0]?.missing.length === 0;
  }

  if (!(await canRunInBrowser())) {
    onWait("Running the examples on the server…");
    return api("POST", url, code, { signal });
  }

  /** @type {Check[]} */
  const checks = [];
  for (const { title, recording } of examples) {
    onWait(`Running example ${checks.length + 1} of ${examples.length}…`);
    const result = await python.tryExample({ source, recording: recording ?? "", files, signal });
    // The code failed while loading, so it would fail on every other example too.
    if (result.verdict === "invalid" || result.error) return { ...result, checks: [] };
    checks.push({ title, ...result });
    if (result.verdict === "too_slow" && checks.length < examples.length) {
      return { verdict: result.verdict, checks, message: "The rest were not run." };
    }
  }
  const failed = checks.find(({ verdict }) => verdict !== "passed");
  return { verdict: failed?.verdict ?? "passed", checks };
}

/** @type {Example[] | undefined} */
let lastFetched;

/**
 * Fetches the examples each time, since the author may fix them. Offline, reuses the last set.
 * @type {(url: string, signal: AbortSignal) => Promise<Example[]>}
 */
async function fetchExamples(url, signal) {
  try {
    return (lastFetched = (await api("GET", url, undefined, { signal })).examples);
  } catch (error) {
    if (lastFetched && !signal.aborted) return lastFetched;
    throw error;
  }
}
