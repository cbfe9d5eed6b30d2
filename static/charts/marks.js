/** Turns layers into Plot marks. A layer with too many items for SVG becomes one image. */

import * as Plot from "@observablehq/plot";
import { sum } from "d3-array";
import { maxTextWidth } from "./axes.js";
import { imageMark } from "./canvas.js";
import { clampLine } from "./clamp.js";
import { isInFrame } from "./layout.js";

/** @import { Layer, Layout } from "./types.d.ts" */

const MAX_SVG_ITEMS = 4000;

/**
 * Returns the marks of a chart's layers.
 * @param {Layer[]} layers
 * @param {Layout} layout
 * @returns {Plot.Markish[]}
 */
export function createMarks(layers, layout) {
  const dots = sum(layers, (layer) => (layer.shape === "dots" ? layer.x.length : 0));
  const radius =
    (dots <= 150 ? 3.8 : dots <= 600 ? 3.1 : dots <= 2000 ? 2.6 : 2) * (layout.narrow ? 0.85 : 1);
  return layers.map((layer) => {
    // The limit applies to all the dots together, but a small layer, such as a few rings, stays SVG.
    const isDense = layer.shape === "dots" && dots > MAX_SVG_ITEMS && layer.x.length > 100;
    if (isDense || (layer.shape !== "region" && layer.x.length > MAX_SVG_ITEMS)) {
      return imageMark(clampLine(layer, layout), layout);
    }
    if (layer.shape === "boxes") return [createMark(layer), heatmapValues(layer, layout)];
    if (layer.shape === "line") return createMark(clampLine(layer, layout));
    // Dots are filtered, since Plot's clip would cut in half a dot that is exactly on a limit.
    return createMark(layer, radius, (_, index) => isInFrame(layer, index, layout));
  });
}

/**
 * Returns the SVG mark of one layer. The legend also uses this, so its swatches match the chart.
 * @param {Layer} layer
 * @param {number} [radius] Of an ordinary dot.
 * @param {(x: number, index: number) => boolean} [filter] Chooses the dots to draw.
 */
export function createMark(layer, radius = 4, filter) {
  const { x, y, colour } = layer;
  switch (layer.shape) {
    case "line":
      return Plot.line(x, {
        x,
        y,
        stroke: colour,
        // With round caps, a line of one point is a dot.
        strokeWidth: x.length === 1 ? 6 : layer.dashed ? 1.6 : 2.1,
        strokeDasharray: layer.dashed ? "5 5" : undefined,
        clip: true,
        className: "chart-line",
      });
    case "dots":
      return Plot.dot(x, { x, y, filter, ...dotStyle(layer, radius) });
    case "boxes": {
      const { kind, boxes, opacity } = layer;
      const inset = kind === "bar" || boxes.length > 150 ? 0 : kind === "heatmap" ? 1 : 0.5;
      return Plot.rect(boxes, {
        ...{ x1: "x1", x2: "x2", y1: "y1", y2: "y2" },
        ...(kind === "heatmap" ? { inset } : { insetLeft: inset, insetRight: inset }),
        fill: colour,
        fillOpacity: { value: opacity, scale: null },
        shapeRendering: "crispEdges",
        clip: true,
        className: `chart-${kind}`,
      });
    }
    case "region":
      return Plot.geo([{ type: "MultiPolygon", coordinates: layer.polygons }], {
        fill: `color-mix(in srgb, ${colour} 17%, var(--surface))`,
        stroke: "var(--rule-strong)",
        strokeWidth: 0.75,
        clip: true,
        className: "chart-region",
      });
  }
}

/**
 * @param {Extract<Layer, {shape: "dots"}>} layer
 * @param {number} r
 * @returns {Plot.DotOptions}
 */
function dotStyle({ symbol, colour }, r) {
  if (symbol === "ring") return { r: r + 3.5, stroke: colour, strokeWidth: 1.3 };
  if (symbol === "cross") {
    return {
      symbol: "times",
      r: r + 1.5,
      stroke: colour,
      strokeWidth: 2.4,
      className: "chart-cross",
    };
  }
  const outline = { stroke: "var(--surface)", strokeWidth: 0.6 };
  return { symbol, r, fill: colour, fillOpacity: 0.85, ...outline, className: "chart-dots" };
}

/**
 * Returns a mark that prints a heatmap's values in its squares, or null if they do not fit.
 * @param {Extract<Layer, {shape: "boxes"}>} layer
 * @param {Layout} layout
 */
function heatmapValues({ x, y, texts }, layout) {
  const [low, high] = layout.x.domain;
  const fits = texts && maxTextWidth(texts) + 2 <= layout.frame.width / (high - low);
  return fits ? Plot.text(texts, { x, y, className: "chart-values" }) : null;
}
