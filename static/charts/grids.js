/** Heatmaps and decision regions. */

import { formatNumber, formatValue, toNumber } from "./numbers.js";
import { colourAt } from "./palette.js";

/** @import { Axis, Layer, Range, Series, Datum } from "./types.d.ts" */

const MOST_PRINTED = 400;

/**
 * Shaded by opacity, which reads as "more" on light paper and on dark.
 * @param {Series} series
 * @param {Range} shading
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer[]} The negative values, then the rest.
 */
export function heatmapLayers({ z = [] }, [least, most], xAxis, yAxis) {
  const strongest = Math.max(most, -least) || 1;
  const cells = z.flatMap((row, y) => row.map((value, x) => ({ x, y, value: toNumber(value) })));
  const parts = [
    { colour: "var(--heat-negative)", part: cells.filter(({ value }) => value < 0) },
    { colour: "var(--heat-positive)", part: cells.filter(({ value }) => value >= 0) },
  ];
  return parts
    .filter(({ part }) => part.length)
    .map(({ colour, part }) => ({
      kind: "heatmap",
      shape: "boxes",
      name: "",
      colour,
      x: part.map(({ x }) => x),
      y: part.map(({ y }) => y),
      boxes: part.map(({ x, y }) => ({ x1: x - 0.5, x2: x + 0.5, y1: y - 0.5, y2: y + 0.5 })),
      opacity: part.map(({ value }) => 0.06 + (0.94 * Math.abs(value)) / strongest),
      texts: cells.length > MOST_PRINTED ? undefined : part.map(({ value }) => brief(value)),
      reading: (i) => [
        [yAxis.label || "row", yAxis.names?.[part[i].y] ?? ""],
        [xAxis.label || "column", xAxis.names?.[part[i].x] ?? ""],
        ["value", formatNumber(part[i].value)],
      ],
    }));
}

/** @param {number} value */
const brief = (value) => formatNumber(value, Math.abs(value) < 1 ? 2 : 3);

/**
 * @param {Series} series
 * @param {Datum[]} classes
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer[]} One for each class that has any ground.
 */
export function regionLayers(series, classes, xAxis, yAxis) {
  const columns = series.x.map(toNumber);
  const rows = series.y.map(toNumber);
  const ranks = series.z?.flat().map((value) => classes.indexOf(value)) ?? [];
  return classes.flatMap((value, rank) => {
    const own = [...ranks.keys()].filter((i) => ranks[i] === rank);
    if (!own.length) return [];
    const x = own.map((i) => columns[i % columns.length]);
    const y = own.map((i) => rows[Math.floor(i / columns.length)]);
    return {
      kind: "regions",
      shape: "region",
      name: formatValue(value),
      colour: colourAt(rank),
      x,
      y,
      columns,
      rows,
      // It runs on under the classes that are painted after it, so no gap can open between them.
      covered: ranks.map((other) => Number(other >= rank)),
      reading: (i) => [
        [xAxis.label, formatNumber(x[i])],
        [yAxis.label, formatNumber(y[i])],
      ],
    };
  });
}
