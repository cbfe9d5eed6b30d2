/**
 * Draws a chart's legend: a swatch for each named series, and a colour ramp for a heatmap.
 *
 * Plot's swatch legends cannot mix solid lines, dashed lines, dots and boxes. So each swatch is a
 * tiny plot, drawn with the same mark as its series.
 */

import * as Plot from "@observablehq/plot";
import { group } from "d3-array";
import { element } from "../dom.js";
import { createMark } from "./marks.js";
import { formatNumber } from "./numbers.js";
import { heatColour, heatOpacity, resolveColour } from "./palette.js";

/** @import { Layer, Range, Scene } from "./types.d.ts" */

const MAX_ENTRIES = 16;
/** The area that a box or a region fills in a swatch, whose axes run from -1 to 1. */
const BOX = { x1: -0.75, x2: 0.75, y1: -0.85, y2: 0.85 };

/**
 * Returns the legend, or null if the chart needs none.
 * @param {Scene} scene
 */
export function drawLegend({ layers, heatRange }) {
  const byName = group(layers, ({ name }) => name);
  byName.delete("");
  const entries = [...byName]
    .slice(0, MAX_ENTRIES)
    .map(([name, named]) => element("li", {}, drawSwatch(named), name));
  if (byName.size > MAX_ENTRIES) {
    entries.push(element("li", {}, `and ${byName.size - MAX_ENTRIES} more`));
  }
  if (heatRange) entries.push(element("li", { "aria-hidden": "true" }, drawRamp(heatRange)));
  return entries.length ? element("ul", { class: "chart-legend" }, ...entries) : null;
}

/** @param {Layer[]} layers All the layers with one name, such as a class's region and its dots. */
function drawSwatch(layers) {
  const byShape = new Map(layers.map((layer) => [layer.shape, layer]));
  const swatch = Plot.plot({
    ...{ width: 22, height: 16, margin: 0, axis: null, className: "chart-swatch" },
    x: { domain: [-1, 1] },
    y: { domain: [-1, 1] },
    marks: [...byShape.values()].map((layer) => createMark(sample(layer), 3.8)),
  });
  swatch.setAttribute("aria-hidden", "true");
  return swatch;
}

/**
 * Returns a layer of the same style, with one item that fits a swatch.
 * @param {Layer} layer
 * @returns {Layer}
 */
function sample(layer) {
  const { x1, x2, y1, y2 } = BOX;
  switch (layer.shape) {
    case "line":
      return { ...layer, x: [-0.9, 0.9], y: [0, 0] };
    case "dots":
      return { ...layer, x: [0], y: [0] };
    case "boxes":
      return { ...layer, boxes: [BOX], opacity: [layer.opacity[0] ?? 1] };
    case "region": {
      const outline = [[x1, y1], [x2, y1], [x2, y2], [x1, y2], [x1, y1]];
      return { ...layer, polygons: [[outline]] };
    }
  }
}

/** @param {Range} range */
function drawRamp(range) {
  const [low, high] = range;
  // Plot paints the ramp on a canvas, which cannot read CSS variables.
  const [negative, positive] = [-1, 1].map((sign) => resolveColour(heatColour(sign)));
  const interpolate = (/** @type {number} */ fraction) => {
    const value = low + fraction * (high - low);
    const percent = 100 * heatOpacity(value, range);
    return `color-mix(in srgb, ${value < 0 ? negative : positive} ${percent}%, transparent)`;
  };
  return Plot.legend({
    color: { type: "linear", domain: range, interpolate },
    ...{ width: 160, height: 30, marginTop: 0, marginBottom: 20, tickSize: 3, className: "chart" },
    ticks: range,
    tickFormat: (value) => formatNumber(value, 3),
  });
}
