/** Brings a lesson's cells to life. */

import { findAll, pageData } from "../dom.js";
import { createPython } from "../python/python.js";
import { Cell } from "./cell.js";
import { Notebook } from "./notebook.js";

/** @param {HTMLElement} root Its `data-lesson` is the lesson's key. */
export function mountCells(root) {
  if (!root.querySelector(".cell")) return;
  const python = createPython();
  const notebook = new Notebook(python, root.dataset.lesson ?? "", pageData("cell-files"));
  const gather = () => {
    const known = new Map(notebook.cells.map((cell) => [cell.root, cell]));
    notebook.cells = findAll(root, ".cell").map(
      (cellRoot) => known.get(cellRoot) ?? new Cell(cellRoot, notebook.perform),
    );
    // An endless loop in a cell that has left the page would have no Stop button.
    for (const cell of known.values()) if (!cell.root.isConnected) cell.stop();
  };
  gather();
  document.addEventListener("patched", () => {
    gather();
    mountEditors(notebook.cells);
  });
  // After the first paint: the page is for reading before it is for running.
  requestAnimationFrame(() =>
    setTimeout(async () => {
      python.start();
      await mountEditors(notebook.cells);
      notebook.prepare();
    }),
  );
}

/**
 * One a task and nearest the screen first, so that a long lesson never holds up a scroll.
 * @param {Cell[]} cells
 */
async function mountEditors(cells) {
  const placed = cells.map((cell) => ({ cell, top: cell.root.getBoundingClientRect().top }));
  for (const { cell } of placed.sort((a, b) => Math.abs(a.top) - Math.abs(b.top))) {
    cell.mount();
    await new Promise((resolve) => setTimeout(resolve));
  }
}
