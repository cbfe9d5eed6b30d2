/** Keeps marks inside the frame, which `xlim` and `ylim` can make smaller than the data. */

/** @import { Axis, Layer, Range } from "./types.d.ts" */

/** @typedef {{x: Range, y: Range}} Bounds */

/**
 * The ends of an axis as it is drawn: equal scales can take it beyond its limits.
 * @type {(axis: Axis, domain: Range) => Range}
 */
export const endsOf = ({ limits }, [from, to]) =>
  limits ? [Math.min(limits[0], from), Math.max(limits[1], to)] : [-Infinity, Infinity];

/** @type {(value: number, ends: Range) => number} */
const clamped = (value, [low, high]) => Math.max(low, Math.min(high, value));

/** @type {(layer: Layer, index: number, bounds: Bounds) => boolean} */
export const isBeyond = ({ x, y }, i, bounds) =>
  clamped(x[i], bounds.x) !== x[i] || clamped(y[i], bounds.y) !== y[i];

/**
 * A dot beyond the bounds becomes a gap, and a box stops at them. Lines and regions are cut off as
 * they are drawn.
 * @param {Layer} layer
 * @param {Bounds} bounds
 * @returns {Layer}
 */
export function cropped(layer, bounds) {
  if (layer.shape === "dots") {
    return { ...layer, x: layer.x.map((at, i) => (isBeyond(layer, i, bounds) ? NaN : at)) };
  }
  if (layer.shape !== "boxes") return layer;
  const boxes = layer.boxes.map(({ x1, x2, y1, y2 }) => ({
    x1: clamped(x1, bounds.x),
    x2: clamped(x2, bounds.x),
    y1: clamped(y1, bounds.y),
    y2: clamped(y2, bounds.y),
  }));
  return { ...layer, boxes, y: layer.y.map((top) => clamped(top, bounds.y)) };
}
