// The tree of moves, written out as in a book: each line runs on, and its variations are set in below the fork.
import { $, add } from "../../page/dom.js";

/** @import { TreeNode } from "./game.js" */

// In a larger tree, only the variations on the way to the current move are written out.
const SMALL_TREE = 600;
/** @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {WeakMap<Element, TreeNode>} */
const nodeOf = new WeakMap();

/** @type {(node: TreeNode, number: number) => string} */
function nameOf({ notes, parent, children }, number) {
  if (notes.color) return `${number}.${notes.cell ?? "pass"}${SIGNS[notes.mistake ?? ""] ?? ""}`;
  if (!parent) return "Start";
  return notes.set_up?.length || notes.to_move ? "set-up" : children.length || notes.comment ? "note" : "end";
}

/** @type {(root: TreeNode, current: TreeNode) => void} */
export function showMoves(root, current) {
  const [onPath, count] = [new Set(current.path()), root.subtree().length];

  /** @type {(box: Element, node: TreeNode, before: number) => number} */
  function addMove(box, node, before) {
    const { notes } = node;
    const number = (notes.set_up?.length ? 0 : before) + Number(Boolean(notes.color));
    const style = [notes.color, notes.mistake, notes.comment && "commented"].filter(Boolean).join(" ");
    const button = add(box, "button", { class: style, tabindex: -1 }, nameOf(node, number));
    if (node === current) button.setAttribute("aria-current", "step");
    nodeOf.set(button, node);
    return number;
  }

  /** @type {(box: Element, first: TreeNode, before: number) => void} */
  function addLine(box, first, before) {
    let [node, number] = [first, addMove(box, first, before)];
    if (count > SMALL_TREE && !onPath.has(first)) return void (first.children.length && box.append("…"));
    for (; node.children.length; node = node.children[0]) {
      const fork = number;
      number = addMove(box, node.children[0], fork);
      for (const other of node.children.slice(1)) addLine(add(box, "div", { class: "variation" }), other, fork);
    }
  }

  const box = $("tree");
  box.replaceChildren();
  addLine(box, root, 0);
  box.dataset.nodes = String(count);
  // Only the box scrolls, so that the board stays in view on a phone.
  const top = /** @type {HTMLElement} */ (box.querySelector("[aria-current]")).offsetTop;
  if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 30) box.scrollTop = top - box.clientHeight / 2;
}

/** @param {(node: TreeNode) => unknown} go */
export function pickInMoves(go) {
  $("tree").addEventListener("click", (event) => {
    const node = nodeOf.get(/** @type {Element} */ (event.target));
    if (node) go(node);
  });
}
