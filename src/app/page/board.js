// The board of the reports and of the server's pages, and a way to step through a game.
import { $, add, field } from "./dom.js";

/** @typedef {"black" | "white"} Color */
/**
 * A stone or a sign on a cell such as "h8", with the classes that style it and any text to write on it.
 * @typedef {{cell: string, style: string, text?: string | number}} Mark
 */

// Room for the coordinates, in cells.
const MARGIN = 1.15;
const SHINES = { black: ["#6a6a70", "#232326", "#09090a"], white: ["#ffffff", "#f1efe9", "#c9c6bd"] };

/** How the board is drawn. Upright, row 1 is at the bottom, as renju players have it. */
export const view = { isUpright: false, height: 0 };

/**
 * The line on the screen of a row, or the other way round.
 * @param {number} y
 */
export const screenRow = (y) => (view.isUpright ? view.height - 1 - y : y);

/** @type {(color: Color) => Color} */
export const other = (color) => (color === "black" ? "white" : "black");

/** @type {(cell: string) => [number, number]} */
export const pointOf = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

/** @type {(x: number, y: number) => string} */
export const cellOf = (x, y) => String.fromCharCode(97 + x) + (y + 1);

/**
 * Expected moves of both sides, as faint stones.
 * @type {(cells: string[], first: Color, number: number) => Mark[]}
 */
export const lineMarks = (cells, first, number) =>
  cells.map((cell, index) => ({ cell, style: `${index % 2 ? other(first) : first} line`, text: number + index }));

/**
 * Scaled down from a normal size, as browsers refuse tiny fonts.
 * @type {(parent: Element, x: number, y: number, text: string | number) => Element}
 */
const label = (parent, x, y, text) => add(parent, "text", { transform: `translate(${x} ${y}) scale(0.04)` }, text);

/** @type {(width: number, height: number) => number[][]} */
function starPoints(width, height) {
  const side = Math.min(width, height);
  const inset = side >= 13 ? 3 : 2;
  const corners = [inset, width - 1 - inset].flatMap((x) => [inset, height - 1 - inset].map((y) => [x, y]));
  return [...(side >= 9 ? corners : []), ...(width % 2 && height % 2 ? [[width >> 1, height >> 1]] : [])];
}

/** @type {(width: number, height: number) => void} */
function drawGrid(width, height) {
  const [grid, right, bottom] = [add($("board"), "g", { class: "grid" }), width - 1, height - 1];
  for (let x = 0; x < width; x++) {
    add(grid, "line", { x1: x, x2: x, y1: 0, y2: bottom });
    for (const y of [-0.78, bottom + 0.78]) label(grid, x, y, cellOf(x, 0)[0]);
  }
  for (let y = 0; y < height; y++) {
    add(grid, "line", { x1: 0, x2: right, y1: y, y2: y });
    for (const x of [-0.78, right + 0.78]) label(grid, x, y, screenRow(y) + 1);
  }
  add(grid, "rect", { width: right, height: bottom });
  for (const [cx, cy] of starPoints(width, height)) add(grid, "circle", { cx, cy, r: 0.11 });
}

/** @param {Mark} mark */
export function drawMark({ cell, style, text = "" }) {
  const [x, y] = pointOf(cell);
  const place = `translate(${x},${screenRow(y)})`;
  const group = add($("board"), "g", { class: `mark ${style}`, "data-cell": cell, transform: place });
  add(group, "circle", { class: "shadow", cx: 0.04, cy: 0.06, r: 0.47 });
  add(group, "circle", { class: "face", r: 0.46 });
  label(group, 0, 0, text);
  return group;
}

/** @type {(width: number, height: number, marks: Mark[]) => void} */
export function showBoard(width, height, marks) {
  const board = $("board");
  board.replaceChildren();
  view.height = height;
  board.setAttribute("viewBox", [-MARGIN, -MARGIN, width - 1 + 2 * MARGIN, height - 1 + 2 * MARGIN].join(" "));
  board.style.setProperty("--aspect", String((width - 1 + 2 * MARGIN) / (height - 1 + 2 * MARGIN)));
  for (const [color, shades] of Object.entries(SHINES)) {
    const shine = add(board, "radialGradient", { id: `${color}-shine`, cx: 0.36, cy: 0.3, r: 0.75 });
    shades.forEach((shade, index) => add(shine, "stop", { offset: index / 2, "stop-color": shade }));
  }
  drawGrid(width, height);
  marks.forEach(drawMark);
}

/**
 * Wires up the buttons, the slider and the keys. Returns a function that goes to a ply of the game.
 * @param {(ply: number) => void} showPly
 */
export function stepThrough(showPly) {
  const slider = field("ply");
  /** @param {number} ply */
  const goTo = (ply) => {
    slider.valueAsNumber = Math.max(0, Math.min(ply, Number(slider.max)));
    showPly(slider.valueAsNumber);
  };
  const steps = { first: -Infinity, back: -1, next: 1, last: Infinity };
  for (const [id, by] of Object.entries(steps)) $(id).addEventListener("click", () => goTo(slider.valueAsNumber + by));
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches("textarea, select, input:read-write");
    if (!keys[event.key] || event.altKey || event.defaultPrevented || isTyping) return;
    event.preventDefault();
    $(keys[event.key]).click();
  });
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  return goTo;
}
