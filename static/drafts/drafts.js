/** Keeps what a learner types in an editor, and shows how the saving stands. */

import { api } from "../api.js";
import { announce, button, element, pageData } from "../dom.js";
import { onReturn } from "../live.js";
import { conflictNotice } from "./conflict.js";
import { Draft } from "./draft.js";

/** @import { Saved } from "./draft.js" */

/** @type {{learner: number | null, page: string, drafts: Record<string, Saved>}} */
const { learner, page, drafts: saved } = pageData("drafts");

/** @type {Map<string, Draft>} */
const drafts = new Map();

const sendAll = () => drafts.forEach((draft) => draft.send());

addEventListener("online", sendAll);
document.addEventListener("visibilitychange", sendAll);
addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => !draft.safe)) event.preventDefault();
});
onReturn(async () => {
  const url = `/api/ui/drafts?${new URLSearchParams({ page })}`;
  // Out of reach, nothing is lost: an edit to a stale draft is kept as a conflict.
  const reply = await api("GET", url).catch(() => ({ drafts: {} }));
  Object.assign(saved, reply.drafts); // For editors that are still to be made.
  for (const [cell, draft] of drafts) if (saved[cell]) draft.receive(saved[cell]);
});

/**
 * Loads the newest draft into `editor` and saves every edit from then on.
 * @param {object} options
 * @param {string} options.cell The cell's key; empty for an exercise.
 * @param {string} options.original What Reset goes back to.
 * @param {import("../editor/editor.js").Editor} options.editor
 * @param {HTMLElement} options.tools Gets the state of saving, and Reset once there is an edit.
 */
export function keepDraft({ cell, original, editor, tools }) {
  // Under --reload, a new editor may take over from an old one.
  const draft = drafts.get(cell) ?? new Draft({ learner, page, cell }, saved[cell]);
  drafts.set(cell, draft);

  /** What Reset took away, until the next edit. @type {string | null} */
  let undone = null;
  const reset = button("Reset", resetOrUndo, "quiet small");
  const state = element("span");
  const conflict = element("div");
  /** @type {string | undefined} */
  let shownOther;

  function resetOrUndo() {
    const before = draft.source;
    editor.set(undone ?? original);
    undone = before;
    announce(undone === null ? "Your code is back." : "Reset to the original code.");
    show();
  }

  function show() {
    editor.set(draft.source ?? original);
    reset.textContent = undone === null ? "Reset" : "Undo reset";
    reset.hidden = draft.source === null && undone === null;
    const words = stateOf(draft);
    if (draft.failure && words !== state.textContent) announce(words);
    state.textContent = words;
    state.classList.toggle("unsent", draft.failure !== null);
    const [other] = draft.others;
    if (other?.source === shownOther) return;
    shownOther = other?.source;
    conflict.replaceChildren(...(other ? [conflictNotice(other, editor)] : []));
    if (other) announce("You also edited this code elsewhere. Both versions are kept.");
  }

  tools.append(element("span", { class: "draft-tools no-print" }, state, reset));
  editor.host.append(conflict);
  draft.onUpdate = show;
  show();
  editor.onChange((text) => {
    undone = null;
    draft.edit(text === original ? null : text);
  });
}

/** @param {Draft} draft */
function stateOf({ failure, safe, source, unsent }) {
  if (!failure) return unsent ? "Saving…" : source === null ? "" : "Saved";
  const where = safe ? "kept on this device" : "not saved";
  return failure.status === 0 ? `Offline: ${where}` : `${failure.message} For now it is ${where}.`;
}
