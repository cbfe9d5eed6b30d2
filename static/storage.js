/**
 * Keeps JSON values in localStorage, which code in cells cannot reach, unlike IndexedDB.
 * Storage may be full or turned off, so no function here throws.
 */

/** @type {(prefix: string) => string[]} */
export const storedKeys = (prefix) =>
  ignoringErrors(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];

/** @type {(key: string) => any} */
export const readStored = (key) =>
  ignoringErrors(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @type {(key: string, value: unknown) => boolean} Returns false if it could not be stored. */
export const store = (key, value) =>
  ignoringErrors(() => (localStorage.setItem(key, JSON.stringify(value)), true)) ?? false;

/** @type {(key: string) => void} */
export const removeStored = (key) => ignoringErrors(() => localStorage.removeItem(key));

/**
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
