/** Bar charts and histograms. */

import { bisectRight, extent, min, pairs, range, sort, tickStep } from "d3-array";
import { formatNumber, formatValue, toNumber } from "./numbers.js";

/** @import { Axis, Layer, Series } from "./types.d.ts" */
/** @typedef {Pick<Layer, "kind" | "name" | "colour">} Look */

const BAR_SHARE = 0.76;
const MOST_BINS = 40;

/**
 * @param {Series} series
 * @param {Look} look
 * @param {Series[]} bars Every bar series of the chart. Those that share a place stand side by side.
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer}
 */
export function barLayer(series, look, bars, xAxis, yAxis) {
  const placeOfName = new Map(xAxis.names?.map((name, place) => [name, place]));
  /** @param {Series} one */
  const placesOf = ({ x }) =>
    x.map((at) => (xAxis.names ? (placeOfName.get(formatValue(at)) ?? NaN) : toNumber(at)));
  const everyPlace = bars.flatMap((one) => [...new Set(placesOf(one))]);
  const distinct = sort(new Set(everyPlace));
  const abreast = distinct.length < everyPlace.length ? bars : [series];
  const room = BAR_SHARE * (min(pairs(distinct, (a, b) => b - a)) ?? 1);
  const width = room / abreast.length;
  const places = placesOf(series);
  const x = places.map((place) => place - room / 2 + (abreast.indexOf(series) + 0.5) * width);
  const y = series.y.map(toNumber);
  return {
    ...look,
    shape: "boxes",
    x,
    y,
    boxes: x.map((at, i) => ({ x1: at - width / 2, x2: at + width / 2, y1: 0, y2: y[i] })),
    opacity: x.map(() => 0.9),
    reading: (i) => [
      [xAxis.label || "x", formatValue(series.x[i])],
      [yAxis.label, formatNumber(y[i])],
    ],
  };
}

/**
 * The edges of the bins, the same for every histogram of a chart so that they can be compared.
 * @param {Series[]} histograms
 * @param {boolean} log
 * @returns {number[]}
 */
export function sharedBins(histograms, log) {
  const all = histograms.flatMap(({ x }) => x.map(toNumber));
  const values = (log ? all.map(Math.log10) : all).filter(Number.isFinite);
  const asked = histograms.find(({ bins }) => bins)?.bins;
  const edges = binEdges(values, asked, values.length / histograms.length);
  return log ? edges.map((edge) => 10 ** edge) : edges;
}

/**
 * @param {number[]} values
 * @param {number | undefined} asked
 * @param {number} sampleSize
 */
function binEdges(values, asked, sampleSize) {
  const [low, high] = extent(values);
  if (low === undefined) return [];
  if (low === high) return [low - 0.5, low + 0.5];
  if (asked) return [...range(asked).map((i) => low + (i * (high - low)) / asked), high];
  const whole = values.every(Number.isInteger);
  // Each face of a die gets a bar of its own, centred on it.
  if (whole && high - low < MOST_BINS) return range(low - 0.5, high + 1);
  const count = Math.min(MOST_BINS, Math.ceil(2 * Math.cbrt(sampleSize)) + 2);
  const step = tickStep(low, high, count);
  const multiples = range(Math.floor(low / step), Math.floor(high / step) + 2);
  return multiples.map((i) => Number((i * step).toPrecision(15)));
}

/**
 * @param {Series} series
 * @param {Look} look
 * @param {number[]} edges
 * @param {boolean} overlaps Whether another histogram must show through.
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer}
 */
export function histogramLayer(series, look, edges, overlaps, xAxis, yAxis) {
  const bins = pairs(edges);
  const y = bins.map(() => 0);
  for (const value of series.x.map(toNumber)) {
    // The outer edges are left out, so that the least and the greatest value always count.
    if (value > (xAxis.log ? 0 : -Infinity)) y[bisectRight(edges, value, 1, bins.length) - 1] += 1;
  }
  return {
    ...look,
    shape: "boxes",
    x: bins.map(([low, high]) => (low + high) / 2),
    y,
    boxes: bins.map(([x1, x2], i) => ({ x1, x2, y1: 0, y2: y[i] })),
    opacity: y.map(() => (overlaps ? 0.55 : 0.9)),
    reading: (i) => [
      [xAxis.label, bins[i].map((edge) => formatNumber(edge)).join(" to ")],
      [yAxis.label, formatNumber(y[i])],
    ],
  };
}
