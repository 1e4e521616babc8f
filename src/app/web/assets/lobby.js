// The first page: a form for a new game, and the tables.
import { $, add, field } from "../../page/dom.js";
import { ask, capital, fill, guest, keep, offerName, offerOpen, offerRules, onClick, onSubmit, recall } from "./app.js";

/** @import { Sheet } from "./app.js" */
/**
 * @typedef {{player: string, color: string, name: string | null}} Seat
 * @typedef {{id: string, terms: string, status: string, moves: number, is_own: boolean, seats: Seat[]}} Listing
 */

const PLAYERS = ["first", "second"];
const CHOICES = ["opponent", "side", "black-level", "level", "rule", "size", "opening", "minutes", "increment"];
const REFRESH_MS = 2000;

/** @param {string} id */
const chosen = (id) => field(id).value;
const loaded = () => recall("start", /** @type {Sheet | null} */ (null));

function showForm() {
  const [opponent, sheet] = [chosen("opponent"), loaded()];
  $("side-field").hidden = ["here", "engines"].includes(opponent);
  $("black-level-field").hidden = opponent !== "engines";
  $("level-field").hidden = !opponent.startsWith("engine");
  $("level-label").textContent = opponent === "engines" ? "White's level" : "Level";
  $("increment-field").hidden = !Number(chosen("minutes"));
  $("loaded").hidden = !sheet;
  $("loaded-text").textContent = `Goes on from move ${(sheet?.moves.length ?? 0) + 1} of a game.`;
  field("size").disabled = field("opening").disabled = Boolean(sheet);
  keep("choices", Object.fromEntries(CHOICES.map((id) => [id, chosen(id)])));
}

/** @param {Sheet | null} sheet */
function load(sheet) {
  keep("start", sheet, [sessionStorage]);
  if (sheet) [field("rule").value, field("size").value, field("opening").value] = [sheet.rule, String(sheet.size), ""];
  showForm();
}

async function start() {
  const [opponent, side] = [chosen("opponent"), Number(chosen("side"))];
  /** @type {unknown[]} */
  const seats = ["person", "person"];
  if (opponent === "engine") seats[1 - side] = { engine: Number(chosen("level")) };
  if (opponent === "engines") seats.splice(0, 2, ...["black-level", "level"].map((id) => ({ engine: Number(chosen(id)) })));
  const [ms, increment_ms] = [Math.round(60e3 * Number(chosen("minutes"))), 1000 * Number(chosen("increment"))];
  const setup = {
    start: { ...loaded(), rule: chosen("rule"), size: chosen("size") },
    seats,
    opening: chosen("opening") || null,
    clock: ms ? { ms, increment_ms } : null,
  };
  const sit = { here: PLAYERS, engines: [] }[opponent] ?? [PLAYERS[side]];
  const { id } = await ask("tables", { guest: guest(), setup, listed: opponent === "listed", sit });
  load(null);
  location.assign(`/table/${id}`);
}

/** @param {Listing} listing */
function showListing({ id, terms, status, moves, is_own, seats }) {
  const row = add($(is_own ? "own" : "listed"), "li", {});
  const words = add(row, "div", {});
  add(add(words, "p", {}), "b", {}, seats.map(({ name }) => name ?? "(free)").join(" – "));
  add(words, "p", { class: "muted" }, moves ? `${terms} · ${status} (${moves} played)` : terms);
  const links = add(row, "div", { class: "row" });
  for (const { player, color } of is_own ? [] : seats.filter(({ name }) => !name)) {
    add(links, "a", { class: "button primary", href: `/table/${id}#${player}` }, `Take ${capital(color)}`);
  }
  add(links, "a", { class: "button", href: `/table/${id}` }, is_own ? "Go back" : "Watch");
}

let shown = "";

async function refresh() {
  /** @type {Listing[]} */
  const listings = await ask("lobby", guest());
  // Drawing the same again would take the keyboard's focus away.
  if (shown === JSON.stringify(listings)) return;
  shown = JSON.stringify(listings);
  for (const id of ["own", "listed"]) $(id).replaceChildren();
  listings.forEach(showListing);
}

/** @type {Record<string, string>} */
const notes = { 1: "1 (classic)", 10: "10 (full strength)" };
const levels = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [index + 1, notes[index + 1] ?? `${index + 1}`]));
for (const id of ["black-level", "level"]) fill(id, levels);
offerRules();
for (const [id, value] of Object.entries(recall("choices", { level: "4", "black-level": "4" }))) field(id).value = value;
load(loaded());

offerName(() => {});
offerOpen(async (file) => {
  const query = new URLSearchParams({ rule: chosen("rule"), size: chosen("size") });
  load((await ask(`open?${query}`, file)).sheet);
});
onClick("unload", () => load(null));
onSubmit("new", start);
$("new").addEventListener("input", showForm);
refresh();
setInterval(() => document.hidden || refresh(), REFRESH_MS);
