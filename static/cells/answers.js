/** Gets a cell the lines that input() reads, and remembers them for sliders and replays. */

/** @import { Cell, Purpose } from "./cell.js" */

/**
 * @param {Cell} cell
 * @param {Purpose} purpose
 * @param {boolean} beforehand Whether it will ask, in a browser that cannot wait for the answer.
 * @param {AbortController} stopper
 * @returns {Promise<Pick<import("../python/types.d.ts").Run, "stdin" | "onInput">>}
 */
export async function inputFor(cell, purpose, beforehand, stopper) {
  const repeated = purpose === "slide" ? cell.answers : null;
  const stdin = repeated ?? (beforehand ? await askBeforehand(cell, stopper) : []);
  const answers = [...stdin];
  return {
    stdin,
    async onInput(prompt) {
      cell.wait("Waiting for your answer…", stopper);
      const line = await cell.output.ask(prompt);
      if (line === null) return null;
      answers.push(line);
      cell.answers = answers;
      cell.wait("Running…", stopper);
      return line;
    },
  };
}

/**
 * Cancelling the question stops the run.
 * @param {Cell} cell
 * @param {AbortController} stopper
 */
export async function askBeforehand(cell, stopper) {
  const lines = await cell.output.askBeforehand(cell.answers ?? [], stopper.signal);
  if (lines) cell.answers = lines;
  else stopper.abort();
  return lines ?? [];
}
