/** Turns the arguments of `plot()` into a scene: axes and layers in the data's units, not pixels. */

import { extent, group } from "d3-array";
import { barLayer, heatmapLayers, histogramLayer, sharedBinEdges } from "./boxes.js";
import { formatNumber, formatValue, toNumber } from "./numbers.js";
import {
  findClasses,
  paletteColour,
  paletteSymbol,
  seriesColours,
  symbolForColour,
} from "./palette.js";
import { regionLayers } from "./regions.js";

/** @import { Axis, Chart, Layer, Scene, Series, Datum } from "./types.d.ts" */

const BACK_TO_FRONT = ["regions", "heatmap", "hist", "bar", "scatter", "line"];
const MAX_CLASSES = 100;

/**
 * @param {Chart} chart
 * @returns {Scene}
 */
export function createScene(chart) {
  const { series } = chart;
  const [x, y] = createAxes(chart);
  const classes = findClasses(series);
  if (classes.length > MAX_CLASSES) {
    throw new RangeError(
      `it has ${classes.length} classes, and the limit is ${MAX_CLASSES}. Use fewer values in groups or z.`,
    );
  }
  const colours = seriesColours(series, classes.length);
  const bars = series.filter(({ kind }) => kind === "bar");
  const histograms = series.filter(({ kind }) => kind === "hist");
  const edges = sharedBinEdges(histograms, x.log);
  const heatValues = series.flatMap(({ kind, z }) => (kind === "heatmap" && z ? z.flat() : []));
  const [low, high] = extent(heatValues, toNumber);
  /** @type {Scene["heatRange"]} */
  const heatRange = low === undefined ? null : [Math.min(low, 0), Math.max(high, 0)];

  const layers = series.flatMap((item, index) => {
    const base = { kind: item.kind, name: String(item.label ?? ""), colour: colours[index] };
    switch (item.kind) {
      case "bar":
        return barLayer(item, base, bars, x, y);
      case "hist":
        return histogramLayer(item, base, edges, histograms.length > 1, x, y);
      case "heatmap":
        return heatmapLayers(item, heatRange ?? [0, 0], x, y);
      case "regions":
        return regionLayers(item, classes, x, y);
      default:
        return pointLayers(item, base, classes, x, y);
    }
  });
  layers.sort((a, b) => zIndex(a) - zIndex(b));
  const { title, equal } = chart;
  return { title: title ?? "", equal, x, y, layers, heatRange, hasClasses: classes.length > 0 };
}

/** @param {Layer} layer */
function zIndex(layer) {
  const isOverlay = layer.shape === "dots" && ["ring", "cross"].includes(layer.symbol);
  return isOverlay ? BACK_TO_FRONT.length : BACK_TO_FRONT.indexOf(layer.kind);
}

/**
 * @param {Chart} chart
 * @returns {[Axis, Axis]}
 */
function createAxes({ series, xlabel, ylabel, xscale, xlim, ylim }) {
  const heatmap = series.find(({ kind }) => kind === "heatmap");
  const barNames = series.flatMap(({ kind, x }) => (kind === "bar" ? x : []));
  const hasNamedBars = barNames.some((name) => typeof name === "string" || xscale === "log");
  const columns = heatmap?.x ?? (hasNamedBars ? [...new Set(barNames)] : null);
  const hasHistogram = series.some(({ kind }) => kind === "hist");
  return [
    {
      label: String(xlabel ?? (columns ? "" : hasHistogram ? "value" : "x")),
      log: xscale === "log" && !columns,
      categories: columns?.map(formatValue) ?? null,
      limits: columns ? null : xlim,
    },
    {
      label: String(ylabel ?? (heatmap ? "" : hasHistogram ? "count" : "y")),
      log: false,
      categories: heatmap?.y.map(formatValue) ?? null,
      limits: heatmap ? null : ylim,
    },
  ];
}

/**
 * Returns the layers of a line or a scatter: one for each class, or just one if it has no groups.
 * @param {Series} series
 * @param {Pick<Layer, "kind" | "name" | "colour">} base
 * @param {Datum[]} classes
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer[]}
 */
function pointLayers(series, base, classes, xAxis, yAxis) {
  const { groups, style } = series;
  const parts = group(series.x.keys(), (i) => (groups ? classes.indexOf(groups[i]) : -1));
  return [...parts]
    .sort(([a], [b]) => a - b)
    .map(([classIndex, indices]) => {
      const x = indices
        .map((i) => toNumber(series.x[i]))
        .map((v) => (xAxis.log && v <= 0 ? NaN : v));
      const y = indices.map((i) => toNumber(series.y[i]));
      const hasClass = classIndex >= 0;
      const name = [base.name, formatValue(classes[classIndex])].filter(Boolean).join(": ");
      /** @type {Layer["fields"]} */
      const fields = (i) => [
        [xAxis.label || "x", xAxis.categories?.[x[i]] ?? formatNumber(x[i])],
        [yAxis.label || "y", formatNumber(y[i])],
      ];
      const layer = {
        ...base,
        x,
        y,
        fields,
        ...(hasClass && { name, colour: paletteColour(classIndex) }),
      };
      if (series.kind === "line") return { ...layer, shape: "line", dashed: style === "dashed" };
      const defaultSymbol = hasClass ? paletteSymbol(classIndex) : symbolForColour(base.colour);
      const symbol = style === "ring" || style === "cross" ? style : defaultSymbol;
      return { ...layer, shape: "dots", symbol };
    });
}
