/** The marks of a scatter. Classes differ in shape as well as in colour. */

/** @import { Layer } from "./types.d.ts" */

/** @typedef {Extract<Layer, {shape: "dots"}>["symbol"]} Symbol */

/** @param {number} r */
const circle = (r) => `M${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0Z`;

/**
 * @param {number} corners
 * @param {number} scale Evens out the areas of the shapes.
 * @param {number} turn
 * @returns {(r: number) => string}
 */
const polygon = (corners, scale, turn) => (r) => {
  const points = Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    return [Math.sin(angle), -Math.cos(angle)].map((v) => (v * r * scale).toFixed(2));
  });
  return `M${points.join("L")}Z`;
};

const SHAPES = [
  circle,
  polygon(3, 1.45, 0),
  polygon(4, 1.25, 1 / 8),
  polygon(4, 1.3, 0),
  polygon(3, 1.45, 1 / 2),
];

/**
 * SVG path data, centred on the origin.
 * @param {Symbol} symbol
 * @param {number} radius That of an ordinary dot.
 */
export function symbolPath(symbol, radius) {
  if (symbol === "ring") return circle(radius + 3.5);
  if (symbol !== "cross") return SHAPES[symbol % SHAPES.length](radius);
  const r = radius + 2;
  return `M${-r},${-r}L${r},${r}M${-r},${r}L${r},${-r}`;
}
