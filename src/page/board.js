// What every report shares. A page's own script follows this in the same module.
export const $ = (id) => document.getElementById(id);
export const data = JSON.parse($("data").textContent);

// Strings among the children become text nodes, never markup.
export function add(parent, tag, attributes, ...children) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return parent.appendChild(element);
}

// Scaled down from a normal size, as browsers refuse tiny fonts.
function label(x, y, text, style = "") {
  add($("board"), "text", { transform: `translate(${x} ${y}) scale(0.04)`, class: style }, text);
}

// A stone has a cell such as "h8", the classes that style it, and any text to write on it.
export function showBoard(width, height, stones) {
  const board = $("board");
  board.replaceChildren();
  board.setAttribute("viewBox", `-1.3 -1.3 ${width + 1} ${height + 1}`);
  for (let x = 0; x < width; x++) {
    add(board, "line", { x1: x, x2: x, y1: 0, y2: height - 1 });
    label(x, -0.85, String.fromCharCode(97 + x));
  }
  for (let y = 0; y < height; y++) {
    add(board, "line", { x1: 0, x2: width - 1, y1: y, y2: y });
    label(-0.85, y, y + 1);
  }
  for (const { cell, style, text = "" } of stones) {
    const [x, y] = [cell.charCodeAt(0) - 97, cell.slice(1) - 1];
    add(board, "circle", { cx: x, cy: y, r: 0.46, class: style });
    label(x, y, text, style);
  }
}

// Wires up the buttons, the slider and the keys. Returns a function that goes to a ply of the game.
export function stepThrough(showPly) {
  const goTo = (ply) => {
    $("ply").value = Math.max(0, Math.min(ply, $("ply").max));
    showPly($("ply").valueAsNumber);
  };
  const step = (by) => goTo($("ply").valueAsNumber + by);
  const steps = { first: -Infinity, back: -1, next: 1, last: Infinity };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  for (const [id, by] of Object.entries(steps)) $(id).addEventListener("click", () => step(by));
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.target.type === "search") return;
    event.preventDefault();
    step(steps[keys[event.key]]);
  });
  $("ply").addEventListener("input", () => step(0));
  return goTo;
}
