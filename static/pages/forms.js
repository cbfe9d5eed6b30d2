/** Suggests a time zone for a new class, and stops a double click from sending a form twice. */

const zones = document.querySelector("select#time_zone");
if (zones instanceof HTMLSelectElement && !zones.value) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ([...zones.options].some((option) => option.value === timeZone)) zones.value = timeZone;
}

/**
 * A second click would use up a link or repeat a change. The block is temporary, because a form
 * that downloads a file may be sent again.
 */
const BLOCK_MS = 2000;

/** @type {{button: HTMLElement | null, time: number} | null} */
let last = null;

addEventListener("input", () => (last = null));
addEventListener("submit", (event) => {
  const { submitter: button, timeStamp: time } = event;
  if (last?.button === button && time - last.time < BLOCK_MS) event.preventDefault();
  else last = { button, time };
});
