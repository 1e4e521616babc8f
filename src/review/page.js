/* global $, add, data, showBoard, stepThrough */
const GRAPH = { width: 500, height: 140 };
const other = (color) => (color === "black" ? "white" : "black");
const graphX = (ply) => (GRAPH.width * ply) / game.moves.length;
const graphY = (ply) => GRAPH.height * (1 - game.black_rates[ply]);
let game, cursor;

function stonesAt(ply) {
  const turn = game.moves[ply - 1];
  const showsLine = turn && $("line").checked;
  const stones = game.set_up.map(([cell, style]) => ({ cell, style }));
  for (const { number, color, move } of game.moves.slice(0, showsLine ? ply - 1 : ply)) {
    if (move) stones.push({ cell: move, style: number === ply ? `${color} last` : color, text: number });
  }
  if (showsLine) {
    const style = (index) => `${index % 2 ? other(turn.color) : turn.color} line`;
    stones.push(...turn.pv.map((cell, index) => ({ cell, style: style(index), text: ply + index })));
  } else if (turn && (turn.mistake || turn.missed_win)) {
    stones.push({ cell: turn.best, style: "best" });
  }
  return stones;
}

const goTo = stepThrough((ply) => {
  showBoard(game.width, game.height, stonesAt(ply));
  $("note").textContent = game.comments[ply - 1] ?? "";
  cursor.setAttribute("transform", `translate(${graphX(ply)})`);
  [...$("moves").rows].forEach((row, index) => row.classList.toggle("now", index === ply && ply > 0));
  $("scroll").scrollTop = $("moves").rows[ply].offsetTop - $("scroll").clientHeight / 2;
});

function showGraph() {
  const [graph, { width, height }] = [$("graph"), GRAPH];
  const points = game.black_rates.map((_, ply) => `${graphX(ply)},${graphY(ply)}`);
  graph.replaceChildren();
  graph.setAttribute("viewBox", `0 0 ${width} ${height}`);
  add(graph, "polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` });
  add(graph, "line", { x2: width, y1: height / 2, y2: height / 2 });
  cursor = add(graph, "line", { y2: height, class: "now" });
  for (const { number, mistake } of game.moves) {
    if (mistake) add(graph, "circle", { cx: graphX(number), cy: graphY(number), r: 4.5, class: mistake });
  }
}

function showTable() {
  $("moves").replaceChildren();
  game.rows.forEach((cells, ply) => {
    const row = add($("moves"), "tr", { class: game.moves[ply - 1]?.mistake ?? "" });
    for (const cell of cells) add(row, ply ? "td" : "th", {}, cell);
    row.addEventListener("click", () => goTo(ply));
  });
}

// It opens on the costliest move.
function showGame(index) {
  game = data[index];
  document.title = $("headline").textContent = game.headline;
  $("totals").textContent = game.totals.join("\n");
  $("ply").max = game.moves.length;
  showGraph();
  showTable();
  goTo(game.moves.reduce((worst, turn) => (turn.loss >= worst.loss ? turn : worst)).number);
}

$("graph").addEventListener("click", (event) => {
  const { left, width } = $("graph").getBoundingClientRect();
  goTo(Math.round(((event.clientX - left) / width) * game.moves.length));
});
$("line").addEventListener("change", () => goTo($("ply").valueAsNumber));
$("games").addEventListener("change", () => showGame($("games").selectedIndex));
data.forEach(({ headline }, index) => add($("games"), "option", {}, `${index + 1}. ${headline}`));
$("games").hidden = data.length === 1;
showGame(0);
