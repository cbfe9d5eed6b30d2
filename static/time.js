import { element } from "./dom.js";

/**
 * Returns a `<time>` element that shows `when` in the browser's time zone.
 * @param {string | number} when
 */
export function timeElement(when) {
  const date = new Date(when);
  const text = date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return element("time", { datetime: date.toISOString() }, text);
}
