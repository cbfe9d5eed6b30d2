/** A chart for those who cannot see it or point at it: in a few sentences, and as tables. */

import { extent, maxIndex, minIndex } from "d3-array";
import { element } from "../dom.js";
import { formatNumber } from "./numbers.js";

/** @import { Layer, Scene } from "./types.d.ts" */

const KINDS = {
  line: "line",
  scatter: "scatter",
  bar: "bars",
  hist: "histogram",
  heatmap: "heatmap",
  regions: "region",
};
const MOST_LAYERS = 8;
const MOST_ROWS = 100;

/** @param {Scene} scene */
export function describe({ title, x, y, layers }) {
  const axes = x.label && y.label ? ` of ${y.label} against ${x.label}` : "";
  const sentences = layers.slice(0, MOST_LAYERS).map((layer) => `${nameOf(layer)}: ${gist(layer)}`);
  if (layers.length > MOST_LAYERS) sentences.push(`And ${layers.length - MOST_LAYERS} more`);
  return `${[title, `Chart${axes}`, ...sentences].filter(Boolean).join(". ")}.`;
}

/** @param {Layer} layer */
function nameOf({ kind, name }) {
  const word = KINDS[kind];
  return `${word[0].toUpperCase()}${word.slice(1)}${name && ` “${name}”`}`;
}

/** @param {Layer} layer */
function gist(layer) {
  const shown = shownItems(layer);
  if (!shown.length) return "nothing to show";
  /** @param {number} i */
  const item = (i) =>
    layer
      .reading(i)
      .map((pair) => pair.join(" "))
      .join(", ");
  if (layer.shape === "region") {
    return `${Math.round((100 * shown.length) / layer.covered.length)}% of the area`;
  }
  if (shown.length <= 4) return shown.map(item).join("; ");
  const count = `${shown.length.toLocaleString("en-GB")} ${layer.shape === "boxes" ? "values" : "points"}`;
  if (layer.shape === "dots") {
    const [[across], [up]] = layer.reading(shown[0]);
    return `${count}, ${across} ${spread(layer.x)}, ${up} ${spread(layer.y)}`;
  }
  const sizes = layer.shape === "boxes" && layer.kind === "heatmap" ? layer.opacity : layer.y;
  return `${count}, greatest at ${item(maxIndex(sizes))}; least at ${item(minIndex(sizes))}`;
}

/** @param {number[]} values */
const spread = (values) =>
  `from ${extent(values)
    .map((end) => formatNumber(end ?? NaN))
    .join(" to ")}`;

/**
 * The indices that are not gaps.
 * @param {Layer} layer
 */
const shownItems = ({ x, y }) => [...x.keys()].filter((i) => !Number.isNaN(x[i] + y[i]));

/** @param {Scene} scene */
export function tablesOf({ layers }) {
  const listed = layers.filter((layer) => layer.shape !== "region" && shownItems(layer).length);
  return listed.slice(0, MOST_LAYERS).map((layer) => {
    const shown = shownItems(layer);
    const rows = shown.slice(0, MOST_ROWS).map((i) => layer.reading(i));
    const cut = shown.length > MOST_ROWS ? `, the first ${MOST_ROWS} points` : "";
    const headings = rows[0].map(([heading]) => element("th", { scope: "col" }, heading));
    const body = rows.map((row) =>
      element("tr", {}, ...row.map(([, text]) => element("td", {}, text))),
    );
    return element(
      "table",
      { class: "output-table" },
      element("caption", {}, nameOf(layer) + cut),
      element("thead", {}, element("tr", {}, ...headings)),
      element("tbody", {}, ...body),
    );
  });
}
