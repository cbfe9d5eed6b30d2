/** Keeps marks inside the frame, which `xlim` and `ylim` can make smaller than the data. */

/** @import { Axis, Layer, Scene } from "./types.d.ts" */

/** @type {(value: number, axis: Axis) => number} */
const clamped = (value, { limits }) =>
  limits ? Math.max(limits[0], Math.min(limits[1], value)) : value;

/** @type {(layer: Layer, index: number, scene: Scene) => boolean} */
export const isBeyond = ({ x, y }, i, scene) =>
  clamped(x[i], scene.x) !== x[i] || clamped(y[i], scene.y) !== y[i];

/**
 * A dot beyond the limits becomes a gap, and a box stops at them. Lines and regions are cut off as
 * they are drawn.
 * @param {Layer} layer
 * @param {Scene} scene
 * @returns {Layer}
 */
export function cropped(layer, scene) {
  if (layer.shape === "dots") {
    return { ...layer, x: layer.x.map((at, i) => (isBeyond(layer, i, scene) ? NaN : at)) };
  }
  if (layer.shape !== "boxes") return layer;
  const boxes = layer.boxes.map(({ x1, x2, y1, y2 }) => ({
    x1: clamped(x1, scene.x),
    x2: clamped(x2, scene.x),
    y1: clamped(y1, scene.y),
    y2: clamped(y2, scene.y),
  }));
  return { ...layer, boxes, y: layer.y.map((top) => clamped(top, scene.y)) };
}
