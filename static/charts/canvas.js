/** Paints a layer of very many items as one image, which costs the page one element. */

import { svg } from "./svg.js";

/** @import { Dimensions } from "@observablehq/plot" */
/** @import { Scales } from "./marks.js" */
/** @import { Layer } from "./types.d.ts" */

/**
 * @param {Layer} layer
 * @param {Scales} scales
 * @param {Dimensions} frame
 */
export function painted(layer, scales, frame) {
  const { width, height, marginLeft, marginRight, marginTop, marginBottom } = frame;
  const density = Math.min(2, devicePixelRatio);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * density, height * density];
  // In memory: the picture is read straight back, which from a graphics card is slow.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no canvas to spare.");
  context.scale(density, density);
  context.fillStyle = context.strokeStyle = resolved(layer.colour);
  if (layer.shape === "line") {
    const [across, down] = [width - marginLeft - marginRight, height - marginTop - marginBottom];
    context.rect(marginLeft, marginTop, across, down);
    context.clip();
    paintLine(context, layer, scales);
  } else if (layer.shape === "boxes") paintBoxes(context, layer, scales, density);
  else paintDots(context, layer, scales, density);
  return svg("image", { width, height, href: canvas.toDataURL() });
}

/** @param {string} colour Any CSS colour, such as a variable. */
function resolved(colour) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = colour;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * Straight into the pixels, since a call to the canvas for each dot would hold up the page.
 * @param {CanvasRenderingContext2D} context
 * @param {Layer} layer
 * @param {Scales} scales
 * @param {number} density
 */
function paintDots(context, { x, y }, scales, density) {
  // Fainter as they grow in number, so that the density shows.
  const opacity = Math.max(0.22, Math.min(0.7, 45 / Math.sqrt(x.length)));
  const mask = context.createImageData(context.canvas.width, context.canvas.height);
  const { data, width, height } = mask;
  const side = Math.round(2 * density);
  for (let i = 0; i < x.length; i += 1) {
    const left = Math.round((scales.x(x[i]) - 1) * density);
    const top = Math.round((scales.y(y[i]) - 1) * density);
    for (let row = top; row < top + side; row += 1) {
      for (let column = left; column < left + side; column += 1) {
        const alpha = 4 * (row * width + column) + 3;
        data[alpha] += (255 - data[alpha]) * opacity;
      }
    }
  }
  context.putImageData(mask, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillRect(0, 0, width / density, height / density);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Extract<Layer, {shape: "boxes"}>} layer
 * @param {Scales} scales
 * @param {number} density
 */
function paintBoxes(context, { boxes, opacity }, scales, density) {
  // On whole pixels, so that neighbours neither overlap nor leave seams.
  const snap = (/** @type {number} */ at) => Math.round(at * density) / density;
  for (const [i, { x1, x2, y1, y2 }] of boxes.entries()) {
    const [left, top] = [snap(scales.x(x1)), snap(scales.y(y1))];
    context.globalAlpha = opacity[i];
    context.fillRect(left, top, snap(scales.x(x2)) - left, snap(scales.y(y2)) - top);
  }
}

/**
 * A run of points in one column of pixels becomes one upright stroke. Each stroke is painted
 * alone, since a path that crosses itself many times takes seconds to fill.
 * @param {CanvasRenderingContext2D} context
 * @param {Layer} layer
 * @param {Scales} scales
 */
function paintLine(context, { x, y }, scales) {
  let [lastX, lastY, top, bottom] = [NaN, NaN, NaN, NaN];
  context.lineWidth = x.every((at, i) => !(at < x[i - 1])) ? 1.6 : 0.5;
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
    const [atX, atY] = [Math.round(scales.x(x[i]) * 2) / 2, scales.y(y[i]) ?? NaN];
    if (atX === lastX && !Number.isNaN(atY + lastY)) {
      [top, bottom] = [Math.min(top, atY), Math.max(bottom, atY)];
    } else {
      if (top < bottom) stroke(lastX, top, lastX, bottom);
      stroke(lastX, lastY, atX, atY);
      top = bottom = atY;
    }
    [lastX, lastY] = [atX, atY];
  }
}
