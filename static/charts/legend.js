/** The key to a chart's colours. Plot's own would bring a style element, which pages forbid. */

import { group } from "d3-array";
import { element } from "../dom.js";
import { symbolStyle } from "./marks.js";
import { formatNumber } from "./numbers.js";
import { svg } from "./svg.js";
import { symbolPath } from "./symbols.js";

/** @import { Layer, Range, Scene } from "./types.d.ts" */

const MOST_ENTRIES = 16;

/** @param {Scene} scene */
export function legendOf({ layers, shading }) {
  const named = [
    ...group(
      layers.filter(({ name }) => name),
      ({ name }) => name,
    ),
  ];
  const entries = named.slice(0, MOST_ENTRIES).map(([name, alike]) => {
    const swatches = [...new Map(alike.map((layer) => [layer.shape, layer])).values()].map(swatch);
    const key = svg("svg", { viewBox: "-11 -8 22 16", "aria-hidden": "true" }, ...swatches);
    return element("li", {}, key, name);
  });
  if (named.length > MOST_ENTRIES) {
    entries.push(element("li", {}, `and ${named.length - MOST_ENTRIES} more`));
  }
  if (shading) entries.push(ramp(shading));
  return entries.length ? element("ul", { class: "chart-legend" }, ...entries) : null;
}

/** @param {Layer} layer */
function swatch(layer) {
  const { colour } = layer;
  const square = "M-8,-7H8V7H-8Z";
  switch (layer.shape) {
    case "line": {
      const [width, dashes] = layer.dashed ? [1.6, "5 3"] : [2.1, "none"];
      const style = { stroke: colour, "stroke-width": width, "stroke-dasharray": dashes };
      return svg("path", { d: "M-10.5,0H10.5", ...style });
    }
    case "dots": {
      const radius = typeof layer.symbol === "string" ? 2.5 : 4;
      return svg("path", {
        d: symbolPath(layer.symbol, radius),
        ...symbolStyle(layer.symbol, colour),
      });
    }
    case "boxes":
      return svg("path", { d: square, fill: colour, "fill-opacity": layer.opacity[0] ?? 1 });
    case "region":
      return svg("path", { d: square, class: "chart-region", color: colour });
  }
}

/** @param {Range} shading */
function ramp([least, most]) {
  const strongest = Math.max(most, -least) || 1;
  const bar = element("span", { class: "chart-ramp" });
  bar.style.setProperty("--negative", `${(100 * -least) / strongest}%`);
  bar.style.setProperty("--positive", `${(100 * most) / strongest}%`);
  bar.style.setProperty("--zero", `${(100 * -least) / (most - least || 1)}%`);
  return element("li", {}, formatNumber(least, 3), bar, formatNumber(most, 3));
}
