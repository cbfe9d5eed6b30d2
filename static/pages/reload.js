/** Under `etude serve --reload`: shows each saved edit, and lists the course's problems. */

import { ApiError, api } from "../api.js";
import { element } from "../dom.js";
import { fetchPage, patch } from "../reload/patch.js";

/** @typedef {{version: string, problems: string[], has_errors: boolean}} CourseState */

// Poll, because a few tabs that each kept a request open would use up the browser's connections.
const POLL_MS = 100;
const IDLE_POLL_MS = 1000;

const panel = element("div", { class: "course-problems no-print", role: "status" });
document.body.append(panel);

/** @param {Document | null} page */
const readVersion = (page) => page?.querySelector("[name=course-version]")?.getAttribute("content");

let shownVersion = readVersion(document);
let shownProblems = "";
/** The page as the server sent it, before any script changed it. */
let original = fetchPage().catch(() => null);

/** Tries to show the new version without a page load. Returns true if that worked. */
async function tryPatch() {
  const [before, after] = await Promise.all([original, fetchPage()]);
  if (!before || !after || readVersion(before) !== shownVersion) return false;
  if (!(await patch(before, after))) return false;
  original = Promise.resolve(after);
  shownVersion = readVersion(after);
  return true;
}

/** @param {CourseState} state */
function showProblems({ problems, has_errors }) {
  if (problems.join("\n") === shownProblems) return;
  shownProblems = problems.join("\n");
  if (!problems.length) return panel.replaceChildren();
  const count = problems.length === 1 ? "1 problem" : `${problems.length} problems`;
  const summary = has_errors ? `${count}. This is the last good version.` : `${count} to fix.`;
  panel.replaceChildren(
    element(
      "details",
      { class: `notice ${has_errors ? "bad" : "warn"}`, open: "" },
      element("summary", {}, summary),
      element("ul", { tabindex: "0" }, ...problems.map((problem) => element("li", {}, problem))),
    ),
  );
}

async function poll() {
  try {
    /** @type {CourseState} */
    const state = await api("GET", "/api/ui/reload");
    // A full reload loses nothing: the browser keeps the scroll position, and drafts keep the code.
    if (state.version !== shownVersion && !(await tryPatch())) return location.reload();
    showProblems(state);
    setTimeout(poll, document.hidden ? IDLE_POLL_MS : POLL_MS);
  } catch (error) {
    const restartedWithoutReload = error instanceof ApiError && error.status === 404;
    if (!restartedWithoutReload) setTimeout(poll, IDLE_POLL_MS);
  }
}

poll();
