/** Which colour each class and series gets. The colours themselves are in charts.css. */

import { formatValue } from "./numbers.js";

/** @import { Series, Datum } from "./types.d.ts" */

const COLOURS = 8;
const INK = "var(--ink)";
const GREY = "var(--series-grey)";

/** @param {number} index */
export const colourAt = (index) => `var(--series-${(index % COLOURS) + 1})`;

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
  const hasLegend = classCount > 0 || series.some(({ label }) => label);
  const isCrowd = series.length > COLOURS;
  /** @type {Map<string | number, string>} */
  const taken = new Map();
  /** @param {string | number} key */
  const colourFor = (key) => {
    if (!taken.has(key)) taken.set(key, colourAt(classCount + taken.size));
    return taken.get(key) ?? INK;
  };
  const lineNames = new Set(series.filter(isSolidLine).map(({ label }) => label));
  let lastLine = GREY;

  return series.map((one, index) => {
    const { kind, label, style, groups } = one;
    if (groups || kind === "regions" || kind === "heatmap") return GREY;
    if (style === "ring" || style === "cross") return INK;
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
