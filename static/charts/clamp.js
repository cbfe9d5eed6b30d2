/**
 * Shortens lines and boxes that pass far outside the frame.
 *
 * Plot's clip only hides those parts. A browser misplaces a box that is millions of pixels tall,
 * and does not draw a line that reaches 1e40, as a diverging gradient descent can.
 */

/** @import { Layer, Layout, Range } from "./types.d.ts" */

/** @type {(value: number, range: Range) => number} */
const clamp = (value, [low, high]) => Math.max(low, Math.min(high, value));

/**
 * Ends each box at the edge of the frame, which also keeps a bar's tooltip inside the frame.
 * @param {Layer} layer
 * @param {Range} domain Of the y axis.
 * @returns {Layer}
 */
export function clampBoxes(layer, domain) {
  if (layer.shape !== "boxes") return layer;
  const clampY = (/** @type {number} */ y) => clamp(y, domain);
  const boxes = layer.boxes.map((box) => ({ ...box, y1: clampY(box.y1), y2: clampY(box.y2) }));
  return { ...layer, boxes, y: layer.y.map(clampY) };
}

/**
 * Returns a line that looks the same inside the frame, and stays near it outside.
 * @param {Layer} layer
 * @param {Layout} layout
 * @returns {Layer}
 */
export function clampLine(layer, layout) {
  if (layer.shape !== "line") return layer;
  if (layout.x.type === "log") {
    const [y, logX] = clampPoints(layer.y, layer.x.map(Math.log), layout.y.domain);
    return { ...layer, x: logX.map(Math.exp), y };
  }
  const [nearY, farX] = clampPoints(layer.y, layer.x, layout.y.domain);
  const [x, y] = clampPoints(farX, nearY, layout.x.domain);
  return { ...layer, x, y };
}

/**
 * Clamps one coordinate of a line's points to bounds a little outside `domain`. Adds a point
 * wherever the line crosses a bound, so that the slopes stay the same.
 * @param {number[]} values The coordinate to clamp.
 * @param {number[]} others The other coordinate.
 * @param {Range} domain
 * @returns {number[][]} The new `values` and `others`.
 */
function clampPoints(values, others, [low, high]) {
  const margin = (high - low) / 10;
  /** @type {Range} */
  const bounds = [low - margin, high + margin];
  if (!values.some((value) => value < bounds[0] || value > bounds[1])) return [values, others];
  /** @type {number[][]} */
  const [newValues, newOthers] = [[], []];
  for (const [i, to] of values.entries()) {
    const from = values[i - 1];
    for (const bound of from < to ? bounds : [bounds[1], bounds[0]]) {
      if (!(Math.min(from, to) < bound && bound < Math.max(from, to))) continue;
      // Measure from the nearer point, since a huge value would round the other one away.
      const [near, far] = Math.abs(from - bound) < Math.abs(to - bound) ? [i - 1, i] : [i, i - 1];
      const fraction = (bound - values[near]) / (values[far] - values[near]);
      newValues.push(bound);
      newOthers.push(others[near] + fraction * (others[far] - others[near]));
    }
    newValues.push(clamp(to, bounds));
    newOthers.push(others[i]);
  }
  return [newValues, newOthers];
}
