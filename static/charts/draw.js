/** Draws a chart with Observable Plot. A page loads this module only for its first chart. */

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { element } from "../dom.js";
import { clampBoxes } from "./clamp.js";
import { isInFrame, layOut } from "./layout.js";
import { drawLegend } from "./legend.js";
import { createMarks } from "./marks.js";
import { describe } from "./text-alternative.js";

export { createScene } from "./scene.js";
export { createTables, describe } from "./text-alternative.js";

/** @import { Layer, Layout, Scene } from "./types.d.ts" */

// A dense layer gets one tooltip for each square of this grid. A pointer is no more precise.
const TOOLTIP_COLUMNS = 200;
const TOOLTIP_ROWS = 100;

/**
 * Returns an element that holds the chart's title, legend and plot.
 * @param {Scene} scene
 * @param {number} maxWidth In pixels.
 */
export function drawChart(scene, maxWidth) {
  const plot = drawPlot(scene, layOut(scene, maxWidth));
  plot.setAttribute("aria-hidden", "true");
  const chart = element(
    "div",
    {},
    scene.title && element("p", { class: "chart-title" }, scene.title),
    drawLegend(scene),
    element("div", { role: "img", "aria-label": describe(scene) }, plot),
  );
  // The content security policy forbids Plot's style elements. charts.css replaces them.
  for (const style of chart.querySelectorAll("style")) style.remove();
  return chart;
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 */
function drawPlot(scene, layout) {
  const { size, x, y, xTicks, yTicks, xTitle, yTitle } = layout;
  const layers = scene.layers.map((layer) => clampBoxes(layer, y.domain));
  const hasRegions = layers.some(({ shape }) => shape === "region");
  const isHeatmap = Boolean(scene.y.categories);
  const hasGrid = !isHeatmap && !hasRegions;
  const grid = { stroke: "var(--rule)", strokeOpacity: 0.7 };
  const frame = { stroke: "var(--rule-strong)" };
  /** @type {(Plot.FrameOptions["anchor"])[]} A null anchor draws all four sides. */
  const sides = isHeatmap ? [] : hasRegions || scene.equal ? [null] : ["left", "bottom"];
  /** @type {Plot.AxisXOptions & Plot.AxisYOptions} */
  const axis = { label: null, tickSize: 4, tickPadding: 4 };
  return Plot.plot({
    ...size,
    className: "chart-plot",
    x,
    y,
    marks: [
      hasGrid ? Plot.gridY({ ...grid, ticks: yTicks.ticks }) : null,
      hasGrid && scene.equal ? Plot.gridX({ ...grid, ticks: xTicks.ticks }) : null,
      createMarks(layers, layout),
      sides.map((anchor) => Plot.frame({ ...frame, anchor })),
      Plot.axisX({ ...axis, ...xTicks }),
      Plot.axisY({ ...axis, ...yTicks }),
      scene.x.label ? Plot.text([scene.x.label], xTitle) : null,
      scene.y.label ? Plot.text([scene.y.label], yTitle) : null,
      createTooltip(layers, layout),
    ],
  });
}

/**
 * Returns one tooltip mark for all the layers. Text is built only for the item under the pointer.
 * @param {Layer[]} layers
 * @param {Layout} layout
 */
function createTooltip(layers, layout) {
  // Regions get tooltips only when alone, since their samples would make points hard to select.
  const foreground = layers.filter(({ shape }) => shape !== "region");
  const items = (foreground.length ? foreground : layers).flatMap((layer) =>
    tooltipIndices(layer, layout.x.type === "log")
      .filter((index) => isInFrame(layer, index, layout))
      .map((index) => ({ layer, index })),
  );
  /** @param {number} item */
  const formatItem = (item) => {
    const { layer, index } = items[item];
    const lines = layer.fields(index).map((pair) => pair.join(": "));
    return [layer.name, ...lines].filter(Boolean).join("\n");
  };
  const options = {
    x: Float64Array.from(items, ({ layer, index }) => layer.x[index]),
    y: Float64Array.from(items, ({ layer, index }) => layer.y[index]),
    title: Uint32Array.from(items.keys()),
    format: { title: formatItem },
    className: "chart-tip",
    fontSize: 13,
    lineHeight: 1.25,
    maxRadius: 60,
  };
  const isScatter = layers.some(({ shape, kind }) => shape === "dots" || kind === "heatmap");
  const selectByX = !isScatter && foreground.length > 0;
  return Plot.tip(items, selectByX ? Plot.pointerX(options) : Plot.pointer(options));
}

/**
 * Returns the indices of the items that get a tooltip: all of them, unless the layer is dense.
 * @param {Layer} layer
 * @param {boolean} isLog
 */
function tooltipIndices({ x, y }, isLog) {
  if (x.length <= TOOLTIP_COLUMNS * TOOLTIP_ROWS) return [...x.keys()];
  const scaledX = isLog ? x.map(Math.log) : x;
  const [column, row] = [bandScale(scaledX, TOOLTIP_COLUMNS), bandScale(y, TOOLTIP_ROWS)];
  const squares = new Int32Array(TOOLTIP_COLUMNS * TOOLTIP_ROWS).fill(-1);
  for (let i = 0; i < x.length; i += 1)
    squares[row(y[i]) * TOOLTIP_COLUMNS + column(scaledX[i])] = i;
  return [...squares.filter((index) => index >= 0)];
}

/**
 * Returns a function that finds which of `count` equal bands a value is in. NaN stays NaN.
 * @param {number[]} values
 * @param {number} count
 * @returns {(value: number) => number}
 */
function bandScale(values, count) {
  const [low = 0, high = 0] = extent(values);
  return (value) => Math.round(((value - low) / (high - low || 1)) * (count - 1));
}
