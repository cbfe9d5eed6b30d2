/** Makes a lesson's cells editable and runnable. */

import { findAll, pageData } from "../dom.js";
import { createPython } from "../python/python.js";
import { Cell } from "./cell.js";
import { Notebook } from "./notebook.js";
import { mountRestart } from "./restart.js";

/** Each editor that is mounted costs a new frame, whose time grows with the length of the page. */
const MAX_EAGER_EDITORS = 100;

/** @param {HTMLElement} root Its `data-lesson` is the lesson's key. */
export function mountCells(root) {
  if (!root.querySelector(".cell")) return;
  const python = createPython();
  const notebook = new Notebook(
    python,
    { lesson: root.dataset.lesson ?? "" },
    pageData("cell-files"),
  );
  const updateCells = () => {
    const known = new Map(notebook.cells.map((cell) => [cell.root, cell]));
    notebook.cells = findAll(root, ".cell").map(
      (cellRoot) => known.get(cellRoot) ?? new Cell(cellRoot, notebook.runCell),
    );
    // An endless loop in a cell that has left the page would have no Stop button.
    for (const cell of known.values()) if (!cell.root.isConnected) cell.stop();
  };
  updateCells();
  mountRestart(root, notebook);
  document.addEventListener("patched", () => {
    updateCells();
    mountNeededEditors(notebook.cells);
  });
  // Start Python after the first paint, so that it does not delay the lesson's text.
  requestAnimationFrame(() =>
    setTimeout(async () => {
      python.start();
      await mountNeededEditors(notebook.cells);
      notebook.prepare();
    }),
  );
}

/**
 * Mount every editor or, in a very long lesson, those that are edited or come near the screen.
 * @param {Cell[]} cells
 */
function mountNeededEditors(cells) {
  if (cells.length <= MAX_EAGER_EDITORS) return mountEditors(cells);
  const byRoot = new Map(cells.map((cell) => [/** @type {Element} */ (cell.root), cell]));
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        byRoot.get(target)?.mount();
      }
    },
    { rootMargin: "100% 0px" },
  );
  for (const { root } of cells) observer.observe(root);
  return mountEditors(cells.filter(({ version, original }) => version.source !== original.source));
}

/**
 * Mount one editor per task, nearest the screen first, so that a long lesson scrolls smoothly.
 * @param {{root: HTMLElement, mount: () => unknown}[]} cells
 */
export async function mountEditors(cells) {
  const placed = cells.map((cell) => ({ cell, top: cell.root.getBoundingClientRect().top }));
  for (const { cell } of placed.sort((a, b) => Math.abs(a.top) - Math.abs(b.top))) {
    cell.mount();
    await new Promise((resolve) => setTimeout(resolve));
  }
}
