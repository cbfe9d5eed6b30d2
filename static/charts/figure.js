/** The element that holds one chart, and redraws it when the width or the colour scheme changes. */

import { element } from "../dom.js";

/** @import { Chart, Scene } from "./types.d.ts" */

/** @type {typeof import("./draw.js") | undefined} */
let library;

/** Loads the chart library, once. */
export async function loadCharts() {
  library ??= await import("./draw.js");
}

export function createFigure() {
  const drawing = element("div");
  const tables = element("div", { class: "chart-tables", tabindex: "0" });
  const details = element("details", {}, element("summary", {}, "Chart as text"), tables);
  const figure = element("figure", { class: "chart" }, drawing, details);
  /** @type {Chart | undefined} */
  let chart;
  /** @type {Scene | undefined} */
  let scene;
  let drawnWidth = 0;

  function draw() {
    drawnWidth = drawing.clientWidth;
    if (!library || !chart || !drawnWidth) return;
    try {
      scene ??= library.createScene(chart);
      drawing.replaceChildren(library.drawChart(scene, drawnWidth));
    } catch (error) {
      showNotice(`This chart cannot be drawn: ${error instanceof Error ? error.message : error}`);
    }
    fillTables();
  }

  function fillTables() {
    details.hidden = !scene;
    if (!details.open || !library || !scene) return;
    tables.replaceChildren(
      element("p", {}, library.describe(scene)),
      ...library.createTables(scene),
    );
  }

  /** @param {...(string | Node)} content */
  function showNotice(...content) {
    details.hidden = true;
    drawing.replaceChildren(element("p", { class: "output-notice" }, ...content));
  }

  details.addEventListener("toggle", fillTables);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  // Redraw in the next frame: drawing changes the height, which the observer reports as a loop.
  const redrawIfResized = () => drawing.clientWidth !== drawnWidth && draw();
  new ResizeObserver(() => requestAnimationFrame(redrawIfResized)).observe(drawing);

  return {
    element: figure,
    /**
     * Shows a chart. Drawing is synchronous once the library is loaded, so a slider causes no flicker.
     * @param {Chart} next
     */
    show(next) {
      [chart, scene] = [next, undefined];
      if (library) return draw();
      showNotice(element("span", { class: "spinner" }), " Drawing the chart…");
      loadCharts().then(draw, () => showNotice("The chart could not be loaded. Reload the page."));
    },
  };
}
