/** Everything that needs Observable Plot, which a page loads with its first chart. */

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { cropped, endsOf, isBeyond } from "./crop.js";
import { layOut } from "./layout.js";
import { marksOf } from "./marks.js";

export { describe, tablesOf } from "./alternative.js";
export { legendOf } from "./legend.js";
export { sceneOf } from "./scene.js";

/** @import { Layer, Scene } from "./types.d.ts" */

// No pointer can be aimed more finely than this grid.
const COLUMNS = 200;
const ROWS = 100;

/**
 * @param {Scene} scene
 * @param {number} width
 */
export function draw(scene, width) {
  const { size, x, y, slanted } = layOut(scene, width);
  const bounds = { x: endsOf(scene.x, x.domain), y: endsOf(scene.y, y.domain) };
  const layers = scene.layers.map((layer) => cropped(layer, bounds));
  const hasRegions = layers.some(({ shape }) => shape === "region");
  const isHeatmap = Boolean(scene.y.names);
  const isMap = hasRegions || scene.equal;
  const grid = { className: "chart-grid", strokeOpacity: 1 };
  const axis = { labelAnchor: /** @type {const} */ ("center"), labelArrow: false, tickPadding: 4 };
  const drawn = Plot.plot({
    ...size,
    className: "chart-plot",
    x: { domain: x.domain, type: scene.x.log ? "log" : "linear" },
    // The first row of a matrix is its top one.
    y: { domain: y.domain, type: "linear", reverse: isHeatmap },
    marks: [
      isHeatmap || hasRegions ? null : Plot.gridY(y.ticks, grid),
      scene.equal && !isHeatmap && !hasRegions ? Plot.gridX(x.ticks, grid) : null,
      marksOf(layers, width),
      isHeatmap ? null : frame(isMap),
      Plot.axisX(x.ticks, {
        ...axis,
        label: scene.x.label || null,
        labelOffset: size.marginBottom - 4,
        // Not tickFormat, which on a log scale leaves some of our ticks blank.
        text: x.format,
        tickSize: scene.x.names ? 0 : 4,
        tickPadding: scene.x.names ? 8 : 4,
        tickRotate: slanted ? -40 : 0,
      }),
      Plot.axisY(y.ticks, {
        ...axis,
        label: scene.y.label || null,
        labelOffset: size.marginLeft - 2,
        tickFormat: y.format,
        tickSize: isHeatmap ? 0 : 4,
      }),
      tooltip(layers, scene.x.log, bounds),
    ],
  });
  // The page's content policy refuses this; charts.css does its work.
  drawn.querySelector("style")?.remove();
  for (const part of drawn.querySelectorAll('[aria-label$="axis label"]')) {
    part.classList.add("chart-label");
  }
  return drawn;
}

/** @param {boolean} closed */
function frame(closed) {
  const className = "chart-frame";
  if (closed) return Plot.frame({ className });
  return [Plot.frame({ className, anchor: "left" }), Plot.frame({ className, anchor: "bottom" })];
}

/**
 * One tooltip for all the layers. Its words are made only for the item under the pointer.
 * @param {Layer[]} layers
 * @param {boolean} isLog
 * @param {import("./crop.js").Bounds} bounds
 */
function tooltip(layers, isLog, bounds) {
  // Where there are points to aim at, the grid behind them would only get in the way.
  const points = layers.filter(({ shape }) => shape !== "region");
  const items = (points.length ? points : layers).flatMap((layer) =>
    targetsOf(layer, isLog)
      .filter((index) => !isBeyond(layer, index, bounds))
      .map((index) => ({ layer, index })),
  );
  /** @param {number} item */
  const words = (item) => {
    const { layer, index } = items[item];
    const lines = layer.reading(index).map((pair) => pair.join(": "));
    return [layer.name, ...lines].filter(Boolean).join("\n");
  };
  const options = {
    x: Float64Array.from(items, ({ layer, index }) => layer.x[index]),
    y: Float64Array.from(items, ({ layer, index }) => layer.y[index]),
    title: Uint32Array.from(items.keys()),
    format: { title: words },
    className: "chart-tip",
    fontSize: 13,
    lineHeight: 1.25,
    maxRadius: 60,
  };
  const isScatter = layers.some(({ shape, kind }) => shape === "dots" || kind === "heatmap");
  const isFunction = !isScatter && points.length > 0;
  return Plot.tip(items, isFunction ? Plot.pointerX(options) : Plot.pointer(options));
}

/**
 * The indices of the items that get a tooltip: all or, in a crowd, one in each square of a grid.
 * @param {Layer} layer
 * @param {boolean} isLog
 */
function targetsOf({ x, y }, isLog) {
  if (x.length <= COLUMNS * ROWS) return [...x.keys()];
  const across = isLog ? x.map(Math.log) : x;
  const [columnOf, rowOf] = [bandsOf(across, COLUMNS), bandsOf(y, ROWS)];
  const squares = new Int32Array(COLUMNS * ROWS).fill(-1);
  for (let i = 0; i < x.length; i += 1) squares[rowOf(y[i]) * COLUMNS + columnOf(across[i])] = i;
  return [...squares.filter((index) => index >= 0)];
}

/**
 * @param {number[]} values
 * @param {number} count
 * @returns {(value: number) => number} Which of `count` equal bands a value is in; NaN for a gap.
 */
function bandsOf(values, count) {
  const [low = 0, high = 0] = extent(values);
  return (value) => Math.round(((value - low) / (high - low || 1)) * (count - 1));
}
