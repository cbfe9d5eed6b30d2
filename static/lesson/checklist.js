/** Saves the checklist's ticks. If saving fails, undoes the tick and shows an error. */

import { api } from "../api.js";
import { find } from "../dom.js";

/**
 * @param {HTMLElement} checklist
 * @param {string} lesson The lesson's key.
 */
export function mountChecklist(checklist, lesson) {
  const errorText = find(checklist, "[role=alert]");
  // Save one at a time, so that a quick tick and untick arrive in that order.
  let saving = Promise.resolve();

  /** @type {(box: HTMLInputElement, ticked: boolean) => Promise<void>} */
  async function save(box, ticked) {
    const url = `/api/ui/lessons/${lesson}/ticks/${encodeURIComponent(box.dataset.skill ?? "")}`;
    try {
      await api("PUT", url, { ticked }, { keepalive: true });
      box.defaultChecked = ticked;
      errorText.hidden = true;
    } catch (error) {
      box.checked = box.defaultChecked;
      errorText.textContent = `That tick was not saved. ${/** @type {Error} */ (error).message}`;
      errorText.hidden = false;
    }
  }

  for (const box of checklist.querySelectorAll("input")) {
    box.addEventListener("change", () => {
      const { checked } = box;
      saving = saving.then(() => save(box, checked));
    });
  }
}
