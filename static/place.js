/** Tells the server where the learner is, so that the home page can bring them back. */

import { api } from "./api.js";

const DWELL_MS = 1500;

let timer = 0;

/**
 * @param {string} page A lesson's key or an exercise's slug.
 * @param {string} [topic] Counts only if they stay, rather than scroll past.
 */
export function notePlace(page, topic) {
  // A lost bookmark is not worth interrupting the reader for.
  const send = () => api("PUT", "/api/ui/place", { page, topic }).catch(() => {});
  clearTimeout(timer);
  timer = window.setTimeout(send, topic ? DWELL_MS : 0);
}
