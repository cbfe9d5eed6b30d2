/** Saves what a learner types in an editor, and shows whether it has been saved. */

import { SESSION_CHANGED } from "../api.js";
import { announce, button, element, pageData } from "../dom.js";
import { onPageReturn } from "../refresh.js";
import { conflictNotice } from "./conflict.js";
import { PageDrafts } from "./draft.js";
import { createHistory } from "./history.js";
import { isStored } from "./outbox.js";

const { page, drafts: saved } = pageData("drafts");
export const drafts = new PageDrafts(page, saved);
let afterRefresh = () => {};

// After a quick reload, the last edit may have reached the server since this page was drawn.
refresh();
onPageReturn(refresh);
addEventListener("beforeunload", (event) => {
  const texts = [...drafts.all.values()].flatMap(({ unsent }) => unsent ?? []);
  if (!texts.every(isStored)) event.preventDefault();
});

async function refresh() {
  await drafts.refresh();
  afterRefresh();
}

/**
 * Reports the keys of the cells that have been edited, now and whenever drafts are fetched again.
 * @param {(cells: string[]) => void} listener
 */
export function watchDraftedCells(listener) {
  afterRefresh = () =>
    listener([...drafts.all].flatMap(([cell, draft]) => (draft.wasEdited ? [cell] : [])));
  afterRefresh();
}

/**
 * Loads the newest draft into `editor` and saves every edit from then on.
 * Whenever `editor.set` replaces the text, the old text goes to the draft's history.
 * @param {object} options
 * @param {string} options.cell The cell's key or the file's name; empty for a page's only editor.
 * @param {string | null} options.original The code that Reset restores, or null if there is none.
 * @param {Pick<import("../editor/editor.js").Editor, "host" | "get" | "set" | "focus" | "onChange">}
 *   options.editor
 * @param {HTMLElement} options.tools Where to put the save status and the buttons.
 * @param {(hasConflict: boolean) => void} [options.onUpdate] Called when the draft changes.
 * @returns {{openHistory: () => void}}
 */
export function autosaveDraft({ cell, original, editor, tools, onUpdate }) {
  const draft = drafts.get(cell);
  /** @type {{label: string, source: string} | null} The replaced text, until the next edit. */
  let undo = null;
  let isShowing = false;
  /** @type {number | undefined} */
  let shownConflict;

  const status = element("span");
  const reset = button("Reset", resetOrUndo, "quiet small");
  const conflict = element("div");
  const history = createHistory(draft, (source) => replace(source, "Undo restore"));

  /** @type {(source: string, label: string) => void} */
  function replace(source, label) {
    const before = editor.get();
    editor.set(source);
    undo = { label, source: before };
    show();
  }

  function resetOrUndo() {
    announce(undo ? "Your code is back." : "Reset to the original code.");
    if (undo) editor.set(undo.source);
    else replace(original ?? "", "Undo reset");
    // The button is hidden for a moment as the text changes, which takes the focus from it.
    if (reset.hidden) editor.focus();
    else reset.focus({ preventScroll: true });
  }

  function show() {
    isShowing = true;
    editor.set(draft.source ?? original ?? "");
    isShowing = false;
    reset.textContent = undo?.label ?? "Reset";
    reset.hidden = (draft.source === null || original === null) && !undo;
    history.toggle.hidden = !draft.wasEdited;
    const text = saveStatus(draft);
    const isProblem = Boolean(draft.failure ?? draft.warning);
    if (isProblem && text !== status.textContent) announce(text);
    status.textContent = text;
    status.classList.toggle("unsent", isProblem);
    showConflict();
    onUpdate?.(draft.saved.conflict !== null);
  }

  function showConflict() {
    const other = draft.saved.conflict;
    if (other?.id === shownConflict) return;
    shownConflict = other?.id;
    if (!other) return conflict.replaceChildren();
    const choose = (/** @type {string | undefined} */ source) => {
      if (source !== undefined) replace(source, "Undo choice");
      editor.focus();
    };
    conflict.replaceChildren(conflictNotice(draft, other, choose));
    announce("You also edited this code elsewhere. Both versions are kept.");
  }

  tools.append(element("span", { class: "draft-tools no-print" }, status, history.toggle, reset));
  editor.host.append(conflict, history.panel);
  draft.onUpdate = show;
  show();
  editor.onChange((text, isReplacement) => {
    undo = null;
    if (isShowing) return;
    const source = text === original ? null : text;
    if (isReplacement) draft.replace(source);
    else draft.edit(source);
  });
  return { openHistory: history.open };
}

/** @param {import("./draft.js").Draft} draft */
function saveStatus({ failure, warning, source, unsent }) {
  if (!unsent) return warning ?? (source === null ? "" : "Saved");
  if (!failure) return "Saving…";
  const where = isStored(unsent) ? "kept on this device" : "not saved";
  if (failure.status === 0) return `Offline: ${where}`;
  if (failure.status === SESSION_CHANGED) return `Signed out: ${where}`;
  return `${failure.message} For now your edit is ${where}.`;
}
