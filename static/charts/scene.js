/** Turns what `plot()` was given into layers of marks, with nothing yet in pixels. */

import { extent, group } from "d3-array";
import { barLayer, histogramLayer, sharedBins } from "./bars.js";
import { heatmapLayers, regionLayers } from "./grids.js";
import { formatNumber, formatValue, toNumber } from "./numbers.js";
import { classesOf, colourAt, seriesColours, shapeOf } from "./palette.js";

/** @import { Axis, Chart, Layer, Scene, Series, Datum } from "./types.d.ts" */

const BACK_TO_FRONT = ["regions", "heatmap", "hist", "bar", "scatter", "line"];
const MOST_CLASSES = 100;

/**
 * @param {Chart} chart
 * @returns {Scene}
 */
export function sceneOf(chart) {
  const { series } = chart;
  const [x, y] = axesOf(chart);
  const classes = classesOf(series);
  if (classes.length > MOST_CLASSES) {
    throw new RangeError(`it has ${classes.length} classes, and can tell ${MOST_CLASSES} apart.`);
  }
  const colours = seriesColours(series, classes.length);
  const bars = series.filter(({ kind }) => kind === "bar");
  const histograms = series.filter(({ kind }) => kind === "hist");
  const edges = sharedBins(histograms, x.log);
  const shaded = series.flatMap(({ kind, z }) => (kind === "heatmap" && z ? z.flat() : []));
  const [least, most] = extent(shaded, toNumber);
  /** @type {Scene["shading"]} */
  const shading = least === undefined ? null : [Math.min(least, 0), Math.max(most, 0)];

  const layers = series.flatMap((one, index) => {
    const look = { kind: one.kind, name: String(one.label ?? ""), colour: colours[index] };
    switch (one.kind) {
      case "bar":
        return barLayer(one, look, bars, x, y);
      case "hist":
        return histogramLayer(one, look, edges, histograms.length > 1, x, y);
      case "heatmap":
        return heatmapLayers(one, shading ?? [0, 0], x, y);
      case "regions":
        return regionLayers(one, classes, x, y);
      default:
        return pointLayers(one, look, classes, x, y);
    }
  });
  layers.sort((a, b) => depthOf(a) - depthOf(b));
  const { title, equal } = chart;
  return { title: title ?? "", equal, x, y, layers, shading, hasClasses: classes.length > 0 };
}

/** @param {Layer} layer */
function depthOf(layer) {
  const isOverlay = layer.shape === "dots" && typeof layer.symbol === "string";
  return isOverlay ? BACK_TO_FRONT.length : BACK_TO_FRONT.indexOf(layer.kind);
}

/**
 * @param {Chart} chart
 * @returns {[Axis, Axis]}
 */
function axesOf({ series, xlabel, ylabel, xscale, xlim, ylim }) {
  const heatmap = series.find(({ kind }) => kind === "heatmap");
  const barNames = series.flatMap(({ kind, x }) => (kind === "bar" ? x : []));
  const isNamed = barNames.some((name) => typeof name === "string" || xscale === "log");
  const columns = heatmap?.x ?? (isNamed ? [...new Set(barNames)] : null);
  const counts = series.some(({ kind }) => kind === "hist");
  return [
    {
      label: String(xlabel ?? (columns ? "" : counts ? "value" : "x")),
      log: xscale === "log" && !columns,
      names: columns?.map(formatValue) ?? null,
      limits: columns ? null : xlim,
    },
    {
      label: String(ylabel ?? (heatmap ? "" : counts ? "count" : "y")),
      log: false,
      names: heatmap?.y.map(formatValue) ?? null,
      limits: heatmap ? null : ylim,
    },
  ];
}

/**
 * A line or a scatter: one layer, or one for each of its classes.
 * @param {Series} series
 * @param {Pick<Layer, "kind" | "name" | "colour">} look
 * @param {Datum[]} classes
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer[]}
 */
function pointLayers(series, look, classes, xAxis, yAxis) {
  const { groups, style } = series;
  const parts = group(series.x.keys(), (i) => (groups ? classes.indexOf(groups[i]) : -1));
  return [...parts]
    .sort(([a], [b]) => a - b)
    .map(([rank, members]) => {
      const x = members
        .map((i) => toNumber(series.x[i]))
        .map((v) => (xAxis.log && v <= 0 ? NaN : v));
      const y = members.map((i) => toNumber(series.y[i]));
      const name =
        rank < 0 ? "" : [look.name, formatValue(classes[rank])].filter(Boolean).join(": ");
      /** @type {Layer["reading"]} */
      const reading = (i) => [
        [xAxis.label || "x", xAxis.names?.[x[i]] ?? formatNumber(x[i])],
        [yAxis.label || "y", formatNumber(y[i])],
      ];
      const marks = { ...look, x, y, reading, ...(rank >= 0 && { name, colour: colourAt(rank) }) };
      if (series.kind === "line") return { ...marks, shape: "line", dashed: style === "dashed" };
      const shape = rank < 0 ? shapeOf(look.colour) : rank;
      const symbol = style === "ring" || style === "cross" ? style : shape;
      return { ...marks, shape: "dots", symbol };
    });
}
