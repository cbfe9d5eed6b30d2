/** A cell's buttons, and the few words that say how it is getting on. */

import { element, find } from "../dom.js";

/** A wait any shorter would only flicker, and a dragged slider is many such waits. */
const QUIET_MS = 250;

/**
 * @param {HTMLElement} bar
 * @param {{run: () => void, step: () => void, stop: () => void}} actions
 */
export function createToolbar(bar, actions) {
  const run = find(bar, ".cell-run");
  const step = find(bar, ".cell-step");
  const stop = find(bar, ".cell-stop");
  const status = find(bar, ".cell-status");
  const spinner = element("span", { class: "spinner" });
  const words = element("span");
  let timer = 0;
  run.addEventListener("click", actions.run);
  step.addEventListener("click", actions.step);
  stop.addEventListener("click", actions.stop);

  /** @param {boolean} busy Stop takes the place of Step through, and the focus is never lost. */
  function swap(busy) {
    const [shown, hidden] = busy ? [stop, step] : [step, stop];
    shown.hidden = false;
    if (document.activeElement === hidden) (busy ? stop : run).focus({ preventScroll: true });
    hidden.hidden = true;
  }

  return {
    step,
    /** @param {string} text */
    wait(text) {
      words.textContent = text;
      timer ||= window.setTimeout(() => {
        status.replaceChildren(spinner, words);
        swap(true);
      }, QUIET_MS);
    },
    /** @param {string} text */
    settle(text) {
      clearTimeout(timer);
      timer = 0;
      status.replaceChildren(element("span", {}, text));
      swap(false);
    },
  };
}
