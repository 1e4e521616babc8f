// A table of text, as `table.rs` gives it.
import { $, add } from "./dom.js";

/** @typedef {{title: string, rows: string[][]}} Table */

/** @param {Table} table */
export function showTable({ title, rows }) {
  add($("tables"), "h2", {}, title);
  const table = add($("tables"), "table", {});
  rows.forEach((cells, index) => {
    const row = add(table, "tr", {});
    for (const cell of cells) add(row, index ? "td" : "th", {}, cell);
  });
}
