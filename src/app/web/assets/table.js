// A table, or with ?game=N one of its finished games. The server sends all of it after every change, and this page only
// draws that.
import { other } from "../../page/board.js";
import { $, field } from "../../page/dom.js";
import { addButton, analyse, ask, capital, confirmed, dateText, guest, keep, offerName, offerSave, onPress, once, post, recall, redraw, toast } from "./app.js";
import { offerChat, showNotes } from "./chat.js";
import { Goban } from "./goban.js";
import { addressOf, IS_SHARED, Link, pageAt } from "./host.js";
import { freezeClocks, showSeats } from "./seats.js";

/** @import { Sheet } from "./app.js" */
/** @import { Note } from "./chat.js" */
/** @import { Board } from "./goban.js" */
/** @import { Seat } from "./seats.js" */
/**
 * @typedef {{version: number, is_seated: boolean, is_my_turn: boolean, is_binding: boolean, needs_consent: boolean,
 *   is_one_screen: boolean, can_undo: boolean, can_restart: boolean, prompt: string | null, news: string | null,
 *   choices: [string, unknown][], fifths: string[], allowed: string[] | null, is_offering: boolean,
 *   request: {id: number, is_mine: boolean, words: string} | null, watchers: string[]}} Live
 * @typedef {{actions: ({cell?: string} | string)[], words: string}} Hint
 * @typedef {{number: number, board: Board, sheet: Sheet, terms: string, status: string, seats: Seat[], ended: number | null,
 *   kept_until: number, live?: Live, hint?: Hint | null}} Table
 */

// With more cells than this to pick from, marking them would tell nothing.
const FEW_CELLS = 81;
// A click sooner than this after a request has appeared was meant for whatever was there before.
const READING_MS = 600;

const { id } = pageAt(location);
const finished = new URLSearchParams(location.search).get("game");
/**
 * Nothing that needs it can be clicked before it has come.
 * @type {Table}
 */
let table;
let lastCell = "";

const link = finished === null ? new Link(id, guest, receive, showDrop) : undefined;
/** @param {unknown} command */
const send = async (command) => link?.send(command);
const goban = new Goban((cell, isRepeat) => {
  if (!(isRepeat && cell === lastCell)) send({ act: { cell: (lastCell = cell) } });
});

/** @param {{table?: Table, notes: Note[], notes_from: number, notice?: string, error?: string, closed?: boolean}} message */
function receive(message) {
  if (message.notice) toast(message.notice);
  if (message.error && message.closed) showMissing(message.error);
  if (!message.table) return;
  // A refusal was about the table as it stood.
  const stand = (/** @type {Table | undefined} */ seen) => String([seen?.live?.version, seen?.live?.request?.id, seen?.seats.map(({ name }) => name)]);
  if (message.notes_from === 0 || stand(table) !== stand(message.table)) toast("");
  table = message.table;
  // The lobby's "Take Black" names the seat after the #.
  if (/^#(first|second)$/.test(location.hash)) send({ sit: location.hash.slice(1) });
  if (location.hash) history.replaceState(null, "", addressOf("table", id));
  show();
  showNotes(message.notes, message.notes_from);
}

function showDrop() {
  $("status").textContent = "Reconnecting…";
  freezeClocks();
}

/** @param {string} cause */
function showMissing(cause) {
  $("status").textContent = `${capital(cause)}.`;
  $("to-lobby").hidden = false;
  $("rest").hidden = true;
  freezeClocks();
}

function show() {
  const { live, hint, ended } = table;
  const invites = IS_SHARED && live?.is_seated && !ended && table.seats.some((seat) => seat.is_free);
  $("rest").hidden = false;
  $("status").textContent = table.status;
  $("news").textContent = live?.news ?? "";
  $("prompt").textContent = live?.prompt ?? (invites ? `To invite a friend, send ${location}` : "");
  $("hinted").textContent = hint ? `Hint: ${hint.words}` : "";
  $("count").textContent = `Move ${table.sheet.moves.length + (ended ? 0 : 1)} · `;
  $("terms").textContent = table.terms;
  $("kept").textContent = ended ? `Finished ${dateText(ended)}, and kept until ${dateText(table.kept_until)} at least.` : "";
  document.title = live?.is_my_turn ? "Your turn · Tengen" : "Tengen";
  showPosition();
  showSeats(table.seats, live && !live.is_seated ? (player) => send({ sit: player }) : undefined);
  if (live) showLive(live);
}

function showPosition() {
  const { board, live, hint } = table;
  const [fifths, allowed] = [live?.fifths ?? [], live?.allowed && live.allowed.length <= FEW_CELLS ? live.allowed : []];
  const advised = (hint?.actions ?? []).flatMap((action) => (typeof action === "object" && action.cell) || []);
  // Stones that are laid in one turn alternate in colour, so their order matters. That of offers does not.
  const isOrdered = advised.length > 1 && !live?.is_offering && !hint?.actions.includes("offer_ten");
  const marks = [
    ...allowed.filter((cell) => !fifths.includes(cell)).map((cell) => ({ cell, style: "allowed" })),
    ...fifths.map((cell) => ({ cell, style: "black line fifth", text: "5?" })),
    ...advised.map((cell, index) =>
      isOrdered ? { cell, style: `best line ${index % 2 ? other(board.to_move) : board.to_move}`, text: board.stones.length + index + 1 } : { cell, style: "best" }),
  ];
  const ghost = live?.is_my_turn && !live.choices.length ? board.to_move : undefined;
  goban.show(board, marks, { ghost, numbers: field("numbers").checked });
}

/** @param {Live} live */
function showLive(live) {
  const isPlaying = live.is_seated && !table.ended && !table.seats.some((seat) => seat.is_free);
  $("watchers").textContent = live.watchers.length ? `Watching: ${live.watchers.join(", ")}` : "";
  redraw("choices", live.choices, (row, choices) => {
    for (const [label, act] of choices) addButton(row, label, once(() => send({ act })), "primary");
  });
  $("request").hidden = !live.request;
  $("asked").textContent = live.request?.words ?? "";
  redraw("answers", live.is_seated ? live.request : null, (row, request) => {
    if (request?.is_mine) addButton(row, "Withdraw", once(() => send({ decline: request.id })));
    if (!request || request.is_mine) return;
    addButton(row, "Agree", once(() => send({ agree: request.id })), "primary");
    addButton(row, "Decline", once(() => send({ decline: request.id })));
    for (const button of row.querySelectorAll("button")) {
      button.disabled = true;
      setTimeout(() => (button.disabled = false), READING_MS);
    }
  });
  const mayAsk = !live.request;
  const enabled = { undo: live.can_undo && mayAsk, hint: live.is_my_turn, draw: isPlaying && live.is_binding && mayAsk, resign: isPlaying, restart: live.can_restart && mayAsk };
  for (const [button, isEnabled] of Object.entries(enabled)) field(button).disabled = !isEnabled;
}

/** @type {(deed: string) => Promise<boolean>} */
const mayAbandon = async (deed) =>
  !table.live?.is_binding || !table.live.is_seated || confirmed("The game is in progress. Leaving it counts as a loss.", deed);
/** @param {string} name */
const file = (name) => post(`tables/${id}/${table.number}/${name}`, "");

onPress("undo", () => send({ undo: table.live?.version }));
onPress("hint", () => send("hint"));
onPress("draw", async () => (!table.live?.is_one_screen || (await confirmed("Do you both agree to a draw?", "Draw"))) && send("draw"));
onPress("resign", async () => (await confirmed("Give up this game?", "Resign")) && send("resign"));
onPress("restart", async () => (table.live?.needs_consent || (await mayAbandon("Restart"))) && send("restart"));
onPress("leave", async () => {
  if (!(await mayAbandon("Leave"))) return;
  if (table.live?.is_seated) await send("leave");
  location.assign(addressOf(""));
});
onPress("analyse", async () => analyse(await (await file("game.sgf")).text()));
field("numbers").checked = recall("numbers", true);
$("numbers").addEventListener("change", () => {
  keep("numbers", field("numbers").checked);
  showPosition();
});
offerSave(file);
offerChat((text) => send({ say: text }));
offerName(() => send({ rename: guest().name }));

if (finished !== null) {
  $("actions").hidden = $("talk").hidden = true;
  $("to-table").setAttribute("href", addressOf("table", id).href);
  const found = (/** @type {Table} */ game) => {
    [table, $("to-table").hidden] = [game, false];
    show();
  };
  ask(`tables/${id}/${Number(finished)}`, guest()).then(found, (error) => showMissing(error.message));
}
