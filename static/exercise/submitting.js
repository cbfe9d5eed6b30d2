/** Sends code to be graded, and follows it to its verdict. */

import { ApiError, api } from "../api.js";
import { randomId } from "../random-id.js";
import { waitingWords } from "./words.js";

/** @import { Submission } from "./types.d.ts" */

const WAIT_SECONDS = 3;

/** Code whose reply never came. Sent again under its key, it cannot be stored twice. */
let unanswered = { code: "", key: randomId() };

/**
 * Resolves once the code is stored, and perhaps already graded.
 * @type {(slug: string, code: string) => Promise<Submission>}
 */
export async function submit(slug, code) {
  if (unanswered.code !== code) unanswered = { code, key: randomId() };
  const headers = { "Idempotency-Key": unanswered.key };
  const url = `/api/v1/exercises/${slug}/submissions?wait=1`;
  const submission = await api("POST", url, { code }, { headers });
  unanswered = { code, key: randomId() };
  return submission;
}

/**
 * Waits for the verdict, through a lost connection or a restart of the server.
 * @param {number} id
 * @param {(words: string) => void} onWait
 * @returns {Promise<Submission & {code: string}>}
 */
export async function graded(id, onWait) {
  for (;;) {
    const pause = new Promise((resolve) => setTimeout(resolve, WAIT_SECONDS * 1000));
    try {
      const submission = await api("GET", `/api/v1/submissions/${id}?wait=${WAIT_SECONDS}`);
      if (submission.status === "done") return submission;
      onWait(waitingWords(submission));
    } catch (error) {
      if (!mayPass(error)) throw error;
      onWait("Your code is stored. Waiting to hear from the server…");
    }
    await pause;
  }
}

/** @param {unknown} error */
const mayPass = (error) =>
  error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
