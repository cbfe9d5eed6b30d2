/** Describes a chart in sentences and tables, for users who cannot see it or use a pointer. */

import { extent, maxIndex, minIndex } from "d3-array";
import { element } from "../dom.js";
import { formatNumber } from "./numbers.js";

/** @import { Layer, Scene } from "./types.d.ts" */

const KIND_NAMES = {
  line: "line",
  scatter: "scatter",
  bar: "bars",
  hist: "histogram",
  heatmap: "heatmap",
  regions: "region",
};
const MAX_LAYERS = 8;
const MAX_ROWS = 100;

/**
 * Returns a few sentences that summarise the chart.
 * @param {Scene} scene
 */
export function describe({ title, x, y, layers }) {
  const axes = x.label && y.label ? ` of ${y.label} against ${x.label}` : "";
  const sentences = layers
    .slice(0, MAX_LAYERS)
    .map((layer) => `${layerTitle(layer)}: ${summarise(layer)}`);
  if (layers.length > MAX_LAYERS) sentences.push(`And ${layers.length - MAX_LAYERS} more`);
  return `${[title, `Chart${axes}`, ...sentences].filter(Boolean).join(". ")}.`;
}

/** @param {Layer} layer */
function layerTitle({ kind, name }) {
  const word = KIND_NAMES[kind];
  return `${word[0].toUpperCase()}${word.slice(1)}${name && ` “${name}”`}`;
}

/** @param {Layer} layer */
function summarise(layer) {
  const indices = validIndices(layer);
  if (!indices.length) return "nothing to show";
  /** @param {number} i */
  const formatItem = (i) =>
    layer
      .fields(i)
      .map((pair) => pair.join(" "))
      .join(", ");
  if (layer.shape === "region") {
    return `${Math.round(100 * layer.areaFraction)}% of the area`;
  }
  if (indices.length <= 4) return indices.map(formatItem).join("; ");
  const count = `${indices.length.toLocaleString("en-GB")} ${layer.shape === "boxes" ? "values" : "points"}`;
  if (layer.shape === "dots") {
    const [[xLabel], [yLabel]] = layer.fields(indices[0]);
    return `${count}, ${xLabel} ${formatRange(layer.x)}, ${yLabel} ${formatRange(layer.y)}`;
  }
  const sizes = layer.shape === "boxes" && layer.kind === "heatmap" ? layer.opacity : layer.y;
  return `${count}, greatest at ${formatItem(maxIndex(sizes))}; least at ${formatItem(minIndex(sizes))}`;
}

/** @param {number[]} values */
const formatRange = (values) =>
  `from ${extent(values)
    .map((end) => formatNumber(end ?? NaN))
    .join(" to ")}`;

/**
 * Returns the indices of a layer's items, skipping gaps.
 * @param {Layer} layer
 */
const validIndices = ({ x, y }) => [...x.keys()].filter((i) => !Number.isNaN(x[i] + y[i]));

/**
 * Returns a table of values for each layer, except regions.
 * @param {Scene} scene
 */
export function createTables({ layers }) {
  const listed = layers.filter((layer) => layer.shape !== "region" && validIndices(layer).length);
  return listed.slice(0, MAX_LAYERS).map((layer) => {
    const indices = validIndices(layer);
    const rows = indices.slice(0, MAX_ROWS).map((i) => layer.fields(i));
    const note = indices.length > MAX_ROWS ? `, the first ${MAX_ROWS} points` : "";
    const headings = rows[0].map(([heading]) => element("th", { scope: "col" }, heading));
    const body = rows.map((row) =>
      element("tr", {}, ...row.map(([, text]) => element("td", {}, text))),
    );
    return element(
      "table",
      { class: "output-table" },
      element("caption", {}, layerTitle(layer) + note),
      element("thead", {}, element("tr", {}, ...headings)),
      element("tbody", {}, ...body),
    );
  });
}
