/** Draws a decision region from a grid of samples. */

import { contours } from "d3-contour";
import { svg } from "./svg.js";

/** @import { Dimensions } from "@observablehq/plot" */
/** @import { Scales } from "./marks.js" */
/** @import { Layer } from "./types.d.ts" */

const SMOOTHING_PASSES = 8;
/** Smoothing would shrink an island with fewer corners than this to a speck. */
const SMALLEST_SMOOTHED = 20;

/**
 * @param {Extract<Layer, {shape: "region"}>} layer
 * @param {Scales} scales
 * @param {Dimensions} frame
 */
export function region({ columns, rows, covered, colour }, scales, frame) {
  // The grid's border is repeated once more, so that the outline closes beyond the frame.
  const xs = extended(columns.map((x) => scales.x(x)));
  const ys = extended(rows.map((y) => scales.y(y)));
  const samples = ys.flatMap((_, j) =>
    xs.map((_, i) => covered[within(j - 1, rows) * columns.length + within(i - 1, columns)]),
  );
  const { coordinates } = contours().size([xs.length, ys.length]).contour(samples, 0.5);
  const rings = coordinates.flat().map((ring) => {
    const corners = smoothed(ring.slice(1).map(([i, j]) => [i - 0.5, j - 0.5]));
    return `M${corners.map(([i, j]) => [between(xs, i), between(ys, j)]).join("L")}Z`;
  });
  const [x, y] = [frame.marginLeft, frame.marginTop];
  const [width, height] = [
    frame.width - frame.marginRight - x,
    frame.height - frame.marginBottom - y,
  ];
  const path = svg("path", { class: "chart-region", d: rings.join(""), color: colour });
  return svg("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, path);
}

/**
 * Irons out the grid's staircase. Each corner lies between two samples that disagree and slides
 * only between those, so every sample stays on its own side.
 * @param {number[][]} ring In steps of the grid.
 */
function smoothed(ring) {
  let corners = ring;
  for (let pass = 0; pass < SMOOTHING_PASSES && ring.length >= SMALLEST_SMOOTHED; pass += 1) {
    corners = corners.map((corner, n, all) =>
      ring[n].map((start, axis) => {
        if (Number.isInteger(start)) return start;
        const [before, after] = [all[(n || all.length) - 1], all[(n + 1) % all.length]];
        const pulled = (before[axis] + 2 * corner[axis] + after[axis]) / 4;
        return Math.max(start - 0.45, Math.min(start + 0.45, pulled));
      }),
    );
  }
  return corners;
}

/** @param {number[]} pixels */
function extended(pixels) {
  const last = pixels.length - 1;
  const [second, lastButOne] = [pixels[within(1, pixels)], pixels[within(last - 1, pixels)]];
  return [2 * pixels[0] - second, ...pixels, 2 * pixels[last] - lastButOne];
}

/**
 * @param {number} index
 * @param {unknown[]} items
 */
const within = (index, items) => Math.max(0, Math.min(items.length - 1, index));

/**
 * @param {number[]} pixels Where the grid's lines are, however they are spaced.
 * @param {number} position
 */
function between(pixels, position) {
  const at = within(position, pixels);
  const [low, high] = [pixels[Math.floor(at)], pixels[Math.ceil(at)]];
  return (low + (high - low) * (at % 1)).toFixed(1);
}
