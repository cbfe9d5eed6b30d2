/** Assigns colours and symbols to classes and series. charts.css defines the colours. */

import { formatValue } from "./numbers.js";

/** @import { Datum, Range, Series } from "./types.d.ts" */

const PALETTE = Array.from({ length: 8 }, (_, i) => `var(--series-${i + 1})`);
/** @type {import("@observablehq/plot").SymbolName[]} */
const SYMBOLS = ["circle", "triangle", "square", "diamond", "star"];
const INK = "var(--ink)";
const GREY = "var(--series-grey)";

/** @param {number} index */
export const paletteColour = (index) => PALETTE[index % PALETTE.length];

/** @param {number} index */
export const paletteSymbol = (index) => SYMBOLS[index % SYMBOLS.length];

/**
 * Returns the classes of all scatters and regions, sorted so that a slider does not swap colours.
 * @param {Series[]} series
 */
export function findClasses(series) {
  /** @type {Set<Datum>} */
  const found = new Set();
  for (const { kind, groups, z } of series) {
    for (const value of (kind === "regions" ? z?.flat() : groups) ?? []) found.add(value);
  }
  const collator = new Intl.Collator("en", { numeric: true });
  return [...found].sort((a, b) =>
    typeof a === "number" && typeof b === "number"
      ? a - b
      : collator.compare(formatValue(a), formatValue(b)),
  );
}

/**
 * Returns a colour for each series. The first `classCount` colours are reserved for the classes.
 * @param {Series[]} series
 * @param {number} classCount
 */
export function seriesColours(series, classCount) {
  const hasLegend = classCount > 0 || series.some((item) => item.label && !isOverlay(item));
  const hasTooManySeries = series.length > PALETTE.length;
  /** @type {Map<string | number, string>} */
  const assigned = new Map();
  /** @param {string | number} key */
  const colourFor = (key) => {
    if (!assigned.has(key)) assigned.set(key, paletteColour(classCount + assigned.size));
    return assigned.get(key) ?? INK;
  };
  const lineNames = new Set(series.filter(isSolidLine).map(({ label }) => label));
  let lastLineColour = classCount ? INK : GREY;

  return series.map((item, index) => {
    const { kind, label, style, groups } = item;
    if (groups || kind === "regions" || kind === "heatmap") return GREY;
    if (isOverlay(item)) return INK;
    // A dashed line that marks a margin takes the colour of the line before it.
    if (style === "dashed" && (!label || (classCount && lineNames.size < 2))) return lastLineColour;
    let colour;
    if (kind === "line" && classCount && lineNames.size < 2) colour = INK;
    else if (label) colour = colourFor(`named ${label}`);
    else if (kind === "line" && hasLegend) colour = GREY;
    else colour = colourFor(hasTooManySeries ? kind : index);
    if (kind === "line") lastLineColour = colour;
    return colour;
  });
}

/** @param {Series} series */
const isSolidLine = ({ kind, style }) => kind === "line" && !style;

/**
 * True if the series marks other points, with rings or crosses.
 * @param {Series} series
 */
const isOverlay = ({ style }) => style === "ring" || style === "cross";

/**
 * Returns the symbol that goes with a colour, so that series also differ without colour vision.
 * @param {string} colour
 */
export const symbolForColour = (colour) => paletteSymbol(Math.max(0, PALETTE.indexOf(colour)));

/** @param {number} value */
export const heatColour = (value) => (value < 0 ? "var(--heat-negative)" : "var(--heat-positive)");

/**
 * Returns the opacity of a heatmap's value. More opaque reads as "more" in light and dark themes.
 * @param {number} value
 * @param {Range} heatRange
 */
export const heatOpacity = (value, [low, high]) =>
  Math.min(1, 0.06 + 0.94 * (Math.abs(value) / (Math.max(high, -low) || 1)));

/**
 * Returns the current value of a CSS colour, such as a variable, in a form that a canvas accepts.
 * @param {string} colour
 */
export function resolveColour(colour) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = colour;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
