/** The place of one chart. It redraws itself when its width or the colour scheme changes. */

import { element } from "../dom.js";

/** @import { Chart, Scene } from "./types.d.ts" */

/** @type {typeof import("./draw.js") | undefined} */
let library;

/** Loads the chart library, once. */
export async function loadCharts() {
  library ??= await import("./draw.js");
}

export function createFigure() {
  const picture = element("div", { class: "chart-picture" });
  const tables = element("div", { class: "chart-tables", tabindex: "0" });
  const details = element("details", {}, element("summary", {}, "Chart as text"), tables);
  const figure = element("figure", { class: "chart" }, picture, details);
  /** @type {Chart | undefined} */
  let chart;
  /** @type {Scene | undefined} */
  let scene;
  let drawnWidth = 0;

  function draw() {
    drawnWidth = picture.clientWidth;
    if (!library || !chart || !drawnWidth) return;
    try {
      scene ??= library.sceneOf(chart);
      const plot = element("div", { role: "img", "aria-label": library.describe(scene) });
      plot.append(library.draw(scene, drawnWidth));
      plot.firstElementChild?.setAttribute("aria-hidden", "true");
      const title = scene.title && element("p", { class: "chart-title" }, scene.title);
      picture.replaceChildren(element("div", {}, title, library.legendOf(scene), plot));
    } catch (error) {
      say(`This chart cannot be drawn: ${error instanceof Error ? error.message : error}`);
    }
    fillTables();
  }

  function fillTables() {
    details.hidden = !scene;
    if (!details.open || !library || !scene) return;
    tables.replaceChildren(element("p", {}, library.describe(scene)), ...library.tablesOf(scene));
  }

  /** @param {...(string | Node)} words */
  function say(...words) {
    details.hidden = true;
    picture.replaceChildren(element("p", { class: "output-notice" }, ...words));
  }

  details.addEventListener("toggle", fillTables);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  // In the next frame: drawing changes the height, which the observer would report as a loop.
  const fit = () => picture.clientWidth !== drawnWidth && draw();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(picture);

  return {
    element: figure,
    /**
     * Once the library is loaded this draws at once, so a slider never shows a gap.
     * @param {Chart} next
     */
    show(next) {
      [chart, scene] = [next, undefined];
      if (library) return draw();
      say(element("span", { class: "spinner" }), " Drawing the chart…");
      loadCharts().then(draw, () => say("The chart could not be loaded. Reload the page."));
    },
  };
}
