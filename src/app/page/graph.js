// The graph of Black's win rate through a game.
import { $, add } from "./dom.js";

/** @typedef {{black_rates: (number | undefined)[], moves: {number: number, mistake?: string | null}[]}} Course */

// The move numbers stand in the margin below it.
const GRAPH = { width: 500, height: 110, margin: 22 };

/**
 * A rate that is not known is passed over.
 * @type {(course: Course, now: number) => void}
 */
export function showGraph({ black_rates: rates, moves }, now) {
  const [graph, { width, height, margin }, count] = [$("graph"), GRAPH, Math.max(moves.length, 1)];
  /** @param {number} ply */
  const place = (ply) => ({ cx: (width * ply) / count, cy: height * (1 - (rates[ply] ?? 0.5)) });
  const points = rates.flatMap((rate, ply) => (rate === undefined ? [] : [place(ply)]));
  graph.replaceChildren();
  graph.setAttribute("viewBox", `0 0 ${width} ${height + margin}`);
  graph.dataset.moves = String(moves.length);
  add(graph, "rect", { width, height });
  if (points.length > 1) {
    const [from, to] = [points[0].cx, points[points.length - 1].cx];
    add(graph, "rect", { x: from, width: to - from, height, class: "known" });
    add(graph, "polygon", { points: `${from},${height} ${points.map(({ cx, cy }) => `${cx},${cy}`).join(" ")} ${to},${height}` });
  }
  add(graph, "line", { x2: width, y1: height / 2, y2: height / 2 });
  add(graph, "line", { y2: height, class: "now", transform: `translate(${place(Math.min(now, moves.length)).cx})` });
  const step = [1, 2, 5, 10, 20, 50].find((each) => count / each <= 12) ?? 100;
  for (let ply = step; ply <= moves.length; ply += step) add(graph, "text", { x: Math.min(place(ply).cx, width - 10), y: height + 16 }, ply);
  for (const { number, mistake } of moves) {
    if (mistake) add(graph, "circle", { ...place(number), r: 4.5, class: mistake });
  }
}

/** @param {(ply: number) => void} goTo */
export function pickOnGraph(goTo) {
  $("graph").addEventListener("click", (event) => {
    const { left, width } = $("graph").getBoundingClientRect();
    goTo(Math.round(((event.clientX - left) / width) * Number($("graph").dataset.moves)));
  });
}
