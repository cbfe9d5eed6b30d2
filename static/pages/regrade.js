/** Follows a running regrade, and shows its preview when it ends. */

import { find } from "../dom.js";

const PAUSE_MS = 700;

async function follow() {
  // Out of reach, perhaps for a restart: the regrade will go on, so keep asking.
  const html = await fetch(location.href)
    .then((response) => (response.status < 500 ? response.text() : null))
    .catch(() => null);
  if (html !== null) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("running");
    if (!fresh) return location.reload();
    find(document, "#running").replaceWith(fresh);
  }
  setTimeout(follow, PAUSE_MS);
}

setTimeout(follow, PAUSE_MS);
