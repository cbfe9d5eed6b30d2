/** Keeps an open page up to date when the user's work changes. */

import { api } from "./api.js";
import { findAll } from "./dom.js";

/** Fetches the page again, and updates each element that has the `data-live` attribute. */
export async function refreshLiveParts() {
  // If the server is unreachable, or the session has changed, leave the page as it is.
  const html = await api("GET", location.pathname + location.search).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of findAll(document, "[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    if (!replacement || replacement.textContent === part.textContent) continue;
    const focused = findAll(part, "a, button").findIndex((each) => each.matches(":focus"));
    part.replaceChildren(...replacement.childNodes);
    findAll(part, "a, button")[focused]?.focus({ preventScroll: true });
  }
}

/**
 * Calls `listener` whenever the user comes back from another tab or window.
 * @param {() => unknown} listener
 */
export function onPageReturn(listener) {
  let timer = 0;
  // One return can fire several of these events, so debounce them.
  const schedule = () => {
    clearTimeout(timer);
    timer = window.setTimeout(listener, 50);
  };
  addEventListener("focus", schedule);
  document.addEventListener("visibilitychange", () => document.hidden || schedule());
}

/**
 * Calls `update` again and again, with a pause after each call ends. A hidden page is skipped.
 * @param {() => Promise<unknown>} update
 * @param {number} pauseMs
 */
export async function pollWhileVisible(update, pauseMs) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (!document.hidden) await update();
  }
}
