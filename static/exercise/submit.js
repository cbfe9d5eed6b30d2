/** Sends code to be graded, and waits for its verdict. */

import { ApiError, api } from "../api.js";
import { randomId } from "../random-id.js";
import { waitingMessage } from "./messages.js";

/** @import { Submission } from "./types.d.ts" */

const WAIT_SECONDS = 3;

/** A verdict can arrive during a double click. The second click must not use an attempt. */
const DOUBLE_CLICK_MS = 1000;

/**
 * The last submission's idempotency key, which stops the same code from being stored twice.
 * The key is reused until DOUBLE_CLICK_MS after the server replies.
 */
let last = { code: "", key: "", until: 0 };

/**
 * Resolves once the code is stored, and perhaps already graded.
 * @type {(slug: string, code: string) => Promise<Submission>}
 */
export async function submit(slug, code) {
  const isRepeat = code === last.code && performance.now() < last.until;
  last = { code, key: isRepeat ? last.key : randomId(), until: Infinity };
  const headers = { "Idempotency-Key": last.key };
  const url = `/api/v1/exercises/${slug}/submissions?wait=1`;
  const submission = await api("POST", url, { code }, { headers });
  last.until = performance.now() + DOUBLE_CLICK_MS;
  return submission;
}

/**
 * Polls until the submission is graded, even if the connection drops or the server restarts.
 * @param {number} id
 * @param {(text: string) => void} onWait
 * @returns {Promise<Submission & {code: string}>}
 */
export async function waitForVerdict(id, onWait) {
  for (;;) {
    const pause = new Promise((resolve) => setTimeout(resolve, WAIT_SECONDS * 1000));
    try {
      const submission = await api("GET", `/api/v1/submissions/${id}?wait=${WAIT_SECONDS}`);
      if (submission.status === "done") return submission;
      onWait(waitingMessage(submission));
    } catch (error) {
      if (!isTemporary(error)) throw error;
      onWait("Your code is stored. Waiting to hear from the server…");
    }
    await pause;
  }
}

/** @param {unknown} error */
const isTemporary = (error) =>
  error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
