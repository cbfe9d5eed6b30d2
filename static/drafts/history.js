/** The panel that lists a draft's earlier versions, any of which the learner can restore. */

import { announce, button, element, ignoreDoubleClick } from "../dom.js";
import { timeElement } from "../time.js";

/** @import { DraftVersion } from "./types.d.ts" */

const EMPTY =
  "No earlier versions yet. One is kept every ten minutes, and whenever you replace your code.";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {(source: string) => void} onRestore
 */
export function createHistory(draft, onRestore) {
  const panel = element("div", {
    class: "draft-history no-print",
    role: "group",
    "aria-label": "Earlier versions",
    tabindex: "-1",
  });
  const toggle = button("History", () => (panel.hidden ? open() : setOpen(false)), "quiet small");

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
  }

  async function open() {
    panel.replaceChildren(element("p", {}, element("span", { class: "spinner" }), " Loading…"));
    setOpen(true);
    panel.focus();
    let [versions, problem] = [draft.unsentVersions(), ""];
    try {
      versions = [...versions, ...(await draft.fetchVersions())];
    } catch (error) {
      problem = /** @type {Error} */ (error).message;
    }
    const rows = versions
      .filter(({ source }, i) => versions.findIndex((each) => each.source === source) === i)
      .map(renderVersion);
    const note = problem || (rows.length ? "" : EMPTY);
    panel.replaceChildren(element("ol", {}, ...rows), note && element("p", {}, note));
  }

  /** @type {(version: DraftVersion, index: number) => HTMLElement} */
  function renderVersion({ source, saved_at, conflict_id }, index) {
    const lines = source.trimEnd().split("\n").length;
    const label = `${lines} line${lines === 1 ? "" : "s"}${conflict_id ? ", edited elsewhere" : ""}`;
    const restore = button("Restore this version", () => {
      ignoreDoubleClick();
      onRestore(source);
      setOpen(false);
      toggle.focus();
      announce("The earlier version is in the editor.");
    });
    const details = element(
      "details",
      index === 0 ? { open: "" } : {},
      element("summary", {}, timeElement(saved_at), element("span", { class: "muted" }, label)),
      element("pre", { class: "code", tabindex: "0" }, source),
      restore,
    );
    return element("li", {}, details);
  }

  setOpen(false);
  return { toggle, panel, open };
}
