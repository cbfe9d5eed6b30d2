/** Shows an edit with no new page load: it is quicker, and Python keeps running. */

import { findAll } from "../dom.js";
import { typeset } from "../maths.js";

const HEADINGS = "main header > h1, .outline";

/**
 * The page as the server would send it now; null if it would not.
 * @returns {Promise<Document | null>}
 */
export async function fetchPage() {
  const response = await fetch(location.pathname + location.search);
  return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

/**
 * Brings the page from `before` to `after`, and says whether it could. Then it raises `patched` on
 * the document, for the page's script to take charge of new cells, quizzes and checklists.
 * @param {Document} before
 * @param {Document} after
 */
export async function patch(before, after) {
  const live = document.querySelector("main .prose");
  const [old, fresh] = [blocksOf(before), blocksOf(after)];
  if (live?.children.length !== old.length || frameOf(before) !== frameOf(after)) return false;
  // With no change to the text, it may be a picture or a data file that changed.
  if (before.body.isEqualNode(after.body)) return false;

  const unused = new Map(old.map((block, at) => [live.children[at], block]));
  const blocks = fresh.map((block) => {
    const same = [...unused].find(([, was]) => was.isEqualNode(block))?.[0];
    return same && unused.delete(same) ? same : document.importNode(block, true);
  });
  await Promise.all(blocks.filter((block) => !block.isConnected).map(typeset));
  for (const block of unused.keys()) block.remove();
  for (const [at, block] of blocks.entries()) {
    if (live.children[at] !== block) live.insertBefore(block, live.children[at] ?? null);
  }

  // A picture may have been saved too, under the name that it had.
  for (const picture of live.querySelectorAll("img[src^='/files/']")) {
    picture.setAttribute("src", `${picture.getAttribute("src")?.split("?")[0]}?${Date.now()}`);
  }
  document.title = after.title;
  const headings = findAll(after, HEADINGS);
  for (const [at, part] of findAll(document, HEADINGS).entries()) {
    part.replaceChildren(...document.importNode(headings[at], true).childNodes);
  }
  document.dispatchEvent(new Event("patched"));
  return true;
}

/** @param {Document} page */
function blocksOf(page) {
  return [...(page.querySelector("main .prose")?.children ?? [])];
}

/**
 * All of the page that a patch cannot change. That includes the data that scripts read just once.
 * @param {Document} page
 */
function frameOf(page) {
  const body = /** @type {HTMLElement} */ (page.body.cloneNode(true));
  for (const block of [...(body.querySelector("main .prose")?.children ?? [])]) {
    if (!block.matches("script")) block.remove();
  }
  for (const part of findAll(body, HEADINGS)) part.replaceChildren();
  return body.innerHTML.replace(/\s+/g, "");
}
