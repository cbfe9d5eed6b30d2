/** The notice that lets a learner choose between their draft and a conflicting version. */

import { button, element, ignoreDoubleClick } from "../dom.js";
import { timeElement } from "../time.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {{id: number, saved_at: string}} conflict
 * @param {(source?: string) => void} onChoice Given the other text, if the learner chose that.
 */
export function conflictNotice(draft, { id, saved_at }, onChoice) {
  const errorText = element("span", { role: "alert" });
  const listing = element("pre", { class: "code", tabindex: "0" }, "Loading…");
  const summary = element("summary", {}, "Show the other version");
  const details = element("details", {}, summary, listing);
  const showError = (/** @type {Error} */ error) => (errorText.textContent = error.message);

  /** @returns {Promise<string | undefined>} undefined if another tab has changed the conflict. */
  async function fetchOther() {
    const versions = await draft.fetchVersions();
    return versions.find(({ conflict_id }) => conflict_id === id)?.source;
  }

  /** @param {boolean} useOther */
  async function choose(useOther) {
    ignoreDoubleClick();
    onChoice(useOther ? await fetchOther() : undefined);
    await draft.resolveConflict(id);
  }

  details.addEventListener("toggle", () => {
    const missing = "This version has changed. Look in History.";
    fetchOther().then((source) => (listing.textContent = source ?? missing), showError);
  });

  return element(
    "div",
    { class: "notice warn conflict" },
    element(
      "p",
      {},
      "You also edited this elsewhere, on ",
      timeElement(saved_at),
      ". The version that you do not choose stays in History.",
    ),
    details,
    element(
      "div",
      { class: "actions" },
      button("Keep this one", () => choose(false).catch(showError)),
      button("Use the other", () => choose(true).catch(showError)),
      errorText,
    ),
  );
}
