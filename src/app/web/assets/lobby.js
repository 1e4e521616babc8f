// The first page: a form for a new game, and the tables.
import { $, add, field } from "../../page/dom.js";
import { analyse, ask, capital, dateText, fill, guest, keep, keepStart, offerName, offerOpen, offerRules, onClick, onSubmit, recall, redraw } from "./app.js";
import { addressOf, prepare } from "./host.js";

/** @import { Sheet } from "./app.js" */
/**
 * @typedef {{player: string, color: string, name: string | null}} Seat
 * @typedef {{id: string, game: number | null, date: number, terms: string, status: string, moves: number, is_own: boolean,
 *   caller: string | null, seats: Seat[]}} Row `game` is the number of a finished one, and a caller waits at its table
 * @typedef {{sheet: Sheet, players: string[], result: string | null, is_decided: boolean, sgf: string}} Start
 *   a file's game, which is decided if its last move ended it
 */

const PLAYERS = ["first", "second"];
const CHOICES = ["opponent", "side", "black-level", "level", "rule", "size", "opening", "minutes", "increment"];
const LEVELS = ["1 (easiest)", "2 (easy)", "3 (easy)", "4 (medium)", "5 (medium)", "6 (hard)", "7 (hard)", "8 (very hard)", "9 (very hard)", "10 (full strength)"];
/** @type {Record<string, string>} */
const RESULTS = { black: "Black won", white: "White won", draw: "it was drawn" };
const REFRESH_MS = 2000;

/** @param {string} id */
const chosen = (id) => field(id).value;
const loaded = () => recall("loaded", /** @type {Start | null} */ (null));
/** @param {string} id */
const described = (id) => $(id).querySelector("option:checked")?.getAttribute("title");

/**
 * A hidden field is disabled too. Otherwise a bad value in it would hold the form up unseen.
 * @type {(id: string, isShown: boolean) => void}
 */
function showField(id, isShown) {
  $(id).hidden = !isShown;
  $(id).querySelector("input, select")?.toggleAttribute("disabled", !isShown);
}

function showForm() {
  const [opponent, isLoaded] = [chosen("opponent"), Boolean(loaded())];
  showField("side-field", !["here", "engines"].includes(opponent));
  showField("black-level-field", opponent === "engines");
  showField("level-field", opponent.startsWith("engine"));
  showField("increment-field", Number(chosen("minutes")) > 0);
  showField("loaded", isLoaded);
  $("level-label").textContent = opponent === "engines" ? "White's level" : "Level";
  $("described").textContent = ["rule", "opening"].flatMap((id) => described(id) || []).map((line) => `${line}.`).join("\n");
  field("size").disabled = field("opening").disabled = isLoaded;
  prepare(chosen("rule"));
  keep("choices", Object.fromEntries(CHOICES.map((id) => [id, chosen(id)])));
}

/** @param {Start | null} start */
function load(start) {
  keep("loaded", start, [sessionStorage]);
  if (start) {
    const { sheet, players, result, is_decided } = start;
    [field("rule").value, field("size").value, field("opening").value] = [sheet.rule, String(sheet.size), ""];
    const game = players.every(Boolean) ? players.join(" – ") : "That game";
    const [count, most] = [sheet.moves.length, sheet.moves.length - Number(is_decided)];
    $("loaded-text").textContent = result ? `${game} is over: ${RESULTS[result]} after move ${count}.` : `${game} has reached move ${count}.`;
    // A finished game does not go on by itself: the user must say from where.
    Object.assign(field("ply"), { max: most, value: result ? "" : count });
  }
  showForm();
}

async function start() {
  const [opponent, side] = [chosen("opponent"), Number(chosen("side"))];
  /** @type {unknown[]} */
  const seats = ["person", "person"];
  if (opponent === "engine") seats[1 - side] = { engine: Number(chosen("level")) };
  if (opponent === "engines") seats.splice(0, 2, ...["black-level", "level"].map((id) => ({ engine: Number(chosen(id)) })));
  const [ms, increment_ms] = [60e3 * Number(chosen("minutes")), 1000 * Number(chosen("increment"))].map(Math.round);
  const sheet = loaded()?.sheet;
  const setup = {
    start: { ...sheet, moves: sheet?.moves.slice(0, Number(chosen("ply"))), rule: chosen("rule"), size: chosen("size") },
    seats,
    opening: chosen("opening") || null,
    clock: ms ? { ms, increment_ms } : null,
  };
  const sit = { here: PLAYERS, engines: [] }[opponent] ?? [PLAYERS[side]];
  const { id } = await ask("tables", { guest: guest(), setup, listed: opponent === "listed", sit });
  // The page lives on until the next has come.
  field("start").disabled = true;
  load(null);
  location.assign(addressOf("table", id));
}

/** @type {(list: Element, row: Row) => void} */
function showRow(list, { id, game, date, terms, status, moves, is_own, seats }) {
  const row = add(list, "li", {});
  const words = add(row, "div", {});
  add(add(words, "p", {}), "b", {}, seats.map(({ name }) => name ?? "(free)").join(" – "));
  add(words, "p", {}, moves ? `${status} (${moves} played)` : status);
  add(words, "p", { class: "muted" }, add(words, "time", {}, dateText(date)), ` · ${terms}`);
  const links = add(row, "div", { class: "row" });
  const address = addressOf("table", id);
  for (const { player, color } of is_own ? [] : seats.filter(({ name }) => !name)) {
    add(links, "a", { class: "button primary", href: `${address}#${player}` }, `Take ${capital(color)}`);
  }
  if (game) address.searchParams.set("game", String(game));
  add(links, "a", { class: "button", href: address.href }, game ? "Open" : is_own ? "Go back" : "Watch");
}

/** @type {(box: Element, rows: Row[]) => void} */
function showCalls(box, rows) {
  for (const { id, caller } of rows) {
    const notice = add(box, "div", { class: "notice row spread" }, add(box, "b", {}, `${caller} has sat down to play you.`));
    add(notice, "a", { class: "button primary", href: addressOf("table", id).href }, "Go to the game");
  }
  document.title = rows.length ? `${rows[0].caller} is waiting · Tengen` : "Tengen";
}

/** It goes on in a hidden tab, whose title is how a waiting host is told. */
async function refresh() {
  /** @type {{rows: Row[], kept_days: number} | undefined} */
  const lobby = await ask("lobby", guest()).catch(() => undefined);
  $("kept").textContent = lobby ? `A game is kept for ${lobby.kept_days} days.` : "The server cannot be reached.";
  setTimeout(refresh, REFRESH_MS);
  if (!lobby) return;
  for (const id of ["own", "listed"]) {
    // To the minute, as it is shown: a running clock moves a table's date on all the time.
    const rows = lobby.rows.filter((row) => row.is_own === (id === "own")).map((row) => ({ ...row, date: row.date - (row.date % 60e3) }));
    redraw(id, rows, (list) => rows.forEach((row) => showRow(list, row)));
  }
  redraw("calls", lobby.rows.filter((row) => row.caller).map((row) => ({ ...row, date: 0 })), showCalls);
}

const levels = Object.fromEntries(LEVELS.map((label, index) => [index + 1, label]));
for (const id of ["black-level", "level"]) fill(id, levels);
offerRules();
for (const [id, value] of Object.entries(recall("choices", { level: "4", "black-level": "4" }))) field(id).value = value;
load(loaded());

offerName();
offerOpen(async (file) => {
  await keepStart(file, { rule: chosen("rule"), size: chosen("size") });
  load(loaded());
});
onClick("study", () => analyse(loaded()?.sgf ?? ""));
onClick("unload", () => load(null));
onSubmit("new", start);
$("new").addEventListener("input", showForm);
addEventListener("pageshow", () => (field("start").disabled = false));
refresh();
