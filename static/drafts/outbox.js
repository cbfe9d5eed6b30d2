/**
 * Edits that the server has not yet confirmed. They wait in localStorage, which, unlike IndexedDB,
 * is out of reach of the code that cells run.
 */

/**
 * @typedef {object} Edit
 * @property {string | null} source null for the author's own code.
 * @property {number} version The draft that it was typed on top of.
 * @property {string} writer Each tab has its own entry, so that none overwrites another's.
 * @property {number} at
 */

/** @param {...(string | number | null)} place The learner, page and cell. */
export function openOutbox(...place) {
  const prefix = `etude:draft:${JSON.stringify(place)}:`;
  return {
    /** @returns {Edit[]} Newest first. */
    all: () =>
      attempt(() =>
        Object.keys(localStorage)
          .filter((key) => key.startsWith(prefix))
          .map((key) => JSON.parse(localStorage.getItem(key) ?? ""))
          .sort((a, b) => b.at - a.at),
      ) ?? [],
    /** @type {(edit: Edit) => boolean} Says whether it could be stored. */
    put: (edit) =>
      attempt(() => (localStorage.setItem(prefix + edit.writer, JSON.stringify(edit)), true)) ??
      false,
    /** @param {string} writer */
    remove: (writer) => attempt(() => localStorage.removeItem(prefix + writer)),
  };
}

/**
 * Storage may be full or turned off, and saving to the server must go on regardless.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
