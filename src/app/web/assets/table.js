// A table. The server sends all of it after every change, and this page only draws that.
import { $, add, field } from "../../page/dom.js";
import { addButton, capital, confirmed, keep, offerName, offerSave, onClick, onSubmit, post, recall, toast } from "./app.js";
import { Goban } from "./goban.js";
import { Link } from "./link.js";

/** @import { Color } from "../../page/board.js" */
/** @import { Sheet } from "./app.js" */
/** @import { Board } from "./goban.js" */
/**
 * @typedef {{player: string, color: Color, name: string | null, is_mine: boolean, is_turn: boolean,
 *   is_person: boolean, is_away: boolean, clock_ms: number | null}} Seat
 * @typedef {{board: Board, sheet: Sheet, players: string[], terms: string, status: string, progress: string,
 *   choices: [string, unknown][], fifths: string[], allowed: string[] | null, is_over: boolean,
 *   is_in_progress: boolean, can_undo: boolean, can_restart: boolean, seats: Seat[],
 *   request: {command: string, name: string, is_mine: boolean} | null, watchers: string[],
 *   notes: {name: string | null, text: string}[]}} Table
 * @typedef {{progress: string, actions: {cell?: string}[], words: string}} Hint
 */

// With more cells than this to pick from, marking them would tell nothing.
const FEW_CELLS = 81;
const LOW_MS = 20_000;

const id = location.pathname.split("/")[2];
/** @type {Table} */
let table;
/** @type {Hint | undefined} */
let hint;
let [receivedAt, isLeaving, isRenamed] = [0, false, false];

const goban = new Goban((cell) => link.send({ act: { cell } }));
const link = new Link(id, receive, () => ($("status").textContent = "Reconnecting…"));
const isSeated = () => table.seats.some((seat) => seat.is_mine);
const isMyTurn = () => table.seats.some((seat) => seat.is_mine && seat.is_turn);
const isWaiting = () => table.seats.some((seat) => !seat.name);

/** @param {{table?: Table, hint?: Hint, error?: string, closed?: boolean}} message */
function receive(message) {
  if (message.error && message.closed) $("status").textContent = `${capital(message.error)}.`;
  else if (message.error) toast(message.error);
  hint = message.hint ?? hint;
  if (message.table) [table, receivedAt] = [message.table, performance.now()];
  if (!message.table && !message.hint) return;
  if (isLeaving && !isSeated()) location.assign("/");
  // The lobby's "Take Black" names the seat after the #.
  if (location.hash) link.send({ sit: location.hash.slice(1) });
  for (const { player, is_mine } of isRenamed ? table.seats : []) if (is_mine) link.send({ sit: player });
  isRenamed = false;
  history.replaceState(null, "", location.pathname);
  show();
}

function show() {
  if (hint?.progress !== table.progress || table.is_over) hint = undefined;
  const waits = isWaiting() && !table.is_over;
  $("status").textContent = waits ? "Waiting for a player" : table.status;
  $("hinted").textContent = hint ? `Hint: ${hint.words}` : waits && isSeated() ? `To invite a friend, send ${location}` : "";
  $("count").textContent = `Move ${table.sheet.moves.length + (table.is_over ? 0 : 1)} · `;
  $("terms").textContent = table.terms;
  $("watchers").textContent = table.watchers.length ? `Watching: ${table.watchers.join(", ")}` : "";
  document.title = isMyTurn() ? "Your turn · Tengen" : "Tengen";
  showPosition();
  showSeats();
  showButtons();
  showNotes();
}

function showPosition() {
  const { board, fifths, choices } = table;
  const allowed = isMyTurn() && table.allowed && table.allowed.length <= FEW_CELLS ? table.allowed : [];
  const marks = [
    ...allowed.filter((cell) => !fifths.includes(cell)).map((cell) => ({ cell, style: "allowed" })),
    ...fifths.map((cell) => ({ cell, style: "black line fifth", text: "5?" })),
    ...(hint?.actions ?? []).flatMap(({ cell }) => (cell ? [{ cell, style: "best" }] : [])),
  ];
  const ghost = isMyTurn() && !choices.length ? board.to_move : undefined;
  goban.show(board, marks, { ghost, numbers: field("numbers").checked });
}

function showSeats() {
  $("seats").replaceChildren();
  for (const { player, color, name, is_mine, is_turn, is_away } of table.seats) {
    const row = add($("seats"), "div", { class: `seat ${color} ${is_turn ? "turn" : ""}`, title: capital(color) });
    if (name) add(row, "b", {}, name);
    else if (isSeated()) add(row, "span", { class: "muted" }, "Free seat");
    else addButton(row, `Take ${capital(color)}`, () => link.send({ sit: player }), "primary");
    add(row, "span", { class: "muted" }, is_mine ? "you" : is_away ? "away" : "");
    add(row, "time", {});
  }
  showClocks();
}

function showClocks() {
  $("seats").querySelectorAll("time").forEach((element, index) => {
    const { clock_ms, is_turn } = table.seats[index];
    if (clock_ms === null) return;
    const left = Math.max(0, clock_ms - (is_turn ? performance.now() - receivedAt : 0));
    const seconds = Math.ceil(left / 1000);
    element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    element.classList.toggle("low", left < LOW_MS);
  });
}

function showButtons() {
  const { request } = table;
  $("choices").replaceChildren();
  for (const [label, act] of isMyTurn() ? table.choices : []) addButton($("choices"), label, () => link.send({ act }), "primary");
  $("request").hidden = !request;
  const wish = request?.command === "undo" ? "to take a move back" : "for a new game";
  $("asked").textContent = request && `${request.is_mine ? "You ask" : `${request.name} asks`} ${wish}.`;
  $("agree").hidden = !isSeated() || request?.is_mine === true;
  $("decline").hidden = !isSeated();
  $("decline").textContent = request?.is_mine ? "Withdraw" : "Decline";
  field("undo").disabled = !isSeated() || !table.can_undo;
  field("hint").disabled = !isMyTurn();
  field("resign").disabled = !isSeated() || table.is_over || isWaiting();
  field("restart").disabled = !table.can_restart;
}

let shownNotes = "";

function showNotes() {
  // A screen reader would read them all again.
  if (shownNotes === JSON.stringify(table.notes)) return;
  shownNotes = JSON.stringify(table.notes);
  $("notes").replaceChildren();
  for (const { name, text } of table.notes) {
    const line = add($("notes"), "p", { class: name ? "" : "muted" });
    if (name) add(line, "b", {}, `${name}: `);
    line.append(text);
  }
  $("notes").scrollTop = $("notes").scrollHeight;
}

/** @type {(deed: string) => Promise<boolean>} */
const mayAbandon = async (deed) =>
  !table.is_in_progress || !isSeated() || confirmed("The game is in progress. Leaving it counts as a loss.", deed);

onClick("undo", () => link.send("undo"));
onClick("hint", () => link.send("hint"));
onClick("agree", () => link.send(table.request?.command));
onClick("decline", () => link.send("decline"));
onClick("resign", async () => (await confirmed("Give up this game?", "Resign")) && link.send("resign"));
onClick("restart", async () => {
  const needsConsent = table.seats.some((seat) => seat.is_person && !seat.is_mine);
  if (needsConsent || (await mayAbandon("Restart"))) link.send("restart");
});
onClick("leave", async () => {
  if (!table || !isSeated()) location.assign("/");
  else if ((isLeaving = await mayAbandon("Leave"))) link.send("leave");
});
onClick("analyse", async () => {
  keep("handover", await (await post(`tables/${id}/game.sgf`, "")).text(), [sessionStorage]);
  location.assign("/analysis");
});
onSubmit("chat", async () => {
  if (field("message").value.trim()) await link.send({ say: field("message").value });
  field("message").value = "";
});
field("numbers").checked = recall("numbers", true);
$("numbers").addEventListener("change", () => {
  keep("numbers", field("numbers").checked);
  showPosition();
});
offerName(() => {
  isRenamed = true;
  link.renew();
});
offerSave((name) => post(`tables/${id}/${name}`, ""));
setInterval(showClocks, 200);
