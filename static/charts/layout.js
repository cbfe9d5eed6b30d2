/**
 * Works out a chart's size, margins and scales for the available width.
 *
 * Plot's margins do not grow with the tick labels, and its `aspectRatio` has no maximum height.
 */

import { extent } from "d3-array";
import { axisTicks, axisTitle } from "./axes.js";

/** @import { Layer, Layout, Range, Scene } from "./types.d.ts" */

const MARGIN_TOP = 10;
const MIN_MARGIN_RIGHT = 16;
/** The space at each end of an axis, as a fraction of the data's range. */
const PADDING = 0.045;

/**
 * @param {Scene} scene
 * @param {number} maxWidth In pixels.
 * @returns {Layout}
 */
export function layOut(scene, maxWidth) {
  let [xDomain, yDomain] = [findDomain(scene, "x"), findDomain(scene, "y")];
  const narrow = maxWidth < 420;
  const maxNameWidth = narrow ? 76 : 132;
  let height = Math.min(310, Math.max(200, maxWidth * 0.52));
  // These ticks are estimates, since the final size and domains depend on the margins.
  const yTitle = axisTitle(scene.y.label, height);
  const yTickWidth = axisTicks(scene, "y", yDomain, height, maxNameWidth).size;
  const yAxisWidth = Math.max(32, yTickWidth + 12) + yTitle.size;
  const roughWidth = Math.max(80, maxWidth - yAxisWidth - MIN_MARGIN_RIGHT);
  const { left = 0, right = 0 } = axisTicks(scene, "x", xDomain, roughWidth, maxNameWidth);
  const marginLeft = Math.round(Math.max(yAxisWidth, left));
  const minMarginRight = Math.round(Math.max(MIN_MARGIN_RIGHT, right));
  let width = Math.max(80, maxWidth - marginLeft - minMarginRight);

  const equal = scene.equal && !scene.x.log && !scene.y.categories;
  if (scene.x.categories && scene.y.categories) {
    const [columns, rows] = [scene.x.categories.length || 1, scene.y.categories.length || 1];
    width = Math.min(width, columns * 96, Math.max(240, (columns / rows) * 480));
    const rowHeight = Math.min(72, Math.max(rows > 20 ? 0 : 22, width / columns));
    height = Math.min(420, Math.max(Math.min(rows * 22, 160), rows * rowHeight));
  } else if (equal) {
    const aspect = span(yDomain) / span(xDomain);
    height = Math.min(390, Math.max(170, width * aspect));
    width = Math.min(width, Math.max(200, height / aspect));
  }
  [width, height] = [Math.round(width), Math.round(height)];
  if (equal) {
    const unitsPerPixel = Math.max(span(xDomain) / width, span(yDomain) / height);
    xDomain = widen(xDomain, unitsPerPixel * width);
    yDomain = widen(yDomain, unitsPerPixel * height);
  }

  const xTicks = axisTicks(scene, "x", xDomain, width, maxNameWidth);
  const yTicks = axisTicks(scene, "y", yDomain, height, maxNameWidth);
  // If the width allows, equal side margins centre the frame under the title and the legend.
  const marginRight = Math.max(minMarginRight, Math.min(marginLeft, maxWidth - marginLeft - width));
  const xTitle = axisTitle(scene.x.label, width + 2 * Math.min(marginLeft, marginRight));
  const marginBottom = Math.round(xTicks.size + 8 + (xTitle.size || 2));
  return {
    narrow,
    frame: { width, height },
    size: {
      width: marginLeft + width + marginRight,
      height: MARGIN_TOP + height + marginBottom,
      marginTop: MARGIN_TOP,
      marginRight,
      marginBottom,
      marginLeft,
    },
    x: { type: scene.x.log ? "log" : "linear", domain: xDomain },
    // A heatmap's first row is at the top.
    y: { type: "linear", domain: yDomain, reverse: Boolean(scene.y.categories) },
    xTicks: xTicks.options,
    yTicks: yTicks.options,
    xTitle: { ...xTitle.options, frameAnchor: "bottom", dy: marginBottom - 4 },
    yTitle: {
      ...yTitle.options,
      frameAnchor: "left",
      dx: 3 - Math.round(yAxisWidth),
      rotate: -90,
      textAnchor: "middle",
      lineAnchor: "top",
    },
  };
}

/**
 * True if the layer's item at `index` lies inside the frame or on its edge.
 * @type {(layer: Layer, index: number, layout: Layout) => boolean}
 */
export const isInFrame = ({ x, y }, index, layout) =>
  contains(layout.x.domain, x[index]) && contains(layout.y.domain, y[index]);

/** @type {(range: Range, value: number) => boolean} */
const contains = ([low, high], value) => low <= value && value <= high;

/**
 * Returns the values at the two ends of an axis.
 * @param {Scene} scene
 * @param {"x" | "y"} direction
 * @returns {Range}
 */
function findDomain(scene, direction) {
  const { categories, log, limits } = scene[direction];
  if (categories) return [-0.5, Math.max(categories.length, 1) - 0.5];
  if (limits) return limits;
  const hasRegions = scene.layers.some(({ shape }) => shape === "region");
  // A decision boundary is left out, so that the axes stay still while a slider turns it.
  const isBoundary = (/** @type {Layer} */ layer) =>
    layer.shape === "line" &&
    (hasRegions || (scene.hasClasses && scene.equal && isStraight(layer)));
  const data = scene.layers.filter((layer) => !isBoundary(layer));
  const fitted = data.length ? data : scene.layers;
  const fraction = hasRegions ? 0 : fitted.length < scene.layers.length ? 3 * PADDING : PADDING;
  const values = fitted.flatMap((layer) => coordinates(layer, direction));
  const [low, high] = extent(log ? values.filter((value) => value > 0) : values);
  if (low === undefined) return log ? [1, 10] : [0, 1];
  const [from, to] = log ? [Math.log10(low), Math.log10(high)] : [low, high];
  const padding = from === to ? Math.abs(from) / 10 || 1 : fraction * (to - from);
  if (log) return [low / 10 ** padding, high * 10 ** padding];
  const barsStartAtZero =
    direction === "y" && low === 0 && fitted.some(({ shape }) => shape === "boxes");
  return [barsStartAtZero ? 0 : low - padding, high + padding];
}

/** @param {Layer} layer */
const isStraight = ({ x, y }) =>
  x.slice(2).every((_, i) => {
    const crossProduct =
      (x[i + 1] - x[i]) * (y[i + 2] - y[i]) - (x[i + 2] - x[i]) * (y[i + 1] - y[i]);
    return !(Math.abs(crossProduct) > 1e-9);
  });

/**
 * Returns the x or y of each point of a layer, or of both edges of each box.
 * @param {Layer} layer
 * @param {"x" | "y"} direction
 */
function coordinates(layer, direction) {
  if (layer.shape !== "boxes") return layer[direction];
  return layer.boxes.flatMap(({ x1, x2, y1, y2 }) => (direction === "x" ? [x1, x2] : [y1, y2]));
}

/** @param {Range} domain */
const span = ([low, high]) => high - low;

/**
 * Extends a domain equally at both ends, to span `length`.
 * @param {Range} domain
 * @param {number} length
 * @returns {Range}
 */
function widen([low, high], length) {
  const extra = Math.max(0, length - (high - low)) / 2;
  return [low - extra, high + extra];
}
