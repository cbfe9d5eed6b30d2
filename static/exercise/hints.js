/** Opening a hint offers the next, and is remembered. */

import { api } from "../api.js";
import { findAll } from "../dom.js";

/** @param {string} slug */
export function offerHints(slug) {
  const hints = findAll(document, ".hints > .hint");
  hints.forEach((hint, i) => {
    if (hint.hasAttribute("open")) return;
    hint.addEventListener("toggle", () => opened(i + 1), { once: true });
  });

  /** @param {number} count */
  function opened(count) {
    hints[count]?.classList.remove("later");
    // If this is lost, the hint is merely closed on the next visit.
    api("PUT", `/api/ui/exercises/${slug}/hints`, { opened: count }).catch(() => {});
  }
}
