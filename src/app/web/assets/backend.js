// All that the analysis board and the trainer ask of the engine, the book and the store of studies.
import { ask, guest, post } from "./app.js";
import { prepare } from "./host.js";

/** @import { Color } from "../../page/board.js" */
/** @import { Sheet } from "./app.js" */
/** @import { GameJson } from "./game.js" */
/** @import { Board } from "./goban.js" */
/**
 * @typedef {Board & {sheet: Sheet, nodes: (number | null)[]}} Place a position, the line to it, and each move's node in that
 * @typedef {{rule: string, size: string | number, encoding?: string}} Reading for a file that does not say
 * @typedef {{move: string, mate: number | null, win_rate: number, pv: string[], equivalent: string[]}} Line
 * @typedef {{result: "win" | "none" | "unknown", means: string, line: string[], proof: string}} Solution
 * @typedef {{number: number, color: Color, mistake: string | null, missed_win: boolean, win: {proven: boolean} | null}} Judgement
 * @typedef {{black_rates: number[], moves: Judgement[], comments: string[]}} Verdicts
 * @typedef {{games: number, black: number, draws: number, white: number}} Counts
 * @typedef {{win_rate: number | null, mate: number | null, proven: boolean}} Worth
 * @typedef {Counts & Worth & {move: string, equivalent: string[], label: string, comment: string}} BookMove
 * @typedef {{players: string[], result: string | null, event: string, date: string}} BookGame
 * @typedef {Counts & Worth & {comment: string, moves: BookMove[], recent: BookGame[]}} Entry
 * @typedef {{sheet: Sheet, title?: string | null}} Problem
 * @typedef {{name: string, revision: number, games: GameJson[]}} Stored
 */

/**
 * The JSON lines of a reply, as they come.
 * @type {(path: string, body: object, signal: AbortSignal) => AsyncGenerator<any>}
 */
async function* follow(path, body, signal) {
  const stream = /** @type {ReadableStream} */ ((await post(path, body, signal)).body);
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch((error) => Promise.reject(signal.aborted ? error : new Error("the server cannot be reached")));
  let rest = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (message.error) throw new Error(message.error);
      yield message;
    }
  }
}

/** @param {Reading} reading */
const query = ({ rule, size, encoding = "" }) => new URLSearchParams({ rule, size: String(size), encoding });

/**
 * The position at the end of a game's main line.
 * @type {(game: GameJson) => Promise<Place>}
 */
export function place(game) {
  prepare(game.rule);
  return ask("board", game);
}

/** @type {(source: Blob | string, reading: Reading) => Promise<{games: GameJson[], warnings: string[]}>} */
export const readGames = (source, reading) => ask(`open?${query(reading)}`, source);

/** @type {(source: Blob | string, reading: Reading) => Promise<{problems: Problem[], warnings: string[]}>} */
export const readProblems = (source, reading) => ask(`problems?${query(reading)}`, source);

export const shippedProblems = async () => (await fetch(new URL("puzzles.txt", import.meta.url))).text();

/** @type {(games: GameJson[], name: string) => Promise<Response>} */
export const writeGames = (games, name) => post(`save/${name}`, games);

/** @type {(sheet: Sheet, lines: number, signal: AbortSignal) => AsyncGenerator<{lines: Line[], depth: number, nodes: number}>} */
export const bestLines = (sheet, lines, signal) => follow("lines", { ...sheet, lines }, signal);

/** @type {(sheet: Sheet, signal?: AbortSignal) => Promise<Solution>} */
export const solve = (sheet, signal) => ask("solve", sheet, signal);

/**
 * The winning line after these moves from a proof's position, unless they have left the proof.
 * @type {(proof: string, moves: string[]) => Promise<string[] | null>}
 */
export const refute = (proof, moves) => ask("refute", { proof, moves });

/** @type {(sheet: Sheet, cell: string, proof?: string) => Promise<{verdict: string, defence?: string, proof?: string}>} */
export const attempt = (sheet, cell, proof) => ask("attempt", { sheet, cell, proof });

/** @type {(sheet: Sheet, opening: object | undefined, progress: (done: number) => void, signal: AbortSignal) => Promise<Verdicts>} */
export async function review(sheet, opening, progress, signal) {
  for await (const message of follow("review", { ...sheet, opening }, signal)) {
    if (message.moves) return message;
    progress(message.done);
  }
  throw new Error("the review was cut off");
}

/**
 * Null without a book.
 * @type {(sheet: Sheet, player: string, signal: AbortSignal) => Promise<Entry | null>}
 */
export const explore = (sheet, player, signal) => ask("explore", { ...sheet, player }, signal);

/** @type {() => Promise<{id: string, name: string}[]>} */
export const listStudies = () => ask("studies", { key: guest().key });

/** @type {(id: string) => Promise<Stored>} */
export const loadStudy = (id) => ask(`studies/${id}`, "");

/**
 * Returns the new revision, or nothing if the stored study is no longer the one that the page has.
 * @type {(id: string, study: Stored, isMinor: boolean) => Promise<number | undefined>}
 */
export async function saveStudy(id, study, isMinor) {
  try {
    return (await ask(`studies/${id}/save`, { ...study, key: guest().key, is_minor: isMinor })).revision;
  } catch (error) {
    if (/** @type {Error} */ (error).cause === 409) return undefined;
    throw error;
  }
}

/** @type {(id: string) => Promise<void>} */
export const deleteStudy = (id) => ask(`studies/${id}/delete`, { key: guest().key });
