/** Brings the parts of a page marked `data-live` up to date, by asking for the page again. */

import { findAll } from "./dom.js";

export async function refreshLive() {
  const html = await fetch(location.pathname)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => ""); // Out of reach: what the page shows will do until next time.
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
 * Calls `listener` whenever the reader comes back from another tab, window or page.
 * @param {() => unknown} listener
 */
export function onReturn(listener) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  let timer = 0;
  // One return may raise several of these events.
  const returned = () => {
    clearTimeout(timer);
    timer = window.setTimeout(listener, 50);
  };
  // Going back may show a copy of the page from the browser's cache.
  if (arrival?.type === "back_forward") returned();
  addEventListener("focus", returned);
  document.addEventListener("visibilitychange", () => document.hidden || returned());
}
