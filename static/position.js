/** Saves the learner's position, so that Continue on the home page can return to it. */

import { api } from "./api.js";

const TOPIC_DELAY_MS = 1500;

let timer = 0;

/**
 * @param {string} page A lesson's key or an exercise's slug.
 * @param {string} [topic] Saved after a delay, so that scrolling past a topic does not count.
 */
export function savePosition(page, topic) {
  // Ignore a failure: a lost position is not worth interrupting the learner for.
  const send = () => api("PUT", "/api/ui/place", { page, topic }).catch(() => {});
  clearTimeout(timer);
  timer = window.setTimeout(send, topic ? TOPIC_DELAY_MS : 0);
}
