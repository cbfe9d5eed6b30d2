/** Sends code to be graded, and follows it to its verdict. */

import { ApiError, api } from "../api.js";
import { randomId } from "../random-id.js";
import { waitingWords } from "./words.js";

/** @import { Submission } from "./types.d.ts" */

const WAIT_SECONDS = 3;

/** A verdict can be back before the second click of a double click, which must cost no attempt. */
const DOUBLE_CLICK_MS = 1000;

/** Sent again under its key, code cannot be stored twice. The key lasts until it has a reply. */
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
