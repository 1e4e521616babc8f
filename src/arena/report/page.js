const $ = (id) => document.getElementById(id);
const { headline, width, height, tables, games } = JSON.parse($("data").textContent);
const COLORS = ["black", "white"];
let game;

// Strings among the children become text nodes, never markup.
function add(parent, tag, attributes, ...children) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return parent.appendChild(element);
}

function showTable({ title, rows }) {
  add($("tables"), "h2", {}, title);
  const table = add($("tables"), "table", {});
  rows.forEach((cells, index) => {
    const row = add(table, "tr", {});
    for (const cell of cells) add(row, index ? "td" : "th", {}, cell);
  });
}

// Scaled down from a normal size, as browsers refuse tiny fonts.
function label(x, y, text, color = "") {
  add($("board"), "text", { transform: `translate(${x} ${y}) scale(0.04)`, class: color }, text);
}

function showBoard(moves) {
  const board = $("board");
  board.replaceChildren();
  board.setAttribute("viewBox", `-1.3 -1.3 ${width + 1} ${height + 1}`);
  for (let x = 0; x < width; x++) {
    add(board, "line", { x1: x, x2: x, y1: 0, y2: height - 1 });
    label(x, -0.85, String.fromCharCode(97 + x));
  }
  for (let y = 0; y < height; y++) {
    add(board, "line", { x1: 0, x2: width - 1, y1: y, y2: y });
    label(-0.85, y, y + 1);
  }
  moves.forEach((cell, index) => {
    const [x, y, color] = [cell.charCodeAt(0) - 97, cell.slice(1) - 1, COLORS[index % 2]];
    add(board, "circle", { cx: x, cy: y, r: 0.46, class: index === moves.length - 1 ? `${color} last` : color });
    label(x, y, index + 1, color);
  });
}

function showPly(wanted) {
  if (!game) return;
  const ply = Math.max(0, Math.min(wanted, game.moves.length));
  const played = ply - 1 - game.opening;
  const note = played < 0 ? "opening" : `${game.times_ms[played]} ms\n${game.messages[played]}`;
  $("ply").value = ply;
  $("move").textContent = ply ? `${ply}. ${game.moves[ply - 1]}, ${game[COLORS[(ply - 1) % 2]]}, ${note}` : "";
  $("moves").textContent = game.moves.slice(0, ply).join("");
  showBoard(game.moves.slice(0, ply));
}

function describe({ game: number, black, white, winner, reason }) {
  return `${number}. ${black} – ${white}: ${winner ? `${winner} wins` : "draw"} (${reason.replace("_", " ")})`;
}

function showGame(index) {
  game = games[index];
  const loser = game.winner === "black" ? game.white : game.black;
  $("result").textContent = describe(game) + (game.detail ? `\n${loser} ${game.detail}` : "");
  $("lines").textContent = (game.last_lines ?? []).join("\n");
  $("ply").max = game.moves.length;
  showPly(Infinity);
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

const step = (by) => showPly($("ply").valueAsNumber + by);
const STEPS = { first: -Infinity, back: -1, next: 1, last: Infinity };
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
for (const [id, by] of Object.entries(STEPS)) $(id).addEventListener("click", () => step(by));
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.target === $("filter")) return;
  event.preventDefault();
  step(STEPS[KEYS[event.key]]);
});
$("ply").addEventListener("input", () => step(0));
$("games").addEventListener("change", () => showGame($("games").value));
$("filter").addEventListener("input", listGames);

document.title = $("headline").textContent = headline;
tables.forEach(showTable);
showBoard([]);
listGames();
