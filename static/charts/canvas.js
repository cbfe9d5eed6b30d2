/**
 * Paints a layer with very many items as one image.
 *
 * Plot draws an SVG element for each item, which is too slow for 100,000 of them.
 */

import * as Plot from "@observablehq/plot";
import { resolveColour } from "./palette.js";

/** @import { Layer, Layout } from "./types.d.ts" */
/** @typedef {{x: (value: number) => number, y: (value: number) => number}} Scales */

/**
 * Returns an image mark that fills the frame.
 * @param {Layer} layer
 * @param {Layout} layout
 */
export function imageMark(layer, { frame, x, y }) {
  const { width, height } = frame;
  const scales = {
    x: Plot.scale({ x: { ...x, range: [0, width] } }).apply,
    y: Plot.scale({ y: { ...y, range: [height, 0] } }).apply,
  };
  const pixelRatio = Math.min(2, devicePixelRatio);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * pixelRatio, height * pixelRatio];
  // Keep the canvas in main memory: it is read back at once, which is slow from a graphics card.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser could not create a canvas. Reload the page.");
  context.scale(pixelRatio, pixelRatio);
  context.fillStyle = context.strokeStyle = resolveColour(layer.colour);
  if (layer.shape === "line") paintLine(context, layer, scales);
  else if (layer.shape === "boxes") paintBoxes(context, layer, scales, pixelRatio);
  else paintDots(context, layer, scales, pixelRatio);
  // On a low-resolution screen Plot shifts marks by half a pixel, which would blur the image.
  const imageRendering = pixelRatio === 1 ? "pixelated" : "auto";
  const src = canvas.toDataURL();
  return Plot.image([0], { src, width, height, frameAnchor: "middle", imageRendering });
}

/**
 * Paints dots by writing pixels directly. A canvas call for each dot would freeze the page.
 * @param {CanvasRenderingContext2D} context
 * @param {Layer} layer
 * @param {Scales} scales
 * @param {number} pixelRatio
 */
function paintDots(context, { x, y }, scales, pixelRatio) {
  // The more dots there are, the fainter each is, so that their density is visible.
  const opacity = Math.max(0.22, Math.min(0.7, 45 / Math.sqrt(x.length)));
  const mask = context.createImageData(context.canvas.width, context.canvas.height);
  const { data, width, height } = mask;
  const side = Math.round(2 * pixelRatio);
  for (let i = 0; i < x.length; i += 1) {
    const left = Math.round((scales.x(x[i]) - 1) * pixelRatio);
    const top = Math.round((scales.y(y[i]) - 1) * pixelRatio);
    const [right, bottom] = [Math.min(left + side, width), Math.min(top + side, height)];
    for (let row = Math.max(top, 0); row < bottom; row += 1) {
      for (let column = Math.max(left, 0); column < right; column += 1) {
        const alpha = 4 * (row * width + column) + 3;
        data[alpha] += (255 - data[alpha]) * opacity;
      }
    }
  }
  context.putImageData(mask, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillRect(0, 0, width / pixelRatio, height / pixelRatio);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Extract<Layer, {shape: "boxes"}>} layer
 * @param {Scales} scales
 * @param {number} pixelRatio
 */
function paintBoxes(context, { boxes, opacity }, scales, pixelRatio) {
  // Round to whole pixels, so that neighbouring boxes neither overlap nor leave gaps.
  const snap = (/** @type {number} */ value) => Math.round(value * pixelRatio) / pixelRatio;
  for (const [i, { x1, x2, y1, y2 }] of boxes.entries()) {
    const [left, top] = [snap(scales.x(x1)), snap(scales.y(y1))];
    context.globalAlpha = opacity[i];
    context.fillRect(left, top, snap(scales.x(x2)) - left, snap(scales.y(y2)) - top);
  }
}

/**
 * Paints a line, merging consecutive points in one column of pixels into one vertical stroke.
 * Each stroke is a separate path, since a path that crosses itself many times takes seconds.
 * @param {CanvasRenderingContext2D} context
 * @param {Layer} layer
 * @param {Scales} scales
 */
function paintLine(context, { x, y }, scales) {
  let [lastX, lastY, top, bottom] = [NaN, NaN, NaN, NaN];
  context.lineWidth = x.every((value, i) => !(value < x[i - 1])) ? 1.6 : 0.5;
  context.lineCap = "round";
  /** @type {(...ends: [number, number, number, number]) => void} */
  const stroke = (fromX, fromY, toX, toY) => {
    if (Number.isNaN(fromX + fromY + toX + toY)) return;
    context.beginPath();
    context.moveTo(fromX, fromY);
    context.lineTo(toX, toY);
    context.stroke();
  };
  for (let i = 0; i <= x.length; i += 1) {
    const [nextX, nextY] = [Math.round(scales.x(x[i]) * 2) / 2, scales.y(y[i]) ?? NaN];
    if (nextX === lastX && !Number.isNaN(nextY + lastY)) {
      [top, bottom] = [Math.min(top, nextY), Math.max(bottom, nextY)];
    } else {
      if (top < bottom) stroke(lastX, top, lastX, bottom);
      stroke(lastX, lastY, nextX, nextY);
      top = bottom = nextY;
    }
    [lastX, lastY] = [nextX, nextY];
  }
}
