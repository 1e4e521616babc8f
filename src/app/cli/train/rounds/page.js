import { $, add } from "../../../page/dom.js";
import { showTable } from "../../../page/table.js";

/** @import { Table } from "../../../page/table.js" */

/** @type {{tables: Table[], curves: {rule: string, points: [number, number][]}[]}} */
const { tables, curves } = JSON.parse($("data").textContent);
const PLOT = { left: 44, right: 420, top: 24, bottom: 220 };

/**
 * Round numbers that span the values and zero, and where a value lies between two ends of the plot.
 * @type {(values: number[], least: number, from: number, to: number) => {ticks: number[], at: (value: number) => number}}
 */
function axis(values, least, from, to) {
  const [low, high] = [Math.min(0, ...values), Math.max(least, ...values)];
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 5 >= high - low) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(6)));
  return { ticks, at: (value) => from + ((to - from) * (value / step - first)) / (last - first) };
}

const [chart, all] = [$("chart"), curves.flatMap((curve) => curve.points)];
const hours = axis(all.map((point) => point[0]), 0.01, PLOT.left, PLOT.right);
const elo = axis(all.map((point) => point[1]), 10, PLOT.bottom, PLOT.top);

for (const tick of elo.ticks) {
  add(chart, "line", { x1: PLOT.left, x2: PLOT.right, y1: elo.at(tick), y2: elo.at(tick) });
  add(chart, "text", { x: PLOT.left - 6, y: elo.at(tick) + 4, "text-anchor": "end" }, tick);
}
for (const tick of hours.ticks) {
  add(chart, "text", { x: hours.at(tick), y: PLOT.bottom + 16, "text-anchor": "middle" }, tick);
}
add(chart, "text", { y: 12 }, "Elo kept");
add(chart, "text", { x: PLOT.right, y: PLOT.bottom + 34, "text-anchor": "end" }, "CPU-hours");

for (const { rule, points } of curves) {
  const [group, places] = [add(chart, "g", { class: rule }), points.map(([x, y]) => [hours.at(x), elo.at(y)])];
  add(group, "polyline", { points: places.join(" ") });
  for (const [cx, cy] of places.slice(1)) add(group, "circle", { cx, cy, r: 3 });
  add($("legend"), "span", { class: rule }, `● ${rule}`);
}
tables.forEach(showTable);
