/** Under `etude serve --reload`: shows each saved edit, or the faults that hold it back. */

import { ApiError, api } from "../api.js";
import { element } from "../dom.js";
import { fetchPage, patch } from "../reload/patch.js";

/** @typedef {{version: string, faults: string[], held_back: boolean}} CourseState */

// Short requests, since a few tabs that each held one open would use up the browser's connections.
const PAUSE_MS = 100;
const IDLE_PAUSE_MS = 1000;

const panel = element("div", { class: "faults no-print", role: "status" });
document.body.append(panel);

/** @param {Document | null} page */
const versionOf = (page) => page?.querySelector("[name=course-version]")?.getAttribute("content");

let shownVersion = versionOf(document);
let shownFaults = "";
/** The page as it was sent, before any script had changed it. */
let sent = fetchPage().catch(() => null);

async function patched() {
  const [before, after] = await Promise.all([sent, fetchPage()]);
  if (!before || !after || versionOf(before) !== shownVersion) return false;
  if (!(await patch(before, after))) return false;
  sent = Promise.resolve(after);
  shownVersion = versionOf(after);
  return true;
}

/** @param {CourseState} state */
function showFaults({ faults, held_back }) {
  if (faults.join("\n") === shownFaults) return;
  shownFaults = faults.join("\n");
  if (!faults.length) return panel.replaceChildren();
  const count = faults.length === 1 ? "1 fault" : `${faults.length} faults`;
  const summary = held_back ? `${count}. This is the last good version.` : `${count} to mend.`;
  panel.replaceChildren(
    element(
      "details",
      { class: `notice ${held_back ? "bad" : "warn"}`, open: "" },
      element("summary", {}, summary),
      element("ul", { tabindex: "0" }, ...faults.map((fault) => element("li", {}, fault))),
    ),
  );
}

async function poll() {
  try {
    /** @type {CourseState} */
    const state = await api("GET", "/api/ui/reload");
    // The browser keeps the scroll position, and drafts keep what was typed.
    if (state.version !== shownVersion && !(await patched())) return location.reload();
    showFaults(state);
    setTimeout(poll, document.hidden ? IDLE_PAUSE_MS : PAUSE_MS);
  } catch (error) {
    const restartedWithoutReload = error instanceof ApiError && error.status === 404;
    if (!restartedWithoutReload) setTimeout(poll, IDLE_PAUSE_MS);
  }
}

poll();
