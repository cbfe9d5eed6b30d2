/**
 * Chooses the options of Plot's axes, so that their labels do not overlap and are not cut off.
 *
 * Plot places, formats, wraps and shortens the labels. It does not detect overlap or fit a margin
 * to the labels, so this module estimates their size.
 */

import * as Plot from "@observablehq/plot";
import { max, pairs, range, ticks, tickStep } from "d3-array";
import { formatNumber } from "./numbers.js";

/** @import { Layer, Range, Scene } from "./types.d.ts" */

/**
 * @typedef {object} Ticks
 * @property {Plot.AxisXOptions & Plot.AxisYOptions} options
 * @property {number} size How far the labels extend from the axis, in pixels.
 * @property {number} [left] How far the first label may extend past the left end of the x axis.
 * @property {number} [right] The same for the last label and the right end.
 */

// Sizes in pixels. The font size is that of .chart-plot in charts.css.
const FONT_SIZE = 13;
/** Less than the font size, since Plot measures text as if it were in a wider font. */
const EM = 12;
const LINE_HEIGHT = 16;
const CHARACTER_WIDTH = 6.6;
const LABEL_GAP = 8;
const SLANT_DEGREES = 40;

/**
 * Estimates the width of the widest text, in pixels.
 * @param {string[]} texts
 */
export const maxTextWidth = (texts) => CHARACTER_WIDTH * (max(texts, (text) => text.length) ?? 0);

/**
 * Returns the ticks of the x or y axis.
 * @param {Scene} scene
 * @param {"x" | "y"} direction
 * @param {Range} domain
 * @param {number} length Of the axis, in pixels.
 * @param {number} maxNameWidth A category's name is shortened to this many pixels.
 * @returns {Ticks}
 */
export function axisTicks(scene, direction, domain, length, maxNameWidth) {
  const { categories, log } = scene[direction];
  if (categories) return categoryTicks(categories, direction, domain, length, maxNameWidth);

  let count = Math.max(3, length / (scene.equal ? 62 : direction === "x" ? 72 : 52));
  if (log) {
    const values = logTicksThatFit(domain, count, length);
    const right = maxTextWidth(values.slice(-1).map(formatTick)) / 2;
    // On a log scale, Plot would apply tickFormat to only some of the ticks.
    return { options: { ticks: values, text: formatTick }, size: LINE_HEIGHT, right };
  }

  const width = maxTextWidth(ticks(...domain, count).map(formatTick));
  const [low, high] = domain;
  // With at most one tick for each unit, every tick is a whole number.
  if (hasWholeValues(scene.layers, direction) && Math.ceil(low) < Math.floor(high)) {
    count = Math.min(count, high - low);
  }
  const options = { ticks: count, tickFormat: linearFormat(domain) };
  if (direction === "y") return { options, size: width };
  const fitting = countThatFits(count, domain, length, width + LABEL_GAP);
  // A single label does not show the scale, so slant the labels if only one would fit.
  if (fitting < count && ticks(low, high, fitting).length < 2) return slanted(options, width);
  return { options: { ...options, ticks: fitting }, size: LINE_HEIGHT, right: width / 2 };
}

/**
 * Returns the options and the size of an axis title, wrapped to `length` pixels.
 * Plot's `label` option cannot wrap, so the title is a text mark.
 * @param {string} text
 * @param {number} length
 * @returns {{options: Plot.TextOptions, size: number}}
 */
export function axisTitle(text, length) {
  const options = { lineWidth: length / EM, lineHeight: 1.15, className: "chart-axis-title" };
  const lines = maxTextWidth([text]) < length / 2 ? 1 : countLines([text], options);
  return { options, size: text ? lines * LINE_HEIGHT + 6 : 0 };
}

/** @type {(options: Ticks["options"], labelWidth: number) => Ticks} */
const slanted = (options, labelWidth) => ({
  options: { ...options, tickRotate: -SLANT_DEGREES },
  size: 8 + labelWidth * Math.sin((SLANT_DEGREES * Math.PI) / 180),
  left: labelWidth * Math.cos((SLANT_DEGREES * Math.PI) / 180),
});

/** @param {number} tick */
const formatTick = (tick) => formatNumber(tick, 12);

/**
 * Returns Plot's tickFormat for a linear axis. Plot's default would write out every zero of 1e30,
 * and put a comma in the year 1066.
 * @param {Range} domain
 */
function linearFormat([low, high]) {
  const magnitude = Math.max(-low, high);
  if (magnitude >= 1e9 || magnitude < 1e-3) return formatTick;
  return magnitude < 1e4 ? "f" : ",f";
}

/**
 * Lowers a count of ticks until neighbouring ticks are at least `spacing` pixels apart.
 * @param {number} count
 * @param {Range} domain
 * @param {number} length
 * @param {number} spacing
 */
function countThatFits(count, [low, high], length, spacing) {
  while (count > 2 && (tickStep(low, high, count) / (high - low)) * length < spacing) count *= 0.9;
  return count;
}

/**
 * True if the axis counts something, such as k, so that a tick at 2.5 would mean nothing.
 * @param {Layer[]} layers
 * @param {"x" | "y"} direction
 */
function hasWholeValues(layers, direction) {
  const counted = layers.filter(({ shape }) => shape === "boxes" || direction === "x");
  return counted.length > 0 && counted.every((layer) => layer[direction].every(Number.isInteger));
}

/**
 * Returns the ticks of a log axis, with fewer of them if their labels would overlap.
 * @param {Range} domain
 * @param {number} count
 * @param {number} length
 * @returns {number[]}
 */
function logTicksThatFit(domain, count, length) {
  const values = logTicks(domain, count);
  const overlap = pairs(values).some(([a, b]) => {
    const distance = (length * Math.log(b / a)) / Math.log(domain[1] / domain[0]);
    return distance < (maxTextWidth([formatTick(a)]) + maxTextWidth([formatTick(b)])) / 2;
  });
  const canThin = overlap && logTicks(domain, count * 0.9).length >= 2;
  return canThin && count > 1 ? logTicksThatFit(domain, count * 0.9, length) : values;
}

/**
 * Returns the ticks of a log axis. Plot's own can leave a short range, such as 60 to 95, with no
 * label at all.
 * @param {Range} domain
 * @param {number} count
 */
function logTicks([low, high], count) {
  const decades = Math.log10(high / low);
  if (decades < 0.8) return ticks(low, high, count);
  const step = Math.ceil(decades / (count * 1.3));
  const multiples = decades * 2.5 < count ? [1, 2, 5] : [1];
  return range(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)) + 1)
    .filter((power) => power % step === 0)
    .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
    .filter((tick) => low <= tick && tick <= high);
}

/**
 * Returns ticks that name categories. Under the x axis, the names are horizontal if they fit or
 * are numbers, and slanted otherwise.
 * @param {string[]} names
 * @param {"x" | "y"} direction
 * @param {Range} domain
 * @param {number} length
 * @param {number} maxNameWidth
 * @returns {Ticks}
 */
function categoryTicks(names, direction, domain, length, maxNameWidth) {
  /** @type {(spacing: number, options?: Ticks["options"]) => Ticks["options"]} */
  const spaced = (spacing, options) => ({
    ticks: countThatFits(names.length, domain, length, spacing),
    tickFormat: (position) => names[position],
    tickSize: 0,
    tickPadding: 8,
    ...options,
  });
  const width = Math.min(maxTextWidth(names), maxNameWidth);
  const lineWidth = maxNameWidth / EM;
  const shortened = spaced(LINE_HEIGHT + 4, { lineWidth, textOverflow: "ellipsis" });
  if (direction === "y") return { options: shortened, size: width };

  if (names.every((name) => /^[−\d.,]+$/.test(name))) {
    return { options: spaced(maxTextWidth(names) + LABEL_GAP), size: LINE_HEIGHT };
  }
  const columnWidth = length / names.length - 4;
  if (maxTextWidth(names.flatMap((name) => name.split(/\s/))) <= columnWidth) {
    const wrapped = { lineWidth: columnWidth / EM };
    const lines = countLines(names, wrapped);
    if (lines <= 3) return { options: spaced(0, wrapped), size: lines * FONT_SIZE + 3 };
  }
  return slanted(shortened, width);
}

/**
 * Returns the greatest number of lines that Plot wraps any of the texts into.
 * @param {string[]} texts
 * @param {Plot.TextOptions} options
 */
function countLines(texts, options) {
  const drawn = Plot.plot({ marks: [Plot.text(texts, { ...options, frameAnchor: "middle" })] });
  return max(drawn.querySelectorAll("text"), (text) => text.childElementCount) || 1;
}
