/**
 * Turns a grid of classes into the outlines of decision regions.
 *
 * Plot's contour mark smooths by blurring, which can move a sample into the wrong region.
 */

import { contours } from "d3-contour";
import { formatNumber, formatValue, toNumber } from "./numbers.js";
import { paletteColour } from "./palette.js";

/** @import { Axis, Datum, Layer, Series } from "./types.d.ts" */

const SMOOTHING_PASSES = 8;
/** Smoothing would shrink an outline with fewer corners than this almost to nothing. */
const MIN_CORNERS_TO_SMOOTH = 20;

/**
 * Returns a layer for each class that appears in the grid.
 * @param {Series} series
 * @param {Datum[]} classes
 * @param {Axis} xAxis
 * @param {Axis} yAxis
 * @returns {Layer[]}
 */
export function regionLayers(series, classes, xAxis, yAxis) {
  const columns = series.x.map(toNumber);
  const rows = series.y.map(toNumber);
  const sampleClasses = series.z?.flat().map((value) => classes.indexOf(value)) ?? [];
  return classes.flatMap((value, classIndex) => {
    const indices = [...sampleClasses.keys()].filter((i) => sampleClasses[i] === classIndex);
    if (!indices.length) return [];
    const x = indices.map((i) => columns[i % columns.length]);
    const y = indices.map((i) => rows[Math.floor(i / columns.length)]);
    // A region continues under the regions drawn after it, so that no gap opens between them.
    const covered = sampleClasses.map((other) => Number(other >= classIndex));
    return {
      kind: "regions",
      shape: "region",
      name: formatValue(value),
      colour: paletteColour(classIndex),
      x,
      y,
      polygons: traceOutlines(covered, columns, rows, xAxis.log),
      areaFraction: indices.length / sampleClasses.length,
      fields: (i) => [
        [xAxis.label, formatNumber(x[i])],
        [yAxis.label, formatNumber(y[i])],
      ],
    };
  });
}

/**
 * Returns the polygons around the covered samples, as GeoJSON coordinates in the data's units.
 * @param {number[]} covered 1 or 0 for each sample, row by row.
 * @param {number[]} columns
 * @param {number[]} rows
 * @param {boolean} isLog
 */
function traceOutlines(covered, columns, rows, isLog) {
  // The grid's border is repeated, so that an outline closes outside the frame.
  const xs = extend(isLog ? columns.map(Math.log) : columns);
  const ys = extend(rows);
  const samples = ys.flatMap((_, j) =>
    xs.map((_, i) => covered[clamp(j - 1, rows) * columns.length + clamp(i - 1, columns)]),
  );
  const { coordinates } = contours().size([xs.length, ys.length]).contour(samples, 0.5);
  return coordinates.map((polygon) =>
    polygon.map((ring) => {
      const corners = smooth(ring.slice(1).map(([i, j]) => [i - 0.5, j - 0.5]));
      return [...corners, corners[0]].map(([i, j]) => {
        const x = interpolate(xs, i);
        return [isLog ? Math.exp(x) : x, interpolate(ys, j)];
      });
    }),
  );
}

/**
 * Smooths the steps out of an outline. Each corner lies between two samples of different classes
 * and moves only between those two, so every sample stays in its own region.
 * @param {number[][]} ring In grid indices.
 */
function smooth(ring) {
  let corners = ring;
  for (let pass = 0; pass < SMOOTHING_PASSES && ring.length >= MIN_CORNERS_TO_SMOOTH; pass += 1) {
    corners = corners.map((corner, n, all) =>
      ring[n].map((start, axis) => {
        if (Number.isInteger(start)) return start;
        const [before, after] = [all[(n || all.length) - 1], all[(n + 1) % all.length]];
        const average = (before[axis] + 2 * corner[axis] + after[axis]) / 4;
        return Math.max(start - 0.45, Math.min(start + 0.45, average));
      }),
    );
  }
  return corners;
}

/**
 * Adds one more grid line at each end.
 * @param {number[]} lines
 */
function extend(lines) {
  const last = lines.length - 1;
  const [second, lastButOne] = [lines[clamp(1, lines)], lines[clamp(last - 1, lines)]];
  return [2 * lines[0] - second, ...lines, 2 * lines[last] - lastButOne];
}

/**
 * Limits an index to the bounds of an array.
 * @param {number} index
 * @param {unknown[]} items
 */
const clamp = (index, items) => Math.max(0, Math.min(items.length - 1, index));

/**
 * Returns the position at a fractional index of the grid lines, which may be unevenly spaced.
 * @param {number[]} lines
 * @param {number} index
 */
function interpolate(lines, index) {
  const clamped = clamp(index, lines);
  const [low, high] = [lines[Math.floor(clamped)], lines[Math.ceil(clamped)]];
  return low + (high - low) * (clamped % 1);
}
