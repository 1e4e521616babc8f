/* global $, add, data, showBoard, stepThrough */
const { headline, width, height, tables, games } = data;
const COLORS = ["black", "white"];
let game;

function showTable({ title, rows }) {
  add($("tables"), "h2", {}, title);
  const table = add($("tables"), "table", {});
  rows.forEach((cells, index) => {
    const row = add(table, "tr", {});
    for (const cell of cells) add(row, index ? "td" : "th", {}, cell);
  });
}

const goTo = stepThrough((ply) => {
  if (!game) return;
  const played = ply - 1 - game.opening;
  const note = played < 0 ? "opening" : `${game.times_ms[played]} ms\n${game.messages[played]}`;
  $("move").textContent = ply ? `${ply}. ${game.moves[ply - 1]}, ${game[COLORS[(ply - 1) % 2]]}, ${note}` : "";
  $("moves").textContent = game.moves.slice(0, ply).join("");
  const style = (index) => COLORS[index % 2] + (index === ply - 1 ? " last" : "");
  const stones = game.moves.slice(0, ply).map((cell, index) => ({ cell, style: style(index), text: index + 1 }));
  showBoard(width, height, stones);
});

function describe({ game: number, black, white, winner, reason }) {
  return `${number}. ${black} – ${white}: ${winner ? `${winner} wins` : "draw"} (${reason.replace("_", " ")})`;
}

function showGame(index) {
  game = games[index];
  const loser = game.winner === "black" ? game.white : game.black;
  $("result").textContent = describe(game) + (game.detail ? `\n${loser} ${game.detail}` : "");
  $("lines").textContent = (game.last_lines ?? []).join("\n");
  $("ply").max = game.moves.length;
  goTo(Infinity);
}

function listGames() {
  const wanted = $("filter").value.toLowerCase();
  const list = document.createDocumentFragment();
  games.map(describe).forEach((text, index) => {
    if (text.toLowerCase().includes(wanted)) list.append(new Option(text, index));
  });
  $("games").replaceChildren(list);
  $("games").selectedIndex = 0;
  if ($("games").value) showGame($("games").value);
}

$("games").addEventListener("change", () => showGame($("games").value));
$("filter").addEventListener("input", listGames);

document.title = $("headline").textContent = headline;
tables.forEach(showTable);
showBoard(width, height, []);
listGames();
