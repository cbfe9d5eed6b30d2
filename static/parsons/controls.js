/** Moves a Parsons problem's lines without dragging: by pressing them, by buttons and by keys. */

import { findAll } from "../dom.js";
import { depthOf, focusLine } from "./board.js";

/** The change that each move makes to a line's index and depth. @type {Record<string, number[]>} */
const STEPS = { up: [-1, 0], down: [1, 0], outdent: [0, -1], indent: [0, 1] };

/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "outdent",
  ArrowRight: "indent",
  Delete: "remove",
  Backspace: "remove",
};

/** @param {HTMLElement} root @param {import("./board.js").Board} board */
export function addControls(root, board) {
  /** Adds a line at the end, at the indent of the line above it. @param {HTMLElement} line */
  function add(line) {
    const { used, spare } = board;
    const next = neighbour(line, spare);
    board.move(line, { index: used.length, depth: used.length && depthOf(used[used.length - 1]) });
    // The focus stays among the spare lines, so that the next can be added at once.
    focusLine(next ?? line, { preventScroll: true });
  }

  /** @param {HTMLElement} line @param {string} move */
  function apply(line, move) {
    const place = board.placeOf(line);
    if (!place) return;
    if (move !== "remove") {
      const [down, right] = STEPS[move];
      return board.move(line, { index: place.index + down, depth: place.depth + right });
    }
    const [next, hadFocus] = [neighbour(line, board.used), line.matches(":focus-within")];
    board.move(line, null);
    if (hadFocus && next) focusLine(next);
  }

  for (const line of board.lines) {
    line.addEventListener("click", () => (board.placeOf(line) ? board.select(line) : add(line)));
    line.addEventListener("focusin", () => board.placeOf(line) && board.select(line));
    line.addEventListener("keydown", (event) => {
      const move = KEYS[event.key];
      if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (board.placeOf(line)) return apply(line, move);
      const { spare } = board;
      focusLine(spare[spare.indexOf(line) + (STEPS[move]?.[0] ?? 0)] ?? line);
    });
  }
  for (const button of findAll(root, "[data-move]")) {
    const { move = "" } = button.dataset;
    button.addEventListener("click", () => board.selected && apply(board.selected, move));
  }
}

/** @type {(line: HTMLElement, lines: HTMLElement[]) => HTMLElement | undefined} */
const neighbour = (line, lines) => lines[lines.indexOf(line) + 1] ?? lines.at(-2);
