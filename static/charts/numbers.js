/** Formats and converts the numbers in a chart. */

/** @import { Datum } from "./types.d.ts" */

/**
 * Rounds a number for display, with an exponent if it is very large or very small.
 * @param {number} number
 * @param {number} [digits] Significant digits. From 1,000 to 1e9, the whole part is never shortened.
 */
export function formatNumber(number, digits = 4) {
  const size = Math.abs(number);
  let text = String(Number(number.toPrecision(digits)));
  if (size >= 1e9 || (size > 0 && size < 1e-4)) text = Number(text).toExponential();
  // A four-digit number gets no comma, since it may be a year.
  else if (size >= 1e4) text = Math.round(number).toLocaleString("en-GB");
  else if (size >= 1e3 && digits <= 4) text = String(Math.round(number));
  return text.replace("e+", "e").replaceAll("-", "−");
}

/** @param {Datum} value */
export const formatValue = (value) =>
  typeof value === "number" ? formatNumber(value, 10) : String(value ?? "None");

/** @param {Datum} value */
export const toNumber = (value) => (typeof value === "number" ? value : NaN);
