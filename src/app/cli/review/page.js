import { lineMarks, showBoard, stepThrough } from "../../page/board.js";
import { $, add, field } from "../../page/dom.js";
import { pickOnGraph, showGraph } from "../../page/graph.js";

/** @import { Color, Mark } from "../../page/board.js" */
/**
 * @typedef {{number: number, color: Color, move: string | null, best: string | null, pv: string[],
 *   loss: number, mistake: string | null, missed_win: boolean}} Judgement
 * @typedef {{headline: string, width: number, height: number, set_up: [string, Color][], moves: Judgement[],
 *   black_rates: number[], comments: string[], rows: string[][], totals: string[]}} Review
 */

/** @type {Review[]} */
const games = JSON.parse($("data").textContent);
let game = games[0];

/** @param {number} ply */
function marksAt(ply) {
  const turn = game.moves[ply - 1];
  const showsLine = turn && field("line").checked;
  /** @type {Mark[]} */
  const marks = game.set_up.map(([cell, style]) => ({ cell, style }));
  for (const { number, color, move } of game.moves.slice(0, showsLine ? ply - 1 : ply)) {
    if (move) marks.push({ cell: move, style: number === ply ? `${color} last` : color, text: number });
  }
  if (showsLine) {
    marks.push(...lineMarks(turn.pv, turn.color, ply));
  } else if (turn?.best && (turn.mistake || turn.missed_win)) {
    marks.push({ cell: turn.best, style: "best" });
  }
  return marks;
}

const goTo = stepThrough((ply) => {
  showBoard(game.width, game.height, marksAt(ply));
  showGraph(game, ply);
  $("note").textContent = game.comments[ply - 1] ?? "";
  const rows = $("moves").querySelectorAll("tr");
  rows.forEach((row, index) => row.classList.toggle("now", index === ply && ply > 0));
  $("scroll").scrollTop = rows[ply].offsetTop - $("scroll").clientHeight / 2;
});

function showMoves() {
  $("moves").replaceChildren();
  game.rows.forEach((cells, ply) => {
    const row = add($("moves"), "tr", { class: game.moves[ply - 1]?.mistake ?? "" });
    for (const cell of cells) add(row, ply ? "td" : "th", {}, cell);
    row.addEventListener("click", () => goTo(ply));
  });
}

// It opens on the costliest move.
function showGame() {
  game = games[Number(field("games").value)];
  document.title = $("headline").textContent = game.headline;
  $("totals").textContent = game.totals.join("\n");
  field("ply").max = String(game.moves.length);
  showMoves();
  goTo(game.moves.reduce((worst, turn) => (turn.loss >= worst.loss ? turn : worst)).number);
}

pickOnGraph(goTo);
$("line").addEventListener("change", () => goTo(field("ply").valueAsNumber));
$("games").addEventListener("change", showGame);
games.forEach(({ headline }, index) => add($("games"), "option", { value: index }, `${index + 1}. ${headline}`));
$("games").hidden = games.length === 1;
showGame();
