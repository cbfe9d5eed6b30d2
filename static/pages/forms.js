/** Keeps a double click from sending a form twice, which would use up a link or repeat a change. */

/** Not for good: a form that gives a download stays on the page, and may be sent again. */
const PAUSE_MS = 2000;

/** @type {{button: HTMLElement | null, at: number} | null} */
let last = null;

addEventListener("input", () => (last = null));
addEventListener("submit", (event) => {
  const { submitter: button, timeStamp: at } = event;
  if (last?.button === button && at - last.at < PAUSE_MS) event.preventDefault();
  else last = { button, at };
});
