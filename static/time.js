import { element } from "./dom.js";

/**
 * A moment, on the reader's own clock.
 * @param {string | number} when
 */
export function moment(when) {
  const date = new Date(when);
  const words = date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return element("time", { datetime: date.toISOString() }, words);
}
