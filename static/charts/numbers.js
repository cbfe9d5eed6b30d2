/** Numbers as a reader wants them. */

/** @import { Datum } from "./types.d.ts" */

/**
 * @param {number} number
 * @param {number} [digits] Significant ones, though whole numbers keep all of theirs.
 */
export function formatNumber(number, digits = 4) {
  const size = Math.abs(number);
  let text = String(Number(number.toPrecision(digits)));
  if (size >= 1e9 || (size > 0 && size < 1e-4)) text = Number(text).toExponential();
  // Four digits go without a comma, since they may be a year.
  else if (size >= 1e4) text = Math.round(number).toLocaleString("en-GB");
  else if (size >= 1e3 && digits <= 4) text = String(Math.round(number));
  return text.replace("e+", "e").replaceAll("-", "−");
}

/** @param {Datum} value */
export const formatValue = (value) =>
  typeof value === "number" ? formatNumber(value, 10) : String(value ?? "None");

/** @param {Datum} value */
export const toNumber = (value) => (typeof value === "number" ? value : NaN);
