/** The size of a chart and the ranges of its axes, for the width that it has. */

import { extent, max } from "d3-array";
import { flatNames, LINE, rule, widest } from "./ticks.js";

/** @import { Layer, Range, Scene } from "./types.d.ts" */

const MARGIN_TOP = 10;
const MARGIN_RIGHT = 16;
const PADDING = 0.045;

/**
 * @param {Scene} scene
 * @param {number} room The width on offer.
 */
export function layOut(scene, room) {
  let [xDomain, yDomain] = [domainOf(scene, "x"), domainOf(scene, "y")];
  const longestName = room < 420 ? 11 : 20;
  let frameHeight = Math.round(Math.min(310, Math.max(200, room * 0.52)));
  const roughY = rule(scene, "y", yDomain, frameHeight, longestName);
  const marginLeft = Math.max(32, widest(roughY) + 12) + (scene.y.label ? LINE + 6 : 0);
  let frameWidth = Math.max(80, room - marginLeft - MARGIN_RIGHT);

  if (scene.x.names && scene.y.names) {
    const [columns, rows] = [scene.x.names.length, scene.y.names.length];
    frameWidth = Math.min(frameWidth, columns * 96, Math.max(240, (columns / rows) * 480));
    const rowHeight = Math.min(72, Math.max(rows > 20 ? 0 : 22, frameWidth / columns));
    frameHeight = Math.min(420, Math.max(Math.min(rows * 22, 160), rows * rowHeight));
  } else if (scene.equal && !scene.x.log) {
    const aspect = span(yDomain) / span(xDomain);
    frameHeight = Math.min(390, Math.max(170, frameWidth * aspect));
    frameWidth = Math.min(frameWidth, Math.max(200, frameHeight / aspect));
    const unit = Math.max(span(xDomain) / frameWidth, span(yDomain) / frameHeight);
    xDomain = widened(xDomain, unit * frameWidth);
    yDomain = widened(yDomain, unit * frameHeight);
  }

  const flat = scene.x.names && flatNames(scene.x.names, frameWidth);
  const x = { ...rule(scene, "x", xDomain, frameWidth, longestName), ...flat };
  const y = rule(scene, "y", yDomain, frameHeight, longestName);
  const slanted = Boolean(scene.x.names && !flat);
  const lines = max(x.ticks, (tick) => x.format(tick).split("\n").length) ?? 1;
  const tickDepth = slanted ? LINE + 0.64 * widest(x) : lines * 14 + 10;
  const marginBottom = Math.round(tickDepth + (scene.x.label ? LINE + 6 : 2));
  // Where there is room, the frame itself is centred, under the title and the legend.
  const marginRight = Math.max(MARGIN_RIGHT, Math.min(marginLeft, room - marginLeft - frameWidth));
  const size = {
    width: Math.round(marginLeft + frameWidth + marginRight),
    height: Math.round(MARGIN_TOP + frameHeight + marginBottom),
    marginTop: MARGIN_TOP,
    marginRight: Math.round(marginRight),
    marginBottom,
    marginLeft: Math.round(marginLeft),
  };
  return { size, x, y, slanted };
}

/**
 * @param {Scene} scene
 * @param {"x" | "y"} direction
 * @returns {Range}
 */
function domainOf(scene, direction) {
  const { names, log, limits } = scene[direction];
  if (names) return [-0.5, Math.max(names.length, 1) - 0.5];
  if (limits) return limits;
  const hasRegions = scene.layers.some(({ shape }) => shape === "region");
  // A boundary between classes is cut off by the frame, which so holds still as it turns.
  const isBoundary = (/** @type {Layer} */ layer) =>
    layer.shape === "line" &&
    (hasRegions || (scene.hasClasses && scene.equal && isStraight(layer)));
  const data = scene.layers.filter((layer) => !isBoundary(layer));
  const framed = data.length ? data : scene.layers;
  const margin = hasRegions ? 0 : framed.length < scene.layers.length ? 3 * PADDING : PADDING;
  const values = framed.flatMap((layer) => reach(layer, direction));
  const [low, high] = extent(log ? values.filter((value) => value > 0).map(Math.log10) : values);
  if (low === undefined) return log ? [1, 10] : [0, 1];
  const padding = low === high ? Math.abs(low) / 10 || 1 : margin * (high - low);
  const standsOnAxis =
    direction === "y" && low === 0 && framed.some(({ shape }) => shape === "boxes");
  const [from, to] = [standsOnAxis ? 0 : low - padding, high + padding];
  return log ? [10 ** from, 10 ** to] : [from, to];
}

/** @param {Layer} layer */
const isStraight = ({ x, y }) =>
  x.slice(2).every((_, i) => {
    const turn = (x[i + 1] - x[i]) * (y[i + 2] - y[i]) - (x[i + 2] - x[i]) * (y[i + 1] - y[i]);
    return !(Math.abs(turn) > 1e-9);
  });

/**
 * @param {Layer} layer
 * @param {"x" | "y"} direction
 */
function reach(layer, direction) {
  if (layer.shape !== "boxes") return layer[direction];
  return layer.boxes.flatMap(({ x1, x2, y1, y2 }) => (direction === "x" ? [x1, x2] : [y1, y2]));
}

/** @param {Range} domain */
const span = ([low, high]) => high - low;

/**
 * @param {Range} domain
 * @param {number} length
 * @returns {Range}
 */
const widened = ([low, high], length) => [(low + high - length) / 2, (low + high + length) / 2];
