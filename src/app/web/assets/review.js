// The graph of the line that is shown, and the review that fills it in. Both keep what they know in the nodes.
import { showGraph } from "../../page/graph.js";
import * as backend from "./backend.js";

/** @import { Game, TreeNode } from "./game.js" */

/**
 * The nodes that the graph has a point for: where the line through this node starts, and then each move.
 * A line starts again where stones are set up, and ends before the next such place.
 * @param {TreeNode} node
 */
export function courseOf(node) {
  /** @param {TreeNode} other */
  const setsUp = (other) => Boolean(other.notes.set_up?.length);
  const [line, depth] = [node.line(), node.path().length];
  const start = Math.max(0, line.slice(0, depth).findLastIndex(setsUp));
  const end = line.findIndex((other, index) => index >= depth && setsUp(other));
  return line.slice(start, end < 0 ? undefined : end).filter((other, index) => !index || other.notes.color);
}

/** @param {TreeNode} node */
export function showCourse(node) {
  const [course, path] = [courseOf(node), new Set(node.path())];
  const moves = course.slice(1).map(({ notes }, index) => ({ number: index + 1, mistake: notes.mistake }));
  showGraph({ black_rates: course.map(({ notes }) => notes.rate), moves }, course.findLastIndex((other) => path.has(other)));
}

/** @type {(game: Game, node: TreeNode, progress: (done: number) => void, signal: AbortSignal) => Promise<void>} */
export async function reviewLine(game, node, progress, signal) {
  const course = courseOf(node);
  const path = course[course.length - 1].path();
  const { sheet, nodes } = await backend.place(game.lineOf(path.map(({ notes }) => notes)));
  const { black_rates, moves, comments } = await backend.review(sheet, game.info.opening, progress, signal);
  course[0].notes.rate = black_rates[0];
  moves.forEach(({ mistake }, ply) => {
    const notes = path[nodes[ply] ?? -1]?.notes;
    if (notes) Object.assign(notes, { rate: black_rates[ply + 1], mistake: mistake ?? undefined, verdict: comments[ply] });
  });
}
