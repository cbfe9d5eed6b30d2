/**
 * Drags a Parsons problem's lines, by mouse, pen or touch. Height gives a line's position, and the
 * distance from the left its indent, which sortable-list libraries do not offer.
 * Nothing else moves until the drop: a marker shows where the line will go.
 */

import { find } from "../dom.js";
import { MAX_DEPTH } from "./board.js";

/** @import { Board, Place } from "./board.js" */

/** In pixels: the movement that starts a drag, and the bands in which a drag scrolls the page. */
const THRESHOLD = 6;
const EDGE = 48;
const SCROLL_PER_FRAME = 8;

/** @param {HTMLElement} root @param {Board} board */
export function addDragging(root, board) {
  for (const line of board.lines) {
    line.addEventListener("pointerdown", (event) => {
      if (event.isPrimary && event.button === 0) drag(root, board, line, event);
    });
  }
}

/** @param {HTMLElement} root @param {Board} board @param {HTMLElement} line @param {PointerEvent} start */
function drag(root, board, line, start) {
  const [piece, target] = [find(line, "button"), find(root, ".parsons-target")];
  const marker = find(root, ".parsons-marker");
  const startLeft = piece.getBoundingClientRect().left;
  const startY = start.clientY + scrollY;
  const listening = new AbortController();
  let pointer = start;
  let isDragging = false;

  /**
   * Returns where a drop would put the line: null among the spare lines, and undefined, for no
   * change, outside the problem.
   * @returns {Place | null | undefined}
   */
  function findPlace() {
    const y = pointer.clientY;
    const [area, spare] = [target, find(root, ".parsons-spare")].map(box);
    if (y < spare.top - EDGE || y > area.bottom + EDGE) return undefined;
    if (y < spare.bottom) return null;
    const above = board.used.filter((x) => x !== line && (box(x).top + box(x).bottom) / 2 < y);
    const left = startLeft + pointer.clientX - start.clientX - area.left;
    const depth = Math.round(left / parseFloat(getComputedStyle(root).getPropertyValue("--step")));
    return { index: above.length, depth: Math.max(0, Math.min(depth, MAX_DEPTH)) };
  }

  function draw() {
    const y = pointer.clientY;
    piece.style.translate = `${pointer.clientX - start.clientX}px ${y + scrollY - startY}px`;
    const place = findPlace();
    marker.hidden = !place;
    if (!place) return;
    const previous = board.used.filter((other) => other !== line)[place.index - 1];
    marker.style.top = `${previous ? box(previous).bottom - box(target).top : 2}px`;
    marker.style.setProperty("--depth", String(place.depth));
  }

  function scrollNearEdges() {
    if (listening.signal.aborted) return;
    const [y, { top, bottom }] = [pointer.clientY, box(root)];
    if (y < EDGE && top < 0) scrollBy({ top: -SCROLL_PER_FRAME, behavior: "instant" });
    if (y > innerHeight - EDGE && bottom > innerHeight) {
      scrollBy({ top: SCROLL_PER_FRAME, behavior: "instant" });
    }
    draw();
    requestAnimationFrame(scrollNearEdges);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== start.pointerId) return;
    pointer = event;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (isDragging || distance < THRESHOLD) return;
    isDragging = true;
    line.classList.add("dragging");
    scrollNearEdges();
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    if (event.pointerId !== start.pointerId) return;
    const place = isDragging ? findPlace() : undefined;
    end();
    if (place || (place === null && board.placeOf(line))) board.move(line, place);
  }

  function end() {
    listening.abort();
    line.classList.remove("dragging");
    piece.style.translate = "";
    marker.hidden = true;
    if (!isDragging) return;
    // Releasing a mouse also clicks the line, which would add it to the program.
    const ignore = (/** @type {Event} */ event) => event.stopPropagation();
    line.addEventListener("click", ignore, { capture: true });
    setTimeout(() => line.removeEventListener("click", ignore, { capture: true }));
  }

  const { signal } = listening;
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && end(), { signal });
}

/** @param {HTMLElement} element */
const box = (element) => element.getBoundingClientRect();
