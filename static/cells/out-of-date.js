/**
 * Decides whether a cell's output is out of date. An edit affects every cell from there down. A new
 * slider value, answer or random seed affects only the cells that need that cell.
 */

/** @import { Plan } from "../python/types.d.ts" */
/** @import { Basis, Cell, Version } from "./cell.js" */

/**
 * Compare a basis with the page. Every recorded output has the same basis, so this is done once.
 * @param {Basis} basis The cells down to an output, as they were when it was made.
 * @param {Basis} page Every cell as it is now.
 * @param {Plan[]} plans The plans of the cells, from the top, as far as they are known.
 * @returns {(position: number) => Cell | undefined} Finds the cell, if any, whose change has put
 *   the output at a position out of date.
 */
export function compareWithPage(basis, page, plans) {
  const cells = [...page.keys()];
  const firstEdited = [...page].findIndex(
    ([cell, { source }]) => source !== (basis.get(cell)?.source ?? ""),
  );
  const removed = [...basis].find(([cell, { source }]) => source && !page.has(cell))?.[0];
  const withOtherInput = [...cells.keys()].filter((i) => {
    const [before, now] = [basis.get(cells[i]), page.get(cells[i])];
    return before && now && hasOtherInput(before, now, plans[i]);
  });
  return (position) => {
    const cell = cells[position];
    if (basis.get(cell)?.source !== page.get(cell)?.source) return cell;
    if (firstEdited >= 0 && firstEdited < position) return cells[firstEdited];
    if (removed) return removed;
    const needs = plans[position]?.needs;
    // A running cell is already catching up with its own sliders and answers.
    const changed = withOtherInput.find((i) =>
      i < position ? !needs || needs.includes(i) : i === position && !cell.isRunning,
    );
    return changed === undefined ? undefined : cells[changed];
  };
}

/** @param {Version} before @param {Version} now @param {Plan | undefined} plan */
function hasOtherInput(before, now, plan) {
  if (before.seed !== now.seed && plan?.is_random !== false) return true;
  const [a, b] = [before, now].map(({ sliders, answers }) => JSON.stringify([sliders, answers]));
  return a !== b;
}

/**
 * @param {Cell} cell
 * @param {Cell} changed
 */
export function describeChange(cell, changed) {
  if (!changed.root.isConnected) return `${changed.name} has been removed.`;
  return `${changed === cell ? "This cell" : changed.name} has changed.`;
}
