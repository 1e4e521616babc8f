// The analysis board: a game to set up, open and step through.
import { stepThrough } from "../../page/board.js";
import { $, field } from "../../page/dom.js";
import { pickOnGraph } from "../../page/graph.js";
import { ask, capital, confirmed, keep, offerOpen, offerRules, offerSave, onClick, onSubmit, post, queue, recall, report } from "./app.js";
import { Goban } from "./goban.js";
import { Insight, Review } from "./insight.js";

/** @import { Color } from "../../page/board.js" */
/** @import { Sheet } from "./app.js" */
/** @import { Board } from "./goban.js" */

/** @type {Sheet} */
const EMPTY = { rule: "freestyle", size: 15, stones: [], white_begins: false, moves: [] };

// While a side line is being tried, `game` is what it left, and where.
let state = recall("analysis", { sheet: EMPTY, ply: 0, game: /** @type {{sheet: Sheet, ply: number} | undefined} */ (undefined) });
/** @type {Board} */
let board;
/** @type {Insight | undefined} */
let insight;
/** @type {File | string | undefined} */
let opened;
let review = new Review();

const inTurn = queue();
const goban = new Goban((cell) => inTurn(() => (field("tool").value === "move" ? play(cell) : setUp(cell))));
/** @type {(sheet: Sheet, ply: number) => Sheet} */
const upTo = (sheet, ply) => ({ ...sheet, moves: sheet.moves.slice(0, ply), comments: [] });

/**
 * Goes to a position, unless the server refuses it.
 * @param {typeof state} next
 */
async function go(next) {
  board = await ask("board", upTo(next.sheet, next.ply)).finally(showSettings);
  if ((next.game ?? next).sheet !== (state.game ?? state).sheet) {
    review.stop();
    review = new Review();
  }
  keep("analysis", (state = next));
  insight?.stop();
  insight = new Insight(upTo(state.sheet, state.ply), board.to_move, draw, (cell) => inTurn(() => play(cell)));
  if (field("live").checked && !board.outcome) insight.followLines();
  showSettings();
  showWords();
  draw();
}

/** @param {Sheet} sheet */
const begin = (sheet) => go({ sheet, ply: sheet.moves.length, game: undefined });

function draw() {
  const tool = field("tool").value;
  const ghost = /** @type {Color | undefined} */ ({ move: board.to_move, black: tool, white: tool }[tool]);
  goban.show(board, insight?.marks() ?? [], { ghost });
}

function showSettings() {
  const { sheet, ply } = state;
  [field("rule").value, field("size").value] = [sheet.rule, String(sheet.size)];
  field("turn").value = board?.to_move;
  [field("ply").max, field("ply").value] = [String(sheet.moves.length), String(ply)];
}

function showWords() {
  const [{ sheet, ply, game }, { outcome, to_move }] = [state, board];
  const status = outcome === "draw" ? "Draw" : outcome ? `${capital(outcome)} has won` : `${capital(to_move)} to move`;
  const players = sheet.players?.some(Boolean) ? ` · ${sheet.players.map((name) => name || "?").join(" – ")}` : "";
  $("status").textContent = status;
  $("players").textContent = (sheet.moves.length ? `After move ${ply} of ${sheet.moves.length}` : "No moves yet") + players;
  const judgement = review.show(game?.ply ?? ply);
  $("comment").textContent = [sheet.comments?.[ply], game ? "" : judgement].filter(Boolean).join("\n");
  $("return").hidden = !game;
  field("solve").disabled = field("play").disabled = Boolean(outcome);
  field("review").disabled = !(game ?? state).sheet.moves.length;
}

/**
 * A move that differs from the game's begins a side line, so the game is not lost.
 * @param {string} cell
 */
async function play(cell) {
  const { sheet, ply, game } = state;
  if (board.outcome) throw new Error("the game is over");
  if (sheet.moves[ply] === cell) return go({ ...state, ply: ply + 1 });
  if (board.fouls[cell]) throw new Error(`${cell} is forbidden to Black: ${board.fouls[cell]}`);
  const next = { ...sheet, moves: [...sheet.moves.slice(0, ply), cell], comments: sheet.comments?.slice(0, ply + 1) };
  return go({ sheet: next, ply: ply + 1, game: game ?? (ply < sheet.moves.length ? { sheet, ply } : undefined) });
}

/**
 * Turns the stones on the board into a position with no history, and changes one cell. The game is kept aside.
 * @param {string | undefined} cell
 */
function setUp(cell, color = board.to_move) {
  const tool = field("tool").value;
  /** @type {[string, Color][]} */
  const stones = board.stones.filter((stone) => stone[0] !== cell).map((stone) => [stone[0], stone[1]]);
  if (cell && (tool === "black" || tool === "white")) stones.push([cell, tool]);
  const { sheet, ply, game } = state;
  const next = { ...EMPTY, rule: sheet.rule, size: sheet.size, stones, white_begins: color === "white" };
  return go({ sheet: next, ply: 0, game: game ?? (sheet.moves.length ? { sheet, ply } : undefined) });
}

/** @type {(source: File | string, game: string) => Promise<void>} */
async function open(source, game) {
  const query = new URLSearchParams({ rule: state.sheet.rule, size: String(state.sheet.size), game });
  const file = (opened = source) instanceof File;
  query.set("encoding", file ? field("encoding").value : "utf-8");
  $("encoding-field").hidden = !file;
  const { sheet, games, warnings } = await ask(`open?${query}`, source);
  [$("game-field").hidden, $("games").textContent] = [games < 2, `Game, of ${games}`];
  [field("game").max, field("game").value] = [games, game];
  await begin(sheet);
  if (warnings.length) report(new Error(warnings.join("; ")));
}

/** @type {(id: string, job: () => Promise<void>) => void} */
const onChange = (id, job) => $(id).addEventListener("change", () => inTurn(job));

/** @param {Partial<Sheet>} change */
async function amend(change) {
  const sheet = { ...state.sheet, ...change };
  await ask("board", sheet).finally(showSettings);
  await go({ ...state, sheet });
}

// Only the latest wish counts, so a slider that is dragged does not leave a backlog.
let wanted = 0;
const goTo = stepThrough((ply) => {
  const wish = ++wanted;
  inTurn(async () => (wish === wanted ? go({ ...state, ply }) : undefined));
});
pickOnGraph((ply) => (state.game ? inTurn(() => go({ sheet: state.game?.sheet ?? state.sheet, ply, game: undefined })) : goTo(ply)));

offerRules();
offerOpen((file) => inTurn(() => open(file, "1")));
offerSave((name) => post(`save/${name}`, state.sheet));
onSubmit("paste", () => inTurn(() => open(field("text").value, "1")));
for (const id of ["game", "encoding"]) onChange(id, async () => (opened === undefined ? undefined : open(opened, field("game").value || "1")));
onChange("rule", () => amend({ rule: field("rule").value }));
onChange("size", () => amend({ size: field("size").value }));
onChange("turn", () => setUp(undefined, /** @type {Color} */ (field("turn").value)));
onChange("live", () => go(state));
onClick("return", () => inTurn(() => go({ ...state, ...state.game, game: undefined })));
onClick("solve", () => insight?.solve());
onClick("review", async () => {
  review.stop();
  await (review = new Review()).run((state.game ?? state).sheet);
  showWords();
});
onClick("clear", async () => {
  const { moves, stones } = (state.game ?? state).sheet;
  if (moves.length + stones.length && !(await confirmed("Clear the board, and the game on it?", "Clear"))) return;
  inTurn(() => begin({ ...EMPTY, rule: state.sheet.rule, size: state.sheet.size }));
});
onClick("play", () => {
  keep("start", upTo(state.sheet, state.ply), [sessionStorage]);
  location.assign("/");
});
inTurn(() => go(state));
