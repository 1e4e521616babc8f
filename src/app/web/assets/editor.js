// The analysis board on one node of a game: what it shows, and what a click does to the tree.
import { other, stepThrough } from "../../page/board.js";
import { $, field } from "../../page/dom.js";
import { pickOnGraph } from "../../page/graph.js";
import { capital, confirmed, fill, keep, keepStart, offerUpright, onClick, queue, recall } from "./app.js";
import * as backend from "./backend.js";
import { showBook } from "./explorer.js";
import { gameOfSheet } from "./game.js";
import { Goban } from "./goban.js";
import { addressOf } from "./host.js";
import { Insight } from "./insight.js";
import { pickInMoves, showMoves } from "./moves.js";
import { courseOf, reviewLine, showCourse } from "./review.js";

/** @import { Color, Mark } from "../../page/board.js" */
/** @import { Place } from "./backend.js" */
/** @import { Game, Info, TreeNode } from "./game.js" */
/** @import { Study } from "./study.js" */

/** @type {Record<string, string>} */
const SHAPES = { circle: "○", square: "□", triangle: "△", cross: "×" };
/** @type {Record<string, string>} */
const RESULTS = { black: "Black won", white: "White won", draw: "drawn" };

/** Runs each action after those before it, so that quick clicks are taken in order. */
export const inTurn = queue();

/** @type {{study: Study, game: Game, node: TreeNode, place: Place, insight: Insight}} */
let shown;
let [positionWork, reviewWork] = [new AbortController(), new AbortController()];
/**
 * The node whose comment is being typed, which is one step for Undo.
 * @type {TreeNode | undefined}
 */
let commented;
let onMoved = () => {};

export const current = () => shown;

/** @param {() => void} listener */
export const whenMoved = (listener) => (onMoved = listener);

/** @param {string} cell */
function useTool(cell) {
  const tool = field("tool").value;
  return tool === "move" ? play(cell) : tool === "label" ? setLabel(cell) : setUp(cell);
}

const goban = new Goban((cell) => inTurn(() => useTool(cell)));

/** @type {(game: Game, node: TreeNode) => Promise<Place>} */
const placeAt = (game, node) => backend.place(game.lineOf(node.path().map(({ notes }) => notes)));

/** @type {(study: Study, game: Game, node: TreeNode) => Promise<void>} */
export async function show(study, game, node) {
  const place = await placeAt(game, node).catch((error) => {
    if (shown) showControls();
    throw error;
  });
  if (game !== shown?.game) {
    reviewWork.abort();
    field("tool").value = "move";
  }
  positionWork.abort();
  positionWork = new AbortController();
  for (const step of node.path()) if (step.parent) step.parent.visited = step;
  /** @param {string} cell */
  const playLater = (cell) => inTurn(async () => (shown.node === node ? play(cell) : undefined));
  shown = { study, game, node, place, insight: new Insight(place, drawBoard, playLater) };
  commented = undefined;
  $("verdict").replaceChildren();
  field("comment").value = node.notes.comment ?? "";
  showAll();
  onMoved();

  const count = Number(field("count").value);
  if (count && !place.outcome) shown.insight.follow(count, (rate) => noteRate(node, rate), positionWork.signal);
  if (place.outcome) noteRate(node, { black: 1, white: 0, draw: 0.5 }[place.outcome]);
  showBook(place, playLater, positionWork.signal);
}

/** @param {TreeNode} node */
const go = (node) => show(shown.study, shown.game, node);

/**
 * Makes a change that Undo takes back whole, stores it, and goes to the node that it returns.
 * @param {(game: Game) => TreeNode} change
 */
async function edit(change) {
  const { study, game, node } = shown;
  game.begin(node);
  const next = change(game);
  study.edited();
  await go(next);
}

/**
 * A review's rate has hindsight, and stands.
 * @type {(node: TreeNode, rate: number) => void}
 */
function noteRate(node, rate) {
  if (node.notes.verdict || node.notes.rate === rate) return;
  node.notes.rate = rate;
  shown.study.evaluated();
  showCourse(shown.node);
}

function showAll() {
  const { game, node, place } = shown;
  const [{ players, result, event, date, opening }, { outcome, to_move }] = [game.info, place];
  $("status").textContent = outcome === "draw" ? "Draw" : outcome ? `${capital(outcome)} has won` : `${capital(to_move)} to move`;
  const names = players?.some(Boolean) && players.map((name) => name || "?").join(" – ");
  $("players").textContent = [names, RESULTS[result ?? ""], event, date, opening?.rule].filter(Boolean).join(" · ");
  $("judgement").textContent = node.notes.verdict ?? "";
  showMoves(game.root, node);
  showCourse(node);
  showControls();
  drawBoard();
}

function showControls() {
  const { game, node, place } = shown;
  [field("rule").value, field("size").value, field("turn").value] = [game.info.rule, String(game.info.size), place.to_move];
  [field("ply").max, field("ply").value] = [String(node.line().length - 1), String(node.path().length - 1)];
  $("turn-field").hidden = !($("label-field").hidden = field("tool").value !== "label");
  field("promote").disabled = node.isOnMainLine();
  field("remove").disabled = !node.parent;
  field("undo").disabled = !game.canUndo();
  field("solve").disabled = field("play").disabled = Boolean(place.outcome);
  field("review").disabled = courseOf(node).length < 2;
}

function drawBoard() {
  const [{ node, place, insight }, tool] = [shown, field("tool").value];
  /** @type {(cell: string, text: string) => Mark} */
  const sign = (cell, text) => ({ cell, text, style: `label ${text.length > 2 ? "long" : ""} ${place.stones.some((stone) => stone[0] === cell) ? "on-stone" : ""}` });
  const marks = [
    ...node.children.flatMap(({ notes }) => (notes.cell ? [{ cell: notes.cell, style: "branch" }] : [])),
    ...insight.marks(),
    ...(node.notes.marks ?? []).map(([cell, shape]) => sign(cell, SHAPES[shape])),
    ...(node.notes.labels ?? []).map(([cell, text]) => sign(cell, text)),
  ];
  goban.show(place, marks, { ghost: /** @type {Color | undefined} */ ({ move: place.to_move, black: tool, white: tool }[tool]) });
}

/**
 * Adds moves in turn, and leaves them as the way on. It returns the first.
 * @type {(game: Game, node: TreeNode, color: Color, cells: string[]) => TreeNode}
 */
function addLine(game, node, color, cells) {
  cells.reduce((last, cell, index) => (last.visited = game.play(last, index % 2 ? other(color) : color, cell)), node);
  return node.visited ?? node;
}

/** @param {string} cell */
async function play(cell) {
  const { game, node, place } = shown;
  const known = node.children.find(({ notes }) => notes.cell === cell && !notes.set_up?.length);
  if (known) return go(known);
  if (place.outcome) throw new Error("the game is over");
  if (place.fouls[cell]) throw new Error(`${cell} is forbidden to Black: ${place.fouls[cell]}`);
  if (place.stones.some((stone) => stone[0] === cell)) throw new Error(`${cell} is occupied`);
  const answer = await refutation(node, cell);
  await edit(() => addLine(game, node, place.to_move, [cell, ...(answer ?? [])]));
  if (answer) $("verdict").textContent = `${cell} loses to ${answer.join(" ")}. Next steps through it.`;
}

/**
 * The winner's answer to a defence, if the moves so far follow a proof.
 * @type {(node: TreeNode, cell: string) => Promise<string[] | null>}
 */
async function refutation(node, cell) {
  const path = node.path();
  const start = path.findLastIndex(({ notes }) => notes.proof);
  const moves = [...path.slice(start + 1).map(({ notes }) => notes.cell ?? ""), cell];
  return start >= 0 && moves.length % 2 === 0 && moves.every(Boolean) ? backend.refute(path[start].notes.proof ?? "", moves) : null;
}

/**
 * A set-up never changes a position that has a past or a future: it is a variation of its own.
 * @param {string | undefined} cell
 */
async function setUp(cell, to_move = shown.place.to_move) {
  const [{ node }, tool] = [shown, field("tool").value];
  const isOpen = !node.notes.color && !node.children.length && Boolean(!node.parent || node.notes.to_move);
  /** @type {[string, Color | null][]} */
  const set_up = (isOpen ? (node.notes.set_up ?? []) : []).filter((stone) => stone[0] !== cell);
  if (cell) set_up.push([cell, tool === "black" || tool === "white" ? tool : null]);
  await edit((game) => {
    if (!isOpen) return game.branch(node, { set_up, to_move });
    game.set(node.notes, { set_up, to_move, rate: undefined, proof: undefined });
    return node;
  });
}

/**
 * A second click takes a label off.
 * @param {string} cell
 */
async function setLabel(cell) {
  const { node } = shown;
  const others = (node.notes.labels ?? []).filter((label) => label[0] !== cell);
  const old = node.notes.labels?.find((label) => label[0] === cell)?.[1];
  const typed = field("label").value.trim();
  const text = typed || [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => others.every((label) => label[1] !== letter)) || "?";
  await edit((game) => {
    game.set(node.notes, { labels: old !== undefined && (!typed || typed === old) ? others : [...others, [cell, text]] });
    return node;
  });
}

async function solve() {
  const [{ node, place }, { signal }] = [shown, positionWork];
  const side = capital(place.to_move);
  $("verdict").textContent = "Looking for a forced win…";
  // Each search takes one of the server's few engines.
  field("solve").disabled = true;
  const { result, means, line, proof } = await backend.solve(place.sheet, signal).finally(() => {
    if (signal.aborted) return;
    field("solve").disabled = false;
    $("verdict").replaceChildren();
  });
  if (result !== "win") {
    $("verdict").textContent = result === "none" ? `${side} has no win by threats.` : "No forced win was found in the time allowed.";
    return;
  }
  await inTurn(async () => {
    if (shown.node !== node) return;
    await edit((game) => {
      game.set(node.notes, { proof });
      addLine(game, node, place.to_move, line);
      return node;
    });
    $("verdict").textContent = `${side} wins by ${means}: ${line.join(" ")}. Step through it with Next, and try any defence.`;
  });
}

async function review() {
  reviewWork.abort();
  const [{ study, game, node }, work] = [shown, (reviewWork = new AbortController())];
  try {
    await reviewLine(game, node, (done) => ($("review").textContent = `Reviewing… ${Math.round(100 * done)}%`), work.signal);
  } finally {
    if (reviewWork === work) $("review").textContent = "Graph this line";
  }
  study.edited();
  showAll();
}

async function remove() {
  const { node } = shown;
  const nodes = node.subtree();
  const isPrecious = nodes.length > 1 || node.notes.comment || node.notes.labels?.length;
  if (!node.parent || (isPrecious && !(await confirmed(`Delete this move${nodes.length > 1 ? ` and the ${nodes.length - 1} after it` : ", with its notes"}?`, "Delete")))) return;
  await edit((game) => {
    game.remove(node);
    return node.parent ?? node;
  });
}

/**
 * The rule and the board belong to the whole game. Every stone in it must fit.
 * @param {Partial<Info>} terms
 */
async function changeTerms(terms) {
  const { game, node } = shown;
  const { sheet } = await backend.place({ ...game.toJSON(), ...terms }).finally(showControls);
  reviewWork.abort();
  await edit(() => {
    game.changeTerms({ rule: sheet.rule, size: sheet.size });
    return node;
  });
}

/** @type {(id: string, job: () => Promise<void>) => void} */
export const onChange = (id, job) => $(id).addEventListener("change", () => inTurn(job));

/** @type {(id: string, job: () => Promise<void>) => void} */
export const onPress = (id, job) => onClick(id, () => inTurn(job));

// Only the latest wish counts, so a slider that is dragged does not leave a backlog.
let wanted = 0;
stepThrough((ply) => {
  const wish = ++wanted;
  inTurn(async () => (wish === wanted ? go(shown.node.line()[ply] ?? shown.node) : undefined));
});
pickOnGraph((ply) => inTurn(() => go(courseOf(shown.node)[ply] ?? shown.node)));
pickInMoves((node) => inTurn(async () => (shown.game.root.subtree().includes(node) ? go(node) : undefined)));
document.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by || event.defaultPrevented || /** @type {Element} */ (event.target).matches("textarea, select, input")) return;
  const siblings = shown?.node.parent?.children ?? [];
  const sibling = siblings[siblings.indexOf(shown?.node) + by];
  if (sibling) event.preventDefault();
  if (sibling) inTurn(() => go(sibling));
});

fill("count", Object.fromEntries(Array.from({ length: 11 }, (_, count) => [count, count ? String(count) : "Off"])));
field("count").value = recall("lines", "3");
offerUpright(drawBoard);
onChange("count", () => {
  keep("lines", field("count").value);
  return go(shown.node);
});
// What was chosen is read at once, since a redraw may come before its turn.
for (const id of ["rule", "size", "turn"]) {
  $(id).addEventListener("change", () => {
    const { value } = field(id);
    inTurn(() => (id === "turn" ? setUp(undefined, /** @type {Color} */ (value)) : changeTerms({ [id]: value })));
  });
}
onChange("tool", async () => showAll());
onChange("player", () => go(shown.node));
$("comment").addEventListener("input", () => {
  const { study, game, node } = shown;
  if (commented !== node) game.begin((commented = node));
  game.set(node.notes, { comment: field("comment").value });
  study.edited();
  field("undo").disabled = false;
});
onPress("promote", () =>
  edit((game) => {
    game.promote(shown.node);
    return shown.node;
  }),
);
onPress("remove", remove);
onPress("undo", async () => {
  const node = shown.game.undo();
  if (!node) return;
  shown.study.edited();
  await go(node);
});
onClick("solve", solve);
onClick("review", review);
onClick("play", async () => {
  const { sheet } = shown.place;
  await keepStart(await (await backend.writeGames([gameOfSheet(sheet)], "game.sgf")).blob(), sheet);
  location.assign(addressOf(""));
});
