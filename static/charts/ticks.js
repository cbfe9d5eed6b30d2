/** The ticks along an axis, and their labels. */

import { max, range, ticks } from "d3-array";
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
export const LINE = 16;

/**
 * @param {Scene} scene
 * @param {"x" | "y"} direction
 * @param {Range} domain
 * @param {number} length In pixels.
 * @param {number} longestName
 * @returns {Ruler}
 */
export function rule(scene, direction, domain, length, longestName) {
  const { names, log } = scene[direction];
  if (names) {
    const every = stride(names.length, length / (LINE + 4));
    const format = (/** @type {number} */ place) => shortened(names[place], longestName);
    return { domain, ticks: range(0, names.length, every), format };
  }
  const count = Math.max(3, length / (scene.equal ? 62 : direction === "x" ? 72 : 52));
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
export function flatNames(names, length) {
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
    .flatMap((power) =>
      (decades * 2.5 < count ? [1, 2, 5] : [1]).map((n) => Number(`${n}e${power}`)),
    )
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
export const widest = ({ ticks, format }) =>
  CHARACTER * (max(ticks, (tick) => format(tick).length) ?? 0);

/**
 * @param {string} text
 * @param {number} limit
 */
const shortened = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 1)}…` : text);
