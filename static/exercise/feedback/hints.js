/** Shows the next hint when one is opened, and saves how many have been opened. */

import { api } from "../../api.js";
import { findAll } from "../../dom.js";

/** @param {string} slug */
export function mountHints(slug) {
  const hints = findAll(document, ".hints > .hint");
  hints.forEach((hint, i) => {
    if (hint.hasAttribute("open")) return;
    hint.addEventListener("toggle", () => onOpened(i + 1), { once: true });
  });

  /** @param {number} count */
  function onOpened(count) {
    hints[count]?.classList.remove("later");
    // Ignore a failure: the hint will only be closed again on the next visit.
    api("PUT", `/api/ui/exercises/${slug}/hints`, { opened: count }).catch(() => {});
  }
}
