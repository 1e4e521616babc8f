// One game of a study: its tree, and the changes that can be made to it and undone.

/** @import { Color } from "../../page/board.js" */
/** @import { Sheet } from "./app.js" */
/**
 * What a node holds. A move has a `color`, and without a `cell` it is a pass. The last four keys are the page's own:
 * Black's win rate, the review's grade and words, and the proof of a win for the side to move.
 * @typedef {{color?: Color, cell?: string, set_up?: [string, Color | null][], to_move?: Color, comment?: string,
 *   labels?: [string, string][], marks?: [string, string][], rate?: number, mistake?: string, verdict?: string, proof?: string}} Notes
 * @typedef {{rule: string, size: string | number, players?: string[], result?: string | null, event?: string, date?: string,
 *   opening?: {rule: string}}} Info
 * @typedef {Info & {nodes: (Notes & {parent: number})[]}} GameJson
 */

export class TreeNode {
  /** @type {TreeNode[]} */
  children = [];
  /**
   * The child that was visited last, which Next goes back to.
   * @type {TreeNode | undefined}
   */
  visited;

  /**
   * @param {TreeNode | undefined} parent
   * @param {Notes} notes
   */
  constructor(parent, notes) {
    this.parent = parent;
    this.notes = notes;
  }

  /** From the root to this node. */
  path() {
    /** @type {TreeNode[]} */
    const path = [];
    for (let /** @type {TreeNode | undefined} */ node = this; node; node = node.parent) path.push(node);
    return path.toReversed();
  }

  /** The path, and on from here the way that was last taken. */
  line() {
    const line = this.path();
    for (let node = line[line.length - 1]; node.children.length; line.push(node)) {
      node = node.visited && node.children.includes(node.visited) ? node.visited : node.children[0];
    }
    return line;
  }

  /** This node and all below it, each after its parent. */
  subtree() {
    /** @type {TreeNode[]} */
    const nodes = [this];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  isOnMainLine() {
    return this.path().every((node) => !node.parent || node.parent.children[0] === node);
  }
}

/** @type {(sheet: Sheet) => GameJson} */
export function gameOfSheet({ rule, size, stones, white_begins, moves }) {
  /** @type {(ply: number) => Color} */
  const colorOf = (ply) => ((ply + Number(white_begins)) % 2 ? "white" : "black");
  const played = moves.map((cell, ply) => ({ parent: ply, color: colorOf(ply), cell: cell ?? undefined }));
  return { rule, size, nodes: [{ parent: 0, ...(stones.length || white_begins ? { set_up: stones, to_move: colorOf(0) } : {}) }, ...played] };
}

export class Game {
  /** @type {{steps: (() => void)[], node: TreeNode}[]} */
  #history = [];

  /** @param {GameJson} json */
  constructor({ nodes, ...info }) {
    /** @type {Info} */
    this.info = info;
    /** @type {TreeNode[]} */
    const made = [];
    for (const { parent, ...notes } of nodes) {
      const node = new TreeNode(made[parent], notes);
      made[parent]?.children.push(node);
      made.push(node);
    }
    this.root = made[0] ?? new TreeNode(undefined, {});
  }

  /** @returns {GameJson} */
  toJSON() {
    const nodes = this.root.subtree();
    const indices = new Map(nodes.map((node, index) => [node, index]));
    return { ...this.info, nodes: nodes.map((node) => ({ ...node.notes, parent: indices.get(node.parent ?? node) ?? 0 })) };
  }

  /**
   * Only what the position after these nodes depends on.
   * @type {(path: Notes[]) => GameJson}
   */
  lineOf(path) {
    const nodes = path.map(({ color, cell, set_up, to_move }, index) => ({ parent: Math.max(index - 1, 0), color, cell, set_up, to_move }));
    return { rule: this.info.rule, size: this.info.size, nodes };
  }

  /**
   * Starts one step of the history. An undo takes back all that is changed from here on, and returns to this node.
   * @param {TreeNode} node
   */
  begin(node) {
    if (!this.#history.at(-1)?.steps.length) this.#history.pop();
    this.#history.push({ steps: [], node });
  }

  canUndo() {
    return this.#history.some(({ steps }) => steps.length);
  }

  undo() {
    if (!this.#history.at(-1)?.steps.length) this.#history.pop();
    const last = this.#history.pop();
    last?.steps.toReversed().forEach((step) => step());
    return last?.node;
  }

  /**
   * Every change goes through here.
   * @template {object} T
   * @param {T} target
   * @param {Partial<T>} fields
   */
  set(target, fields) {
    const before = Object.fromEntries(Object.keys(fields).map((key) => [key, target[/** @type {keyof T} */ (key)]]));
    this.#history.at(-1)?.steps.push(() => Object.assign(target, before));
    Object.assign(target, fields);
  }

  /**
   * The child that plays a move, which is added if there is none.
   * @type {(node: TreeNode, color: Color, cell: string) => TreeNode}
   */
  play(node, color, cell) {
    return node.children.find(({ notes }) => notes.color === color && notes.cell === cell && !notes.set_up?.length) ?? this.branch(node, { color, cell });
  }

  /**
   * Adds a child. After the last move of a game that somebody played, it is a variation: an empty node ends the game itself.
   * @type {(node: TreeNode, notes: Notes) => TreeNode}
   */
  branch(node, notes) {
    const isPlayed = this.info.result || this.info.players?.some(Boolean);
    const end = isPlayed && !node.children.length && node.isOnMainLine() ? [new TreeNode(node, {})] : [];
    const child = new TreeNode(node, notes);
    this.set(node, { children: [...node.children, ...end, child] });
    return child;
  }

  /** @param {TreeNode} node */
  promote(node) {
    for (const first of node.path()) {
      if (first.parent) this.set(first.parent, { children: [first, ...first.parent.children.filter((other) => other !== first)] });
    }
  }

  /** @param {TreeNode} node */
  remove(node) {
    if (node.parent) this.set(node.parent, { children: node.parent.children.filter((other) => other !== node) });
  }

  /**
   * What the engine said holds only for the rule and the board that it was asked about.
   * @param {Partial<Info>} terms
   */
  changeTerms(terms) {
    this.set(this.info, terms);
    for (const { notes } of this.root.subtree()) this.set(notes, { rate: undefined, mistake: undefined, verdict: undefined, proof: undefined });
  }
}
