/** Saves the checklist's ticks. A tick that could not be saved is taken back, and says so. */

import { api } from "../api.js";
import { find } from "../dom.js";

/**
 * @param {HTMLElement} checklist
 * @param {string} lesson Its key.
 */
export function keepTicks(checklist, lesson) {
  const problem = find(checklist, "[role=alert]");
  // One at a time, so that a quick tick and untick arrive in that order.
  let saving = Promise.resolve();

  /** @type {(box: HTMLInputElement, ticked: boolean) => Promise<void>} */
  async function save(box, ticked) {
    const url = `/api/ui/lessons/${lesson}/ticks/${encodeURIComponent(box.dataset.skill ?? "")}`;
    try {
      await api("PUT", url, { ticked }, { keepalive: true });
      box.defaultChecked = ticked;
      problem.hidden = true;
    } catch (error) {
      box.checked = box.defaultChecked;
      problem.textContent = `That tick was not saved. ${/** @type {Error} */ (error).message}`;
      problem.hidden = false;
    }
  }

  for (const box of checklist.querySelectorAll("input")) {
    box.addEventListener("change", () => {
      const { checked } = box;
      saving = saving.then(() => save(box, checked));
    });
  }
}
