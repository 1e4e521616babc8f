// The flip puzzle. The game is its record: the server adds each input to it, and sends back every board.
import { stepThrough } from "../../page/board.js";
import { $, add, field } from "../../page/dom.js";
import { addButton, ask, confirmed, download, keep, offerOpen, onClick, queue, recall } from "./app.js";

/**
 * @typedef {{ms: number, state: string, reply: string, hint?: number | null}} Frame
 * @typedef {{frames: Frame[], ending: string | null, record: string}} Game
 * @typedef {{date: string, ending: string, record: string}} Kept
 */

const RECORDS_KEPT = 20;
const LONGEST_PAUSE_MS = 1500;

/** @type {Game} */
let game;
/**
 * The game that is being replayed, if any is.
 * @type {Game | undefined}
 */
let film;
let [timer, lastInputAt] = [0, performance.now()];

const inTurn = queue();
const records = () => recall("flip-records", /** @type {Kept[]} */ ([]));
const cells = Array.from({ length: 9 }, (_, cell) => {
  addButton($("cells"), "", () => inTurn(() => enter(String(cell))));
  return $("cells").children[cell];
});

/** @param {number} index */
function show(index) {
  const { frames, ending } = film ?? game;
  const { state, reply, hint } = frames[index];
  cells.forEach((element, cell) => {
    element.className = `${state[cell] === "+" ? "plus" : "minus"} ${hint === cell ? "hinted" : ""}`;
    element.replaceChildren(state[cell].replace("-", "−"));
    add(element, "small", {}, cell);
  });
  const progress = film ? `Replay: input ${index} of ${frames.length - 1}` : "Your move";
  $("status").textContent = (index === frames.length - 1 && ending) || progress;
  $("reply").textContent = reply;
  $("replaying").hidden = !film;
  $("back-to-game").hidden = !film;
  field("hint").disabled = Boolean(film || ending);
}

/** @param {Game} next */
function play(next) {
  clearTimeout(timer);
  [game, film] = [next, undefined];
  keep("flip", game.record);
  show(game.frames.length - 1);
}

/** @param {string} input */
async function enter(input) {
  if (film) throw new Error("this is a replay");
  const ms = Math.round((game.frames.at(-1)?.ms ?? 0) + performance.now() - lastInputAt);
  lastInputAt = performance.now();
  play(await ask(`flip?input=${input}&ms=${ms}`, game.record));
  if (!game.ending) return;
  const ended = { date: new Date().toLocaleString(), ending: game.ending, record: game.record };
  keep("flip-records", [ended, ...records()].slice(0, RECORDS_KEPT), [localStorage]);
  showRecords();
}

// A step by hand ends a timed replay.
const goTo = stepThrough((index) => {
  clearTimeout(timer);
  if (film) show(index);
});

/** @type {(shown: Game, index?: number) => void} */
function replay(shown, index = 0) {
  const [frame, next] = (film = shown).frames.slice(index);
  field("ply").max = String(shown.frames.length - 1);
  goTo(index);
  if (next) timer = setTimeout(() => replay(shown, index + 1), Math.min(next.ms - frame.ms, LONGEST_PAUSE_MS));
}

function showRecords() {
  $("records").replaceChildren();
  for (const { date, ending, record } of records()) {
    const row = add($("records"), "li", {});
    add(add(row, "div", {}, ending), "p", { class: "muted" }, date);
    addButton(row, "Watch", async () => replay(await ask("flip", record)));
    addButton(row, "Save", () => download("flip.jsonl", new Blob([record])));
  }
}

async function restart() {
  if (!game.ending && game.frames.length > 1) {
    if (!(await confirmed("Leave this game? Its record is kept.", "Leave"))) return;
    film = undefined;
    await enter("quit");
  }
  play(await ask("flip?is_new=true", ""));
  lastInputAt = performance.now();
}

onClick("hint", () => inTurn(() => enter("hint")));
onClick("new", () => inTurn(restart));
onClick("replay", () => replay(film ?? game));
onClick("back-to-game", () => play(game));
offerOpen(async (file) => replay(await ask("flip", file)));
document.addEventListener("keydown", ({ key, ctrlKey, altKey, metaKey }) => {
  if (/^[0-8]$/.test(key) && !(ctrlKey || altKey || metaKey || $("dialog").matches("[open]"))) inTurn(() => enter(key));
});
showRecords();
const kept = recall("flip", "");
inTurn(async () => play(await ask(`flip?is_new=${!kept}`, kept)));
