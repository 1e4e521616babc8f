// The graph of Black's win rate through a game.
import { $, add } from "./dom.js";

/** @typedef {{black_rates: number[], moves: {number: number, mistake: string | null}[]}} Course */

const GRAPH = { width: 500, height: 140 };

/** @type {(course: Course, now: number) => void} */
export function showGraph({ black_rates: rates, moves }, now) {
  const [graph, { width, height }] = [$("graph"), GRAPH];
  /** @param {number} ply */
  const place = (ply) => ({ cx: (width * ply) / moves.length, cy: height * (1 - rates[ply]) });
  const points = rates.map((_, ply) => Object.values(place(ply)));
  graph.replaceChildren();
  graph.setAttribute("viewBox", `0 0 ${width} ${height}`);
  graph.dataset.moves = String(moves.length);
  add(graph, "polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` });
  add(graph, "line", { x2: width, y1: height / 2, y2: height / 2 });
  add(graph, "line", { y2: height, class: "now", transform: `translate(${place(Math.min(now, moves.length)).cx})` });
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
