/** A cell's sliders. They outlive each run, so that a drag and the focus carry on through it. */

import { element } from "../dom.js";

/** @import { CellEvent } from "../python/types.d.ts" */
/** @typedef {Extract<CellEvent, {type: "slider"}>} SliderEvent */

/**
 * @param {HTMLElement} host
 * @param {() => void} onMove
 */
export function createSliders(host, onMove) {
  /** @type {Map<string, ReturnType<typeof createSlider>>} */
  const sliders = new Map();

  return {
    /** @param {SliderEvent} event */
    show(event) {
      const slider = sliders.get(event.name) ?? createSlider(event.name, onMove);
      if (!sliders.has(event.name)) host.append(slider.row);
      sliders.set(event.name, slider);
      slider.update(event);
    },
    /** @param {CellEvent[]} events All those of a run. */
    keepOnly(events) {
      for (const [name, { row }] of sliders) {
        if (events.some((event) => event.type === "slider" && event.name === name)) continue;
        row.remove();
        sliders.delete(name);
      }
    },
    /** Of those that were moved; the others follow the code's own `value`. */
    positions() {
      const moved = [...sliders].filter(([, slider]) => slider.moved);
      return Object.fromEntries(moved.map(([name, { input }]) => [name, input.valueAsNumber]));
    },
    /** Hands the sliders back to the code. */
    release() {
      for (const slider of sliders.values()) slider.moved = false;
    },
  };
}

/**
 * @param {string} name
 * @param {() => void} onMove
 */
function createSlider(name, onMove) {
  const input = element("input", { type: "range" });
  // The input already tells screen readers its value.
  const reading = element("span", { class: "slider-value", "aria-hidden": "true" });
  const slider = {
    input,
    row: element("label", {}, element("span", { class: "slider-name" }, name), input, reading),
    moved: false,
    /** @param {SliderEvent} event */
    update({ low, high, step, value }) {
      Object.assign(input, { min: low, max: high, step });
      // Once moved, it may be ahead of the run that is reporting.
      if (!slider.moved) input.valueAsNumber = value;
      reading.textContent = shown(slider.moved ? input.valueAsNumber : value);
    },
  };
  input.addEventListener("input", () => {
    slider.moved = true;
    reading.textContent = shown(input.valueAsNumber);
    onMove();
  });
  return slider;
}

/** @param {number} value */
const shown = (value) => String(Number(value.toPrecision(10))).replace("-", "−");
