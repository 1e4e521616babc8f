// A board to play on, by pointer or by keyboard.
import { cellOf, drawMark, screenRow, showBoard } from "../../page/board.js";
import { $ } from "../../page/dom.js";

/** @import { Color, Mark } from "../../page/board.js" */
/**
 * A position as the server describes it. A stone that was set up has no number.
 * @typedef {{width: number, height: number, stones: [string, Color, number | null][], last: string | null,
 *   to_move: Color, outcome: Color | "draw" | null, line: string[], fouls: Record<string, string>}} Board
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Goban {
  /** @type {Board | undefined} */
  #board;
  /** @type {Color | undefined} */
  #ghost;
  /** @type {number[] | undefined} */
  #cursor;
  /** @type {string | undefined} */
  #hovered;

  /** @param {(cell: string, isRepeat?: boolean) => unknown} pick hears whether it is the second click of a double click */
  constructor(pick) {
    const element = $("board");
    Object.assign(element, { tabIndex: 0, role: "application" });
    element.addEventListener("click", (event) => this.#board && pick(this.#nearest(event), event.detail > 1));
    // A click leaves the focus alone, so that the arrow keys still step through a game.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("pointermove", (event) => {
      this.#hover(event.pointerType === "mouse" && this.#board ? this.#nearest(event) : undefined);
    });
    element.addEventListener("pointerleave", () => this.#hover(undefined));
    element.addEventListener("keydown", (event) => {
      const [arrow, picks] = [ARROWS[event.key], ["Enter", " "].includes(event.key)];
      if (!this.#cursor || !(arrow || picks)) return;
      event.preventDefault();
      if (picks) pick(cellOf(this.#cursor[0], this.#cursor[1]));
      else this.#moveCursor(this.#cursor[0] + arrow[0], screenRow(screenRow(this.#cursor[1]) + arrow[1]));
    });
  }

  /**
   * @param {Board} board
   * @param {Mark[]} marks drawn over the position
   * @param {{ghost?: Color, numbers?: boolean}} options `ghost` is the stone that a click would place
   */
  show(board, marks, { ghost, numbers = true }) {
    [this.#board, this.#ghost] = [board, ghost];
    const stones = board.stones.map(([cell, color, number]) => ({
      cell,
      style: `${color} stone ${board.line.includes(cell) ? "winning" : ""} ${cell === board.last ? "last" : ""}`,
      text: (numbers && number) || "",
    }));
    const fouls = Object.keys(board.fouls).map((cell) => ({ cell, style: "foul", text: "×" }));
    showBoard(board.width, board.height, [...stones, ...fouls, ...marks]);
    const [x, y] = this.#cursor ?? [board.width >> 1, board.height >> 1];
    this.#moveCursor(x, y);
    this.#drawGhost();
  }

  /** @type {(x: number, y: number) => [number, number]} */
  #clamp(x, y) {
    const { width, height } = /** @type {Board} */ (this.#board);
    return [Math.max(0, Math.min(Math.round(x), width - 1)), Math.max(0, Math.min(Math.round(y), height - 1))];
  }

  /** @param {MouseEvent} event */
  #nearest({ clientX, clientY }) {
    const fromScreen = document.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(fromScreen);
    return cellOf(...this.#clamp(x, screenRow(y)));
  }

  /** @param {string} cell */
  #colorOn(cell) {
    return this.#board?.stones.find((stone) => stone[0] === cell)?.[1];
  }

  /** @type {(x: number, y: number) => void} */
  #moveCursor(x, y) {
    const cell = cellOf(...(this.#cursor = this.#clamp(x, y)));
    $("board").querySelector(".cursor")?.remove();
    drawMark({ cell, style: "cursor" });
    $("board").ariaLabel = `${cell}, ${this.#colorOn(cell) ?? "empty"}. On this board the arrows move and Enter plays.`;
  }

  /** @param {string | undefined} cell */
  #hover(cell) {
    if (cell === this.#hovered) return;
    this.#hovered = cell;
    this.#drawGhost();
  }

  #drawGhost() {
    const cell = this.#hovered;
    $("board").querySelector(".ghost")?.remove();
    if (cell && this.#ghost && !this.#colorOn(cell)) drawMark({ cell, style: `${this.#ghost} ghost` });
  }
}
