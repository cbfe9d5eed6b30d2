/** Which colour each class and series gets. The colours themselves are in charts.css. */

import { formatValue } from "./numbers.js";

/** @import { Series, Datum } from "./types.d.ts" */

const PALETTE = Array.from({ length: 8 }, (_, i) => `var(--series-${i + 1})`);
const INK = "var(--ink)";
const GREY = "var(--series-grey)";

/** @param {number} index */
export const colourAt = (index) => PALETTE[index % PALETTE.length];

/**
 * The classes of every scatter and region, sorted so that colours hold still under a slider.
 * @param {Series[]} series
 */
export function classesOf(series) {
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
 * A colour for each series, beyond those that the classes have taken.
 * @param {Series[]} series
 * @param {number} classCount
 */
export function seriesColours(series, classCount) {
  const hasLegend = classCount > 0 || series.some((one) => one.label && !isOverlay(one));
  const isCrowd = series.length > PALETTE.length;
  /** @type {Map<string | number, string>} */
  const taken = new Map();
  /** @param {string | number} key */
  const colourFor = (key) => {
    if (!taken.has(key)) taken.set(key, colourAt(classCount + taken.size));
    return taken.get(key) ?? INK;
  };
  const lineNames = new Set(series.filter(isSolidLine).map(({ label }) => label));
  let lastLine = classCount ? INK : GREY;

  return series.map((one, index) => {
    const { kind, label, style, groups } = one;
    if (groups || kind === "regions" || kind === "heatmap") return GREY;
    if (isOverlay(one)) return INK;
    // A margin or a tube, which belongs to the line before it.
    if (style === "dashed" && (!label || (classCount && lineNames.size < 2))) return lastLine;
    let colour;
    if (kind === "line" && classCount && lineNames.size < 2) colour = INK;
    else if (label) colour = colourFor(`named ${label}`);
    else if (kind === "line" && hasLegend) colour = GREY;
    else colour = colourFor(isCrowd ? kind : index);
    if (kind === "line") lastLine = colour;
    return colour;
  });
}

/** @param {Series} series */
const isSolidLine = ({ kind, style }) => kind === "line" && !style;

/** @param {Series} series */
const isOverlay = ({ style }) => style === "ring" || style === "cross";

/**
 * A dot's shape goes with its colour, so that either one tells series apart.
 * @param {string} colour
 */
export const shapeOf = (colour) => Math.max(0, PALETTE.indexOf(colour));
