/** Renders a data frame as an HTML table. */

import { element } from "../dom.js";

/** @param {{columns: string[], index: string[], rows: string[][]}} table */
export function renderTable({ columns, index, rows }) {
  const headings = columns.map((name) => element("th", { scope: "col" }, name));
  const body = rows.map((row, i) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, index[i]),
      ...row.map((text) => element("td", {}, text)),
    ),
  );
  const table = element(
    "table",
    { class: "output-table" },
    element("thead", {}, element("tr", {}, element("td"), ...headings)),
    element("tbody", {}, ...body),
  );
  return element("div", { class: "output-scroll", tabindex: "0" }, table);
}
