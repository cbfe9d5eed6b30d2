/** Shows an edit to prose with no new page load: it is quicker, and Python keeps running. */

import { typeset } from "../maths.js";

/** What the page's scripts have taken charge of, and would not find again. */
const MOUNTED = "[data-cell], [data-live], form, input, script, h2";

/**
 * The page as the server would send it now; null if it would not.
 * @returns {Promise<Document | null>}
 */
export async function fetchPage() {
  const response = await fetch(location.pathname + location.search);
  return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

/**
 * Brings the page from `before` to `after`, and says whether it could.
 * @param {Document} before
 * @param {Document} after
 */
export async function patch(before, after) {
  const live = document.querySelector("main .prose");
  const [old, fresh] = [blocksOf(before), blocksOf(after)];
  if (live?.children.length !== old.length || frameOf(before) !== frameOf(after)) return false;

  const start = sharedLength(old, fresh);
  const end = sharedLength(old.slice(start).reverse(), fresh.slice(start).reverse());
  const removed = old.slice(start, old.length - end);
  const added = fresh.slice(start, fresh.length - end);
  const changed = [...removed, ...added];
  // With no change to the text, it may be a picture or a data file that changed.
  if (!changed.length) return false;
  if (changed.some((block) => block.matches(MOUNTED) || block.querySelector(MOUNTED))) return false;

  const replacement = document.createDocumentFragment();
  replacement.append(...added.map((block) => document.importNode(block, true)));
  await typeset(replacement);
  for (const block of [...live.children].slice(start, start + removed.length)) block.remove();
  live.insertBefore(replacement, live.children[start] ?? null);
  return true;
}

/** @param {Document} page */
function blocksOf(page) {
  return [...(page.querySelector("main .prose")?.children ?? [])];
}

/**
 * All that the page shows, but for the elements of its prose.
 * @param {Document} page
 */
function frameOf(page) {
  const body = /** @type {HTMLElement} */ (page.body.cloneNode(true));
  for (const block of [...(body.querySelector("main .prose")?.children ?? [])]) block.remove();
  return body.innerHTML.replace(/\s+/g, "");
}

/**
 * How many elements two lists have in common at their start.
 * @param {Element[]} first
 * @param {Element[]} second
 */
function sharedLength(first, second) {
  const differs = first.findIndex((block, at) => !block.isEqualNode(second[at] ?? null));
  return differs < 0 ? first.length : differs;
}
