// Tic-tac-toe. This page keeps the moves, and the server judges them and plays the computer's.
import { cellOf } from "../../page/board.js";
import { $, field } from "../../page/dom.js";
import { addButton, ask, confirmed, fill, keep, onClick, queue, recall } from "./app.js";

/**
 * @typedef {{size: string, computer: string, placing: string, winning: string, moves: string[]}} Game
 * @typedef {{stones: string[][], doomed: string | null, line: string[] | null, result: string, move?: string}} View
 */

const SETTINGS = /** @type {const} */ (["size", "computer", "placing", "winning"]);
/** @type {Record<string, string>} */
const RESULTS = { X_WIN: "X wins", O_WIN: "O wins", DRAW: "Draw" };

/** @type {Game} */
let game = recall("tictactoe", { size: "3", computer: "1", placing: "0", winning: "0", moves: [] });
/** @type {View} */
let view;

const inTurn = queue();
/** @type {(game: Game, wants_move: boolean) => Promise<View>} */
const judge = ({ size, placing, winning, moves }, wants_move) =>
  ask("tictactoe", { size: Number(size), mode: placing + winning, moves, wants_move });
/** The moves before the latest of a person's, if there is one. */
const undone = () => game.moves.findLastIndex((_, index) => String(index % 2) !== game.computer);

/** @param {Game} next */
async function go(next) {
  const isComputers = String(next.moves.length % 2) === next.computer;
  view = await judge(next, isComputers);
  keep("tictactoe", (game = next));
  show();
  if (view.move) await play(view.move);
}

/** @type {(cell: string) => Promise<void>} */
const play = (cell) => go({ ...game, moves: [...game.moves, cell] });

/** @param {string} [hint] */
function show(hint) {
  const size = Number(game.size);
  const names = Array.from({ length: size * size }, (_, index) => cellOf(index % size, Math.floor(index / size)));
  if ($("cells").children.length !== names.length) {
    $("cells").replaceChildren();
    $("cells").style.setProperty("--side", game.size);
    for (const cell of names) addButton($("cells"), "", () => inTurn(() => play(cell)));
  }
  names.forEach((cell, index) => {
    const [element, side] = [$("cells").children[index], view.stones.findIndex((stones) => stones.includes(cell))];
    const doomed = cell === view.doomed && view.result === "GAMING";
    const styles = { x: side === 0, o: side === 1, doomed, winning: view.line?.includes(cell), hinted: cell === hint };
    element.className = Object.entries(styles).flatMap(([style, applies]) => (applies ? [style] : [])).join(" ");
    element.textContent = ["X", "O"][side] ?? "";
    element.ariaLabel = `${cell.toUpperCase()} ${element.textContent || "empty"}`;
  });
  const lift = view.doomed ? ", which lifts the grey one" : "";
  $("status").textContent = RESULTS[view.result] ?? `${["X", "O"][game.moves.length % 2]} to move${lift}`;
  field("undo").disabled = undone() < 0;
  field("hint").disabled = view.result !== "GAMING";
  for (const id of SETTINGS) field(id).value = game[id];
}

async function restart() {
  const next = { ...game, ...Object.fromEntries(SETTINGS.map((id) => [id, field(id).value])), moves: [] };
  const isInProgress = view.result === "GAMING" && undone() >= 0;
  if (!isInProgress || (await confirmed("The game is in progress. Leaving it counts as a loss.", "Leave"))) await go(next);
  else show();
}

fill("size", Object.fromEntries([3, 4, 5, 6, 7, 8, 9].map((side) => [side, `${side} × ${side}`])));
for (const id of SETTINGS) $(id).addEventListener("change", () => inTurn(restart));
onClick("new", () => inTurn(restart));
onClick("undo", () => inTurn(() => go({ ...game, moves: game.moves.slice(0, Math.max(0, undone())) })));
onClick("hint", () => inTurn(async () => show((await judge(game, true)).move)));
inTurn(() => go(game));
