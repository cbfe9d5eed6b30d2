/** Highlights the topic that is being read in the lesson's outline. */

import { findAll } from "../dom.js";

/**
 * @param {HTMLElement} outline
 * @param {(topic: string) => void} onTopic
 */
export function followScroll(outline, onTopic) {
  let current = "";
  function update() {
    const links = findAll(outline, "a");
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.body.scrollHeight - 1;
    const line = atEnd ? innerHeight : innerHeight / 3;
    const reached = links.filter((link) => headingTop(linkedTopic(link)) < line).at(-1);
    for (const link of links) link.ariaCurrent = link === reached ? "location" : null;
    if (reached && linkedTopic(reached) !== current) onTopic((current = linkedTopic(reached)));
  }
  addEventListener("scroll", update, { passive: true });
  new MutationObserver(update).observe(outline, { childList: true });
  update();
}

/** @param {HTMLElement} link */
const linkedTopic = (link) => link.getAttribute("href")?.slice(1) ?? "";

/** @param {string} topic */
const headingTop = (topic) =>
  document.querySelector(`.prose #${CSS.escape(topic)}`)?.getBoundingClientRect().top ?? Infinity;
