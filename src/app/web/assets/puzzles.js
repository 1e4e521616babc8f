// The trainer: the side to move wins by force. Any move that provably wins is right.
import { $, add, field } from "../../page/dom.js";
import { analyse, capital, confirmed, keep, offerOpen, offerRules, offerUpright, onClick, queue, recall, toast } from "./app.js";
import * as backend from "./backend.js";
import { gameOfSheet } from "./game.js";
import { Goban } from "./goban.js";

/** @import { Sheet } from "./app.js" */
/** @import { Place, Problem } from "./backend.js" */
/**
 * @typedef {{name: string, problems: Problem[], index: number}} Collection
 * @typedef {{sheet: Sheet, proof?: string}} Stage a position with the user to move, and a win in it
 */

const SHIPPED = "Tengen's set";

/** @type {Collection} */
let collection;
/** @type {Stage} */
let stage;
/** @type {Place} */
let place;
/** @type {"solving" | "astray" | "solved" | "unsound"} */
let state = "unsound";
/** Whether this try has had a wrong move or a hint. */
let isHelped = false;
/** @type {string | undefined} */
let hinted;
let isBusy = false;

const inTurn = queue();
// A click while the engine thinks was aimed at a position that is gone.
const goban = new Goban((cell) => isBusy || inTurn(() => attempt(cell)));

/**
 * How each puzzle that was tried has gone. It is known by its position, whatever collection it is in.
 * @type {() => Record<string, "solved" | "helped" | "failed">}
 */
const progress = () => recall("puzzle-progress", { version: 1, results: {} }).results;
/** @param {Problem} problem */
const keyOf = ({ sheet }) => [sheet.rule, sheet.size, sheet.stones.flat().join(""), sheet.white_begins, sheet.moves.join("")].join(" ");
const problem = () => collection.problems[collection.index];

/** @param {"solved" | "helped" | "failed"} result */
function record(result) {
  const [results, key] = [progress(), keyOf(problem())];
  if (results[key] !== "solved" && !(results[key] && result === "failed")) results[key] = result;
  keep("puzzle-progress", { version: 1, results }, [localStorage]);
}

/** @type {(sheet: Sheet, verdict: string) => Promise<void>} */
async function show(sheet, verdict) {
  [place, hinted] = [await backend.place(gameOfSheet(sheet)), undefined];
  const side = capital(place.to_move);
  $("status").textContent = { solving: `${side} to play and win`, astray: "Try again", solved: "Solved", unsound: `${side} to move` }[state];
  $("verdict").textContent = verdict;
  field("retry").disabled = state !== "astray";
  field("hint").disabled = state !== "solving";
  draw();
  showList();
}

function draw() {
  goban.show(place, hinted ? [{ cell: hinted, style: "best" }] : [], { ghost: state === "solving" ? place.to_move : undefined, numbers: false });
}

function showList() {
  const [results, { name, problems, index }] = [progress(), collection];
  const states = problems.map((each) => results[keyOf(each)]);
  $("collection").textContent = name;
  $("progress").textContent = `${states.filter((result) => result === "solved").length} of ${problems.length} solved`;
  $("title").textContent = [`Puzzle ${index + 1}`, problem().sheet.rule, problem().title].filter(Boolean).join(" · ");
  $("list").replaceChildren();
  states.forEach((result, number) => {
    const button = add($("list"), "button", { class: result ?? "", title: result ?? "not tried", "aria-current": String(number === index) }, number + 1);
    button.addEventListener("click", () => inTurn(() => begin(number)));
  });
}

/** @param {() => Promise<void>} work */
async function thinking(work) {
  isBusy = true;
  await work().finally(() => (isBusy = false));
}

/** @param {number} index */
const begin = (index) =>
  thinking(async () => {
    [collection.index, state, isHelped] = [index, "unsound", false];
    try {
      keep("puzzles", { version: 1, ...collection }, [localStorage]);
    } catch {
      toast("This collection is too large for the browser to remember. Your progress is kept.");
    }
    const { sheet } = problem();
    await show(sheet, "");
    const { result, proof } = await backend.solve(sheet);
    // One that the solver cannot win may still have a quiet move that it can check.
    [stage, state] = [{ sheet, proof }, "solving"];
    await show(sheet, result === "win" ? "" : "The engine finds no win by threats here. A quiet move may win, or the puzzle may ask for something else.");
  });

/** @param {string} cell */
async function attempt(cell) {
  if (state !== "solving") throw new Error(state === "astray" ? "take the move back first" : "go on to the next puzzle");
  if (place.fouls[cell]) throw new Error(`${cell} is forbidden to Black: ${place.fouls[cell]}`);
  if (place.stones.some((stone) => stone[0] === cell)) throw new Error(`${cell} is occupied`);
  await thinking(async () => {
    /** @param {string[]} cells */
    const after = (...cells) => ({ ...stage.sheet, moves: [...stage.sheet.moves, ...cells] });
    state = "astray";
    place = await backend.place(gameOfSheet(after(cell)));
    draw();
    $("verdict").textContent = "Checking…";
    const { verdict, defence, proof } = await backend.attempt(stage.sheet, cell, stage.proof).catch(async (error) => {
      await retry();
      throw error;
    });
    const sheet = defence ? after(cell, defence) : after(cell);
    if (verdict === "solved") {
      state = "solved";
      record(isHelped ? "helped" : "solved");
      return show(sheet, isHelped ? "Five in a row. Try it again later without help." : "Right: five in a row.");
    } else if (verdict === "right") {
      [stage, state] = [{ sheet, proof }, "solving"];
      return show(sheet, `Right. ${cell} wins, and the best defence is ${defence}.`);
    } else if (verdict === "wrong") {
      isHelped = true;
      record("failed");
      return show(sheet, `Wrong. ${cell} gives no forced win by threats${defence ? `; the answer is ${defence}` : ""}.`);
    }
    return show(sheet, `${cell} could not be proven in the time allowed. Look for a plainer win.`);
  });
}

async function retry() {
  state = "solving";
  await show(stage.sheet, "");
}

/** @type {(name: string, problems: Problem[]) => Promise<void>} */
async function use(name, problems) {
  if (!problems.length) throw new Error("there is no puzzle in it");
  collection = { name, problems, index: 0 };
  await begin(nextIndex(-1));
}

/**
 * The next that is not solved, or else the next.
 * @param {number} from
 */
function nextIndex(from) {
  const [results, { problems }] = [progress(), collection];
  const order = problems.map((_, step) => (from + 1 + step) % problems.length);
  return order.find((index) => results[keyOf(problems[index])] !== "solved") ?? order[0];
}

const reading = () => ({ rule: field("rule").value, size: 15 });
const useShipped = async () => use(SHIPPED, (await backend.readProblems(await backend.shippedProblems(), reading())).problems);
// The shipped set can always be had again.
const mayReplace = async () => !collection || collection.name === SHIPPED || confirmed(`Put "${collection.name}" away? Your progress is kept.`, "Put away");

/** @param {File} file */
async function findMissedWins(file) {
  const [{ games }, name] = [await backend.readGames(file, reading()), field("player").value.trim().toLowerCase()];
  /** @type {Problem[]} */
  const problems = [];
  for (const [index, game] of games.entries()) {
    const sides = ["black", "white"].filter((_, side) => (game.players?.[side] ?? "").toLowerCase().includes(name));
    const { sheet } = await backend.place(game);
    if (!sides.length || !sheet.moves.length) continue;
    $("mining").textContent = `Reviewing game ${index + 1} of ${games.length}; missed wins so far: ${problems.length}`;
    const { moves } = await backend.review(sheet, game.opening, () => {}, new AbortController().signal);
    for (const { number } of moves.filter((move) => move.missed_win && move.win?.proven && sides.includes(move.color))) {
      problems.push({ sheet: { ...sheet, moves: sheet.moves.slice(0, number - 1) }, title: `game ${index + 1}, move ${number}` });
    }
  }
  return problems;
}

offerRules();
offerUpright(draw);
offerOpen((file) =>
  inTurn(async () => {
    const { problems, warnings } = await backend.readProblems(file, reading());
    if (warnings.length) toast(warnings[0]);
    if (await mayReplace()) await use(file.name, problems);
  }),
);
offerOpen(
  async (file) => {
    field("mine").disabled = true;
    const problems = await findMissedWins(file).finally(() => ([field("mine").disabled, $("mining").textContent] = [false, ""]));
    if (!problems.length) $("mining").textContent = "No missed win was found in those games.";
    else await inTurn(async () => ((await mayReplace()) ? use(`Missed in ${file.name}`, problems) : undefined));
  },
  "mine",
  "games",
);
onClick("shipped", () => inTurn(async () => ((await mayReplace()) ? useShipped() : undefined)));
onClick("retry", () => inTurn(async () => (state === "astray" ? retry() : undefined)));
onClick("skip", () => inTurn(() => begin(nextIndex(collection.index))));
onClick("hint", () => {
  if (!stage.proof) return toast("The engine knows no winning move here.");
  [hinted, isHelped] = [JSON.parse(stage.proof).nodes[0].move, true];
  draw();
});
onClick("analyse", async () => {
  analyse(await (await backend.writeGames([gameOfSheet(place.sheet)], "game.sgf")).text());
});
inTurn(async () => {
  const stored = recall("puzzles", /** @type {Collection | null} */ (null));
  if (!stored) return useShipped();
  collection = stored;
  await begin(stored.index);
});
