/** Keeps what a learner types in an editor. */

/**
 * Loads the newest draft into `editor` and saves every edit from then on.
 * @param {object} options
 * @param {string} options.key
 * @param {string} options.original What Reset goes back to.
 * @param {import("../editor/editor.js").Editor} options.editor
 * @param {HTMLElement} options.tools Gets the state of saving, and Reset once there is an edit.
 */
export function keepDraft({ key, original, editor, tools }) {}
