// Tic-tac-toe. This page keeps the moves, and the server judges them and plays the computer's.
import { cellOf } from "../../page/board.js";
import { $, field } from "../../page/dom.js";
import { addButton, ask, confirmed, fill, keep, onClick, onPress, queue, recall } from "./app.js";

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
/** Whether a click would come before the computer has answered, and so is no move. */
let isWaiting = false;

const inTurn = queue();
/** @type {(game: Game, wants_move: boolean) => Promise<View>} */
const judge = ({ size, placing, winning, moves }, wants_move) =>
  ask("tictactoe", { size: Number(size), mode: placing + winning, moves, wants_move });
/** The moves before the latest of a person's, if there is one. */
const undone = () => game.moves.findLastIndex((_, index) => String(index % 2) !== game.computer);

const isComputersTurn = () => view.result === "GAMING" && String(game.moves.length % 2) === game.computer;

/**
 * Shows the game, and only then asks for the computer's move. If that fails, it is still the computer's turn.
 * @param {Game} next
 */
async function go(next) {
  isWaiting = next.computer !== "none";
  try {
    view = await judge(next, false);
    keep("tictactoe", (game = next));
    show();
    if (isComputersTurn()) await play(/** @type {string} */ ((await judge(game, true)).move));
  } finally {
    isWaiting = false;
    if (view) show();
  }
}

/** @type {(cell: string) => Promise<void>} */
const play = (cell) => go({ ...game, moves: [...game.moves, cell] });

/** @param {string} cell */
function pick(cell) {
  if (!isWaiting) inTurn(() => (isComputersTurn() ? go(game) : play(cell)));
}

/** @param {string} [hint] */
function show(hint) {
  const size = Number(game.size);
  const names = Array.from({ length: size * size }, (_, index) => cellOf(index % size, Math.floor(index / size)));
  if ($("cells").children.length !== names.length) {
    $("cells").replaceChildren();
    $("cells").style.setProperty("--side", game.size);
    for (const cell of names) addButton($("cells"), "", () => pick(cell));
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
  const computers = isWaiting ? "The computer is thinking…" : "The computer has not moved. Click the board to ask again";
  $("status").textContent = RESULTS[view.result] ?? (isComputersTurn() ? computers : `${["X", "O"][game.moves.length % 2]} to move${lift}`);
  field("undo").disabled = undone() < 0;
  field("hint").disabled = view.result !== "GAMING" || isComputersTurn();
}

const showSettings = () => SETTINGS.forEach((id) => (field(id).value = game[id]));

async function restart() {
  const next = { ...game, ...Object.fromEntries(SETTINGS.map((id) => [id, field(id).value])), moves: [] };
  const isInProgress = view.result === "GAMING" && undone() >= 0;
  if (!isInProgress || (await confirmed("The game is in progress. Leaving it counts as a loss.", "Leave"))) await go(next);
  else showSettings();
}

fill("size", Object.fromEntries([3, 4, 5, 6, 7, 8, 9].map((side) => [side, `${side} × ${side}`])));
for (const id of SETTINGS) $(id).addEventListener("change", () => inTurn(restart));
onClick("new", () => inTurn(restart));
onPress("undo", () => inTurn(() => go({ ...game, moves: game.moves.slice(0, Math.max(0, undone())) })));
onClick("hint", () => inTurn(async () => show((await judge(game, true)).move)));
showSettings();
inTurn(() => go(game));
