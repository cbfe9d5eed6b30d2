/**
 * Stores the edits that the server has not yet confirmed. It uses localStorage because code in
 * cells can reach IndexedDB, but not localStorage.
 */

/**
 * @typedef {object} Edit
 * @property {string | null} source null for the author's own code.
 * @property {number} version The version of the draft that was edited.
 * @property {string} writer The tab's id. Each tab has its own entry, so tabs cannot clash.
 * @property {number} at When the edit was made, in milliseconds since the epoch.
 */

/** @param {...(string | number | null)} target The learner, page and cell. */
export function openOutbox(...target) {
  const prefix = `etude:draft:${JSON.stringify(target)}:`;
  return {
    /** @returns {Edit[]} Newest first. */
    all: () =>
      ignoringErrors(() =>
        Object.keys(localStorage)
          .filter((key) => key.startsWith(prefix))
          .map((key) => JSON.parse(localStorage.getItem(key) ?? ""))
          .sort((a, b) => b.at - a.at),
      ) ?? [],
    /** @type {(edit: Edit) => boolean} Returns false if the edit could not be stored. */
    put: (edit) =>
      ignoringErrors(() => {
        localStorage.setItem(prefix + edit.writer, JSON.stringify(edit));
        return true;
      }) ?? false,
    /** @param {string} writer */
    remove: (writer) => ignoringErrors(() => localStorage.removeItem(prefix + writer)),
  };
}

/**
 * Returns the action's result, or undefined if it throws.
 * Storage may be full or turned off, and saving to the server must still work.
 * @template T
 * @param {() => T} action
 */
function ignoringErrors(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
