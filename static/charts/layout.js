/** The size of a chart, the ranges of its axes and their ticks, for the width that it has. */

import { extent, max, range, ticks } from "d3-array";
import { formatNumber } from "./numbers.js";

/** @import { Layer, Range, Scene } from "./types.d.ts" */

/**
 * @typedef {object} Ruler
 * @property {Range} domain
 * @property {number[]} ticks
 * @property {(value: number) => string} format
 */

/** The width of an average character of a tick's label, in pixels. */
export const CHARACTER = 6.6;
const LINE = 16;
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
    frameHeight = Math.min(420, Math.max(rows * 22, rows * Math.min(72, frameWidth / columns)));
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
  const size = {
    width: Math.round(marginLeft + frameWidth + MARGIN_RIGHT),
    height: Math.round(MARGIN_TOP + frameHeight + marginBottom),
    marginTop: MARGIN_TOP,
    marginRight: MARGIN_RIGHT,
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
  const { names, log } = scene[direction];
  if (names) return [-0.5, Math.max(names.length, 1) - 0.5];
  const regions = scene.layers.filter(({ shape }) => shape === "region");
  // Regions fill the frame, and a boundary that runs on beyond them is cut off.
  const framed = scene.layers.filter(({ shape }) => !regions.length || shape !== "line");
  const values = framed.flatMap((layer) => reach(layer, direction));
  const [low, high] = extent(log ? values.filter((value) => value > 0).map(Math.log10) : values);
  if (low === undefined) return log ? [1, 10] : [0, 1];
  const padding = low === high ? Math.abs(low) / 10 || 1 : regions.length ? 0 : PADDING * (high - low);
  const standsOnAxis = direction === "y" && low === 0 && framed.some(({ shape }) => shape === "boxes");
  const [from, to] = [standsOnAxis ? 0 : low - padding, high + padding];
  return log ? [10 ** from, 10 ** to] : [from, to];
}

/**
 * @param {Layer} layer
 * @param {"x" | "y"} direction
 */
function reach(layer, direction) {
  if (layer.shape !== "boxes") return layer[direction];
  return layer.boxes.flatMap(({ x1, x2, y1, y2 }) => (direction === "x" ? [x1, x2] : [y1, y2]));
}

/**
 * @param {Scene} scene
 * @param {"x" | "y"} direction
 * @param {Range} domain
 * @param {number} length In pixels.
 * @param {number} longestName
 * @returns {Ruler}
 */
function rule(scene, direction, domain, length, longestName) {
  const { names, log } = scene[direction];
  if (names) {
    const every = stride(names.length, length / (LINE + 4));
    const format = (/** @type {number} */ place) => shortened(names[place], longestName);
    return { domain, ticks: range(0, names.length, every), format };
  }
  const count = Math.max(3, length / (direction === "x" ? 72 : 52));
  if (log) return { domain, ticks: logTicks(domain, count), format: (tick) => formatNumber(tick) };
  let marks = ticks(...domain, count);
  if (isWhole(scene.layers, direction) && marks.filter(Number.isInteger).length > 1) {
    marks = marks.filter(Number.isInteger);
  }
  return { domain, ticks: marks, format: aligned(marks) };
}

/**
 * Names set level under the axis: wrapped if they are few, thinned if they are numbers.
 * @param {string[]} names
 * @param {number} length
 * @returns {Omit<Ruler, "domain"> | null} null if they do not fit.
 */
function flatNames(names, length) {
  const longest = max(names, (name) => name.length) ?? 0;
  if (names.every((name) => /^[−\d.,]+$/.test(name))) {
    const every = stride(names.length, length / (longest * CHARACTER + 12));
    return { ticks: range(0, names.length, every), format: (place) => names[place] };
  }
  const room = Math.floor((length / names.length - 4) / CHARACTER);
  if (room < 1) return null;
  const line = new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, "g");
  const wrapped = names.map((name) => name.match(line) ?? []);
  const fits = wrapped.every((lines) => lines.length <= 3 && lines.every((l) => l.length <= room));
  return fits ? { ticks: range(names.length), format: (place) => wrapped[place].join("\n") } : null;
}

/**
 * The round number of names to step by, so that no more than `most` of them show.
 * @param {number} count
 * @param {number} most
 */
function stride(count, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, count / most)));
  return power * ([1, 2, 5].find((n) => count / (power * n) <= most) ?? 10);
}

/**
 * Whether the axis counts something, such as k, and so has no use for a tick at 2.5.
 * @param {Layer[]} layers
 * @param {"x" | "y"} direction
 */
function isWhole(layers, direction) {
  const counted = layers.filter(({ shape }) => shape === "boxes" || direction === "x");
  return counted.length > 0 && counted.every((layer) => layer[direction].every(Number.isInteger));
}

/**
 * @param {Range} domain
 * @param {number} count
 */
function logTicks([low, high], count) {
  const powers = range(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)) + 1);
  const decades = Math.log10(high / low);
  if (decades < 0.8) return ticks(low, high, count);
  const every = Math.ceil(decades / (count * 1.3));
  return powers
    .filter((power) => power % every === 0)
    .flatMap((power) => (decades * 2.5 < count ? [1, 2, 5] : [1]).map((n) => Number(`${n}e${power}`)))
    .filter((tick) => low <= tick && tick <= high);
}

/**
 * A format that gives all the ticks the same number of decimals: 0.5, 1.0, 1.5.
 * @param {number[]} marks
 * @returns {Ruler["format"]}
 */
function aligned(marks) {
  const plain = (/** @type {number} */ tick) => formatNumber(tick, 12);
  const texts = marks.map(plain);
  const decimals = max(texts, (text) => text.split(".")[1]?.length ?? 0);
  if (texts.some((text) => text.includes("e"))) return plain;
  return (tick) =>
    tick
      .toLocaleString("en-GB", {
        minimumFractionDigits: decimals,
        useGrouping: texts.some((text) => text.includes(",")),
      })
      .replace("-", "−");
}

/** @param {Ruler} ruler */
const widest = ({ ticks, format }) => CHARACTER * (max(ticks, (tick) => format(tick).length) ?? 0);

/** @param {Range} domain */
const span = ([low, high]) => high - low;

/**
 * @param {Range} domain
 * @param {number} length
 * @returns {Range}
 */
const widened = ([low, high], length) => [(low + high - length) / 2, (low + high + length) / 2];

/**
 * @param {string} text
 * @param {number} limit
 */
const shortened = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 1)}…` : text);
