/** Updates a running regrade's progress bar, and reloads the page when the regrade ends. */

import { find } from "../dom.js";

const POLL_MS = 700;

async function poll() {
  // If the server is unreachable it may be restarting. The regrade will continue, so keep polling.
  const html = await fetch(location.href)
    .then((response) => (response.status < 500 ? response.text() : null))
    .catch(() => null);
  if (html !== null) {
    const progress = new DOMParser().parseFromString(html, "text/html").getElementById("running");
    if (!progress) return location.reload();
    find(document, "#running").replaceWith(progress);
  }
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
