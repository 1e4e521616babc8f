// The engine's best lines in one position.
import { lineMarks, other } from "../../page/board.js";
import { $, add } from "../../page/dom.js";
import { capital } from "./app.js";
import { bestLines } from "./backend.js";

/** @import { Color, Mark } from "../../page/board.js" */
/** @import { Line, Place } from "./backend.js" */

/**
 * A worth to one side, in words that say whose it is.
 * @type {(worth: {mate: number | null, win_rate: number | null}, color: Color) => string}
 */
export function inWords({ mate, win_rate }, color) {
  if (mate !== null) return `${capital(mate > 0 ? color : other(color))} wins in ${Math.ceil(Math.abs(mate) / 2)}`;
  return win_rate === null ? "" : `${capital(color)} ${(100 * win_rate).toFixed(1)}%`;
}

export class Insight {
  /** @type {Line[]} */
  #lines = [];
  #previewed = -1;

  /**
   * @param {Place} place
   * @param {() => void} redraw
   * @param {(cell: string) => unknown} play
   */
  constructor(place, redraw, play) {
    this.place = place;
    this.redraw = redraw;
    this.play = play;
    for (const id of ["lines", "depth"]) $(id).replaceChildren();
  }

  /** @returns {Mark[]} */
  marks() {
    const line = this.#lines[this.#previewed]?.pv;
    if (line) return lineMarks(line, this.place.to_move, this.place.sheet.moves.length + 1);
    return this.#lines.map(({ move, mate, win_rate }, index) => ({
      cell: move,
      style: index ? "candidate" : "candidate top",
      text: mate === null ? `${Math.min(99, Math.round(100 * win_rate))}%` : mate > 0 ? "win" : "loss",
    }));
  }

  /**
   * Shows the lines as they come.
   * @param {number} count
   * @param {(blackRate: number) => void} rated
   * @param {AbortSignal} signal
   */
  async follow(count, rated, signal) {
    const color = this.place.to_move;
    for await (const { lines, depth, nodes } of bestLines(this.place.sheet, count, signal)) {
      this.#lines = lines;
      $("depth").textContent = `depth ${depth} · ${nodes.toLocaleString("en")} nodes`;
      lines.forEach((line, index) => {
        // A row outlives its text, so that the pointer and the focus stay on it.
        const row = $("lines").children[index] ?? this.#addRow(index);
        row.replaceChildren();
        add(row, "b", {}, line.move);
        add(row, "span", { class: "rate" }, inWords(line, color));
        const mirrors = line.equivalent.length ? `(same as ${line.equivalent.join(" ")}) ` : "";
        add(row, "span", { class: "muted" }, mirrors + line.pv.slice(1).join(" "));
      });
      rated(color === "black" ? lines[0].win_rate : 1 - lines[0].win_rate);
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
}
