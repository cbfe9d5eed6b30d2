/** Saves what a learner types in an editor, and shows whether it has been saved. */

import { api } from "../api.js";
import { announce, button, element, pageData } from "../dom.js";
import { onPageReturn } from "../refresh.js";
import { conflictNotice } from "./conflict.js";
import { Draft } from "./draft.js";

/** @import { SavedDraft } from "./draft.js" */

/** @type {{learner: number | null, page: string, drafts: Record<string, SavedDraft>}} */
const { learner, page, drafts: saved } = pageData("drafts");

/** @type {Map<string, Draft>} */
const drafts = new Map();

const sendAll = () => drafts.forEach((draft) => draft.send());

addEventListener("online", sendAll);
document.addEventListener("visibilitychange", sendAll);
addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => !draft.isStored)) event.preventDefault();
});
onPageReturn(async () => {
  const url = `/api/ui/drafts?${new URLSearchParams({ page })}`;
  // A failure loses nothing: the server keeps an edit to an outdated draft as a conflict.
  const reply = await api("GET", url).catch(() => ({ drafts: {} }));
  Object.assign(saved, reply.drafts); // For editors that are created later.
  for (const [cell, draft] of drafts) if (saved[cell]) draft.receive(saved[cell]);
});

/**
 * Loads the newest draft into `editor` and saves every edit from then on.
 * @param {object} options
 * @param {string} options.cell The cell's key; empty for an exercise.
 * @param {string} options.original The code that Reset restores.
 * @param {import("../editor/editor.js").Editor} options.editor
 * @param {HTMLElement} options.tools Where to put the save status and the Reset button.
 */
export function autosaveDraft({ cell, original, editor, tools }) {
  // With --reload, a new editor can replace an old one and must reuse its draft.
  const draft = drafts.get(cell) ?? new Draft({ learner, page, cell }, saved[cell]);
  drafts.set(cell, draft);

  /** The code that Reset removed, kept until the next edit. @type {string | null} */
  let beforeReset = null;
  const reset = button("Reset", resetOrUndo, "quiet small");
  const status = element("span");
  const conflict = element("div");
  /** @type {string | undefined} */
  let shownConflictSource;

  function resetOrUndo() {
    const before = draft.source;
    editor.set(beforeReset ?? original);
    beforeReset = before;
    announce(beforeReset === null ? "Your code is back." : "Reset to the original code.");
    show();
  }

  function show() {
    editor.set(draft.source ?? original);
    reset.textContent = beforeReset === null ? "Reset" : "Undo reset";
    reset.hidden = draft.source === null && beforeReset === null;
    const text = saveStatus(draft);
    if (draft.failure && text !== status.textContent) announce(text);
    status.textContent = text;
    status.classList.toggle("unsent", draft.failure !== null);
    const [other] = draft.conflicts;
    if (other?.source === shownConflictSource) return;
    shownConflictSource = other?.source;
    conflict.replaceChildren(...(other ? [conflictNotice(other, editor)] : []));
    if (other) announce("You also edited this code elsewhere. Both versions are kept.");
  }

  tools.append(element("span", { class: "draft-tools no-print" }, status, reset));
  editor.host.append(conflict);
  draft.onUpdate = show;
  show();
  editor.onChange((text) => {
    beforeReset = null;
    draft.edit(text === original ? null : text);
  });
}

/** @param {Draft} draft */
function saveStatus({ failure, isStored, source, unsent }) {
  if (!failure) return unsent ? "Saving…" : source === null ? "" : "Saved";
  const where = isStored ? "kept on this device" : "not saved";
  return failure.status === 0 ? `Offline: ${where}` : `${failure.message} For now it is ${where}.`;
}
