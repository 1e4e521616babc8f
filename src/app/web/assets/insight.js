// What the engine has to say on the analysis page: best lines, a forced win and the graph of the game.
import { lineMarks } from "../../page/board.js";
import { $, add, field } from "../../page/dom.js";
import { showGraph } from "../../page/graph.js";
import { ask, capital, post } from "./app.js";

/** @import { Color, Mark } from "../../page/board.js" */
/** @import { Course } from "../../page/graph.js" */
/** @import { Sheet } from "./app.js" */
/** @typedef {{move: string, mate: number | null, win_rate: number, pv: string[], equivalent: string[]}} Line */

/**
 * The JSON lines of a reply, as they come.
 * @type {(path: string, sheet: Sheet, signal: AbortSignal) => AsyncGenerator<any>}
 */
async function* follow(path, sheet, signal) {
  const body = /** @type {ReadableStream} */ ((await post(path, sheet, signal)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (message.error) throw new Error(message.error);
      yield message;
    }
  }
}

/** @param {Line} line */
function worth({ mate, win_rate }) {
  if (mate === null) return `${(100 * win_rate).toFixed(1)}%`;
  return `${mate > 0 ? "win" : "loss"} in ${Math.ceil(Math.abs(mate) / 2)}`;
}

/** The engine's work on one position. */
export class Insight {
  #work = new AbortController();
  /** @type {Line[]} */
  #lines = [];
  /** @type {string[] | undefined} */
  #win;
  /** @type {number | undefined} */
  #previewed;

  /**
   * @param {Sheet} sheet the game up to the position
   * @param {Color} color the side to move
   * @param {() => void} redraw
   * @param {(cell: string) => unknown} play
   */
  constructor(sheet, color, redraw, play) {
    this.sheet = sheet;
    this.color = color;
    this.redraw = redraw;
    this.play = play;
    for (const id of ["lines", "depth", "verdict"]) $(id).replaceChildren();
  }

  stop() {
    this.#work.abort();
  }

  /** @returns {Mark[]} */
  marks() {
    const line = this.#lines[this.#previewed ?? -1]?.pv ?? this.#win;
    if (line) return lineMarks(line, this.color, this.sheet.moves.length + 1);
    return this.#lines.map(({ move, mate, win_rate }, index) => ({
      cell: move,
      style: index ? "candidate" : "candidate top",
      text: mate === null ? `${Math.min(99, Math.round(100 * win_rate))}%` : mate > 0 ? "win" : "loss",
    }));
  }

  async followLines() {
    for await (const { lines, depth, nodes } of follow("lines", this.sheet, this.#work.signal)) {
      this.#lines = /** @type {Line[]} */ (lines).sort((a, b) => b.win_rate - a.win_rate);
      $("depth").textContent = `depth ${depth} · ${nodes.toLocaleString("en")} nodes`;
      this.#lines.forEach((line, index) => {
        // A row outlives its text, so that the pointer and the focus stay on it.
        const row = $("lines").children[index] ?? this.#addRow(index);
        row.replaceChildren();
        add(row, "b", {}, line.move);
        add(row, "span", { class: "rate" }, worth(line));
        const mirrors = line.equivalent.length ? `(same as ${line.equivalent.join(" ")}) ` : "";
        add(row, "span", { class: "muted" }, mirrors + line.pv.slice(1).join(" "));
      });
      this.redraw();
    }
  }

  /** @param {number} index */
  #addRow(index) {
    const row = add($("lines"), "button", {});
    row.addEventListener("click", () => this.play(this.#lines[index].move));
    for (const [event, previewed] of Object.entries({ pointerenter: index, focus: index, pointerleave: -1, blur: -1 })) {
      row.addEventListener(event, () => {
        this.#previewed = previewed;
        this.redraw();
      });
    }
    return row;
  }

  async solve() {
    const [side, { signal }] = [capital(this.color), this.#work];
    $("verdict").textContent = "Looking for a forced win…";
    // Each search takes one of the server's few engines.
    field("solve").disabled = true;
    const { result, means, line } = await ask("solve", this.sheet, signal).finally(() => {
      if (signal.aborted) return;
      field("solve").disabled = false;
      $("verdict").replaceChildren();
    });
    const none = result === "none" ? `${side} has no win by threats.` : "No forced win was found in the time allowed.";
    $("verdict").textContent = result === "win" ? `${side} wins by ${means}: ${line.join(" ")}` : none;
    this.#win = line;
    this.redraw();
  }
}

/** The review of one game. */
export class Review {
  #work = new AbortController();
  /** @type {(Course & {comments: string[]}) | undefined} */
  #course;

  stop() {
    this.#work.abort();
  }

  /** @param {Sheet} sheet */
  async run(sheet) {
    try {
      for await (const message of follow("review", sheet, this.#work.signal)) {
        if (message.moves) this.#course = message;
        else $("review").textContent = `Reviewing… ${Math.round(100 * message.done)}%`;
      }
    } finally {
      $("review").textContent = "Graph the game";
    }
  }

  /**
   * Draws the graph, and returns the comment on a move.
   * @param {number} ply
   */
  show(ply) {
    $("course").hidden = !this.#course;
    if (this.#course) showGraph(this.#course, ply);
    return this.#course?.comments[ply - 1];
  }
}
