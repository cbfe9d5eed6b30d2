/** Builds the layers that are made of rectangles: bar charts, histograms and heatmaps. */

import { bisectRight, extent, min, pairs, range, sort, tickStep } from "d3-array";
import { formatNumber, formatValue, toNumber } from "./numbers.js";
import { heatColour, heatOpacity } from "./palette.js";

/** @import { Axis, Layer, Range, Series } from "./types.d.ts" */
/** @typedef {Pick<Layer, "kind" | "name" | "colour">} LayerBase */

/** As a fraction of the distance between neighbouring positions. */
const BAR_WIDTH = 0.76;
const MAX_AUTOMATIC_BINS = 40;
/** A heatmap with more values than this does not print them. */
const MAX_PRINTED_VALUES = 400;

/**
 * @param {Series} series
 * @param {LayerBase} base
 * @param {Series[]} bars All the bar series. If any share a position, they are drawn side by side.
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer}
 */
export function barLayer(series, base, bars, xAxis, yAxis) {
  const categoryPositions = new Map(xAxis.categories?.map((name, index) => [name, index]));
  /** @param {Series} series */
  const findPositions = ({ x }) =>
    x.map((value) =>
      xAxis.categories ? (categoryPositions.get(formatValue(value)) ?? NaN) : toNumber(value),
    );
  const allPositions = bars.flatMap((item) => [...new Set(findPositions(item))]);
  const distinct = sort(new Set(allPositions));
  const sideBySide = distinct.length < allPositions.length ? bars : [series];
  const groupWidth = BAR_WIDTH * (min(pairs(distinct, (a, b) => b - a)) ?? 1);
  const width = groupWidth / sideBySide.length;
  const positions = findPositions(series);
  const x = positions.map(
    (position) => position - groupWidth / 2 + (sideBySide.indexOf(series) + 0.5) * width,
  );
  const y = series.y.map(toNumber);
  return {
    ...base,
    shape: "boxes",
    x,
    y,
    boxes: x.map((mid, i) => ({ x1: mid - width / 2, x2: mid + width / 2, y1: 0, y2: y[i] })),
    opacity: x.map(() => 0.9),
    fields: (i) => [
      [xAxis.label || "x", formatValue(series.x[i])],
      [yAxis.label, formatNumber(y[i])],
    ],
  };
}

/**
 * Returns the bin edges. A chart's histograms all share them, so that they can be compared.
 * @param {Series[]} histograms
 * @param {boolean} log
 * @returns {number[]}
 */
export function sharedBinEdges(histograms, log) {
  const all = histograms.flatMap(({ x }) => x.map(toNumber));
  const values = (log ? all.map(Math.log10) : all).filter(Number.isFinite);
  const binCount = histograms.find(({ bins }) => bins)?.bins;
  const edges = binEdges(values, binCount, values.length / histograms.length);
  return log ? edges.map((edge) => 10 ** edge) : edges;
}

/**
 * @param {number[]} values
 * @param {number | undefined} binCount
 * @param {number} sampleSize
 */
function binEdges(values, binCount, sampleSize) {
  const [low, high] = extent(values);
  if (low === undefined) return [];
  if (low === high) return [low - 0.5, low + 0.5];
  if (binCount) return [...range(binCount).map((i) => low + (i * (high - low)) / binCount), high];
  const whole = values.every(Number.isInteger);
  // A small range of whole numbers, such as dice rolls, gets one bar centred on each number.
  if (whole && high - low < MAX_AUTOMATIC_BINS) return range(low - 0.5, high + 1);
  const count = Math.min(MAX_AUTOMATIC_BINS, Math.ceil(2 * Math.cbrt(sampleSize)) + 2);
  const step = tickStep(low, high, count);
  const multiples = range(Math.floor(low / step), Math.floor(high / step) + 2);
  return multiples.map((i) => Number((i * step).toPrecision(15)));
}

/**
 * @param {Series} series
 * @param {LayerBase} base
 * @param {number[]} edges
 * @param {boolean} overlaps True if another histogram must be visible through this one.
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer}
 */
export function histogramLayer(series, base, edges, overlaps, xAxis, yAxis) {
  const bins = pairs(edges);
  const y = bins.map(() => 0);
  for (const value of series.x.map(toNumber)) {
    // The search skips the outer edges, so that the minimum and maximum always fall in a bin.
    if (value > (xAxis.log ? 0 : -Infinity)) y[bisectRight(edges, value, 1, bins.length) - 1] += 1;
  }
  return {
    ...base,
    shape: "boxes",
    x: bins.map(([low, high]) => (low + high) / 2),
    y,
    boxes: bins.map(([x1, x2], i) => ({ x1, x2, y1: 0, y2: y[i] })),
    opacity: y.map(() => (overlaps ? 0.55 : 0.9)),
    fields: (i) => [
      [xAxis.label, bins[i].map((edge) => formatNumber(edge)).join(" to ")],
      [yAxis.label, formatNumber(y[i])],
    ],
  };
}

/**
 * Returns a layer for a heatmap's negative values and a layer for the rest, omitting an empty one.
 * @param {Series} series
 * @param {Range} heatRange
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer[]}
 */
export function heatmapLayers({ z = [] }, heatRange, xAxis, yAxis) {
  const all = z.flatMap((row, y) => row.map((value, x) => ({ x, y, value: toNumber(value) })));
  return [all.filter(({ value }) => value < 0), all.filter(({ value }) => value >= 0)]
    .filter((squares) => squares.length)
    .map((squares) => ({
      kind: "heatmap",
      shape: "boxes",
      name: "",
      colour: heatColour(squares[0].value),
      x: squares.map(({ x }) => x),
      y: squares.map(({ y }) => y),
      boxes: squares.map(({ x, y }) => ({ x1: x - 0.5, x2: x + 0.5, y1: y - 0.5, y2: y + 0.5 })),
      opacity: squares.map(({ value }) => heatOpacity(value, heatRange)),
      texts:
        all.length > MAX_PRINTED_VALUES
          ? undefined
          : squares.map(({ value }) => formatNumber(value, Math.abs(value) < 1 ? 2 : 3)),
      fields: (i) => [
        [yAxis.label || "row", yAxis.categories?.[squares[i].y] ?? ""],
        [xAxis.label || "column", xAxis.categories?.[squares[i].x] ?? ""],
        ["value", formatNumber(squares[i].value)],
      ],
    }));
}
