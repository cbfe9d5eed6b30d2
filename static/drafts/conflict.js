/** The notice that lets a learner choose between their draft and a conflicting version. */

import { button, element } from "../dom.js";
import { timeElement } from "../time.js";

/**
 * @param {import("./draft.js").ConflictingVersion} other
 * @param {import("../editor/editor.js").Editor} editor
 */
export function conflictNotice(other, editor) {
  const when = timeElement(other.at);
  const errorText = element("span", { role: "alert" });

  /** @param {boolean} useOther */
  async function choose(useOther) {
    if (useOther) editor.set(other.source);
    try {
      await other.dismiss();
      editor.focus();
    } catch (error) {
      errorText.textContent = /** @type {Error} */ (error).message;
    }
  }

  return element(
    "div",
    { class: "notice warn conflict" },
    element("p", {}, "You also edited this elsewhere, on ", when, ". Both are kept."),
    element(
      "details",
      {},
      element("summary", {}, "Show the other version"),
      element("pre", { class: "code", tabindex: "0" }, other.source),
    ),
    element(
      "div",
      { class: "actions" },
      button("Keep this one", () => choose(false)),
      button("Use the other", () => choose(true)),
      errorText,
    ),
  );
}
