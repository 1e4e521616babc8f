import { showBoard, stepThrough } from "../../page/board.js";
import { $, field } from "../../page/dom.js";
import { showTable } from "../../page/table.js";

/** @import { Table } from "../../page/table.js" */
/** @import { Color } from "../../page/board.js" */
/**
 * @typedef {{game: number, black: string, white: string, winner: Color | null, reason: string, detail?: string,
 *   moves: string[], opening: number, times_ms: number[], messages: string[], last_lines?: string[]}} Game
 */

/** @type {{headline: string, conditions: string, width: number, height: number, tables: Table[], games: Game[]}} */
const { headline, conditions, width, height, tables, games } = JSON.parse($("data").textContent);
/** @type {Color[]} */
const COLORS = ["black", "white"];
let game = games.at(0);

const goTo = stepThrough((ply) => {
  if (!game) return;
  const played = ply - 1 - game.opening;
  const note = played < 0 ? "opening" : `${game.times_ms[played]} ms\n${game.messages[played]}`;
  $("move").textContent = ply ? `${ply}. ${game.moves[ply - 1]}, ${game[COLORS[(ply - 1) % 2]]}, ${note}` : "";
  $("moves").textContent = game.moves.slice(0, ply).join("");
  /** @param {number} index */
  const style = (index) => COLORS[index % 2] + (index === ply - 1 ? " last" : "");
  const stones = game.moves.slice(0, ply).map((cell, index) => ({ cell, style: style(index), text: index + 1 }));
  showBoard(width, height, stones);
});

/** @param {Game} game */
function describe({ game: number, black, white, winner, reason }) {
  return `${number}. ${black} – ${white}: ${winner ? `${winner} wins` : "draw"} (${reason.replace("_", " ")})`;
}

function showGame() {
  game = games[Number(field("games").value)];
  const loser = game.winner === "black" ? game.white : game.black;
  $("result").textContent = describe(game) + (game.detail ? `\n${loser} ${game.detail}` : "");
  $("lines").textContent = (game.last_lines ?? []).join("\n");
  field("ply").max = String(game.moves.length);
  goTo(Infinity);
}

function listGames() {
  const wanted = field("filter").value.toLowerCase();
  const list = document.createDocumentFragment();
  games.map(describe).forEach((text, index) => {
    if (text.toLowerCase().includes(wanted)) list.append(new Option(text, String(index), false, !list.firstChild));
  });
  $("games").replaceChildren(list);
  if (field("games").value) showGame();
}

$("games").addEventListener("change", showGame);
$("filter").addEventListener("input", listGames);

document.title = $("headline").textContent = headline;
$("conditions").textContent = conditions;
tables.forEach(showTable);
showBoard(width, height, []);
listGames();
