/** Draws each layer: as SVG while its items can be told apart, and on a canvas beyond that. */

import * as Plot from "@observablehq/plot";
import { max, sum } from "d3-array";
import { painted } from "./canvas.js";
import { region } from "./regions.js";
import { svg } from "./svg.js";
import { symbolPath } from "./symbols.js";
import { CHARACTER } from "./ticks.js";

/** @import { Layer } from "./types.d.ts" */
/** @typedef {{x: (value: number) => number, y: (value: number) => number}} Scales */

const MOST_SVG_ITEMS = 4000;

/**
 * @param {Layer[]} layers
 * @param {number} width
 * @returns {Plot.Markish[]}
 */
export function marksOf(layers, width) {
  const dots = sum(layers, (layer) => (layer.shape === "dots" ? layer.x.length : 0));
  const radius =
    (dots <= 150 ? 3.8 : dots <= 600 ? 3.1 : dots <= 2000 ? 2.6 : 2) * (width < 420 ? 0.85 : 1);
  return layers.map((layer) => {
    if (layer.shape === "region") return custom((scales, frame) => region(layer, scales, frame));
    // Dots are counted together, but a few rings laid over a dense cloud stay sharp.
    const isCloud = layer.shape === "dots" && dots > MOST_SVG_ITEMS && layer.x.length > 100;
    if (isCloud || layer.x.length > MOST_SVG_ITEMS) {
      return custom((scales, frame) => painted(layer, scales, frame));
    }
    if (layer.shape === "boxes") return boxes(layer);
    if (layer.shape === "line") return line(layer);
    return custom((scales) => scatter(layer, scales, radius));
  });
}

/**
 * @param {(scales: Scales, frame: Plot.Dimensions) => SVGElement} draw
 * @returns {Plot.RenderFunction}
 */
const custom = (draw) => (_index, scales, _values, frame) =>
  draw(/** @type {Scales} */ (/** @type {unknown} */ (scales)), frame);

/** @param {Extract<Layer, {shape: "line"}>} layer */
function line({ x, y, colour, dashed }) {
  return Plot.line(x, {
    x,
    y,
    stroke: colour,
    // With round caps, a line of one point is a dot.
    strokeWidth: x.length === 1 ? 6 : dashed ? 1.6 : 2.1,
    strokeDasharray: dashed ? "5 5" : undefined,
    clip: "frame",
    className: "chart-line",
  });
}

/**
 * @param {Extract<Layer, {shape: "dots"}>} layer
 * @param {Scales} scales
 * @param {number} radius
 */
function scatter({ x, y, colour, symbol }, scales, radius) {
  const d = symbolPath(symbol, radius);
  const group = svg("g", symbolStyle(symbol, colour));
  for (const i of x.keys()) {
    if (Number.isNaN(x[i] + y[i])) continue;
    group.append(svg("path", { d, transform: `translate(${scales.x(x[i])},${scales.y(y[i])})` }));
  }
  return group;
}

/**
 * @param {import("./symbols.js").Symbol} symbol
 * @param {string} colour
 * @returns {Record<string, string>}
 */
export const symbolStyle = (symbol, colour) =>
  typeof symbol === "string"
    ? { class: `chart-${symbol}`, stroke: colour }
    : { class: "chart-dots", fill: colour };

/** @param {Extract<Layer, {shape: "boxes"}>} layer */
function boxes({ kind, x, y, boxes, opacity, texts, colour }) {
  const inset = kind === "bar" || boxes.length > 150 ? 0 : kind === "heatmap" ? 1 : 0.5;
  const insetY = kind === "heatmap" ? inset : 0;
  return [
    Plot.rect(boxes, {
      ...{ x1: "x1", x2: "x2", y1: "y1", y2: "y2" },
      ...{ insetLeft: inset, insetRight: inset, insetTop: insetY, insetBottom: insetY },
      fill: colour,
      fillOpacity: { value: opacity, scale: null },
      shapeRendering: "crispEdges",
      className: `chart-${kind}`,
    }),
    texts && Plot.text(texts, { x, y, className: "chart-values", render: ifTheyFit(texts) }),
  ];
}

/**
 * @param {string[]} texts
 * @returns {Plot.RenderFunction}
 */
const ifTheyFit = (texts) => (index, scales, values, frame, context, next) => {
  const cellWidth = scales.x?.(1) - scales.x?.(0);
  const fits = CHARACTER * (max(texts, (text) => text.length) ?? 0) + 2 <= cellWidth;
  return fits ? (next?.(index, scales, values, frame, context) ?? null) : null;
};
