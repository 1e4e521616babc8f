/** A cell such as "h8", or [x, y] counted from 0. */
export type Move = string | [number, number];
export type Color = "black" | "white";
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro6";

/** The keys that the command line's JSON has. */
export interface Position {
  /** Freestyle by default. */
  rule?: Rule;
  /** 15 by default. A board that is not square is text such as "20x15". */
  size?: number | string;
  /** Such as "h8i9j8". They follow the stones that are set up. */
  moves?: string | Move[];
  black?: Move[];
  white?: Move[];
  to_move?: Color;
}

export interface Settings {
  /** From 1, the classic player, to 10, full strength. */
  level?: number;
  /** Fixes the random choices, of the opening and of the lower levels. */
  seed?: number;
  /** The transposition table, up to 1024. By default it grows with the searches, up to 256. */
  hash_mb?: number;
}

/** The first limit that is reached ends a search. With none it takes a second. */
export interface Limits {
  /** Infinity goes on until it is stopped. */
  time_ms?: number;
  /** With nodes or a depth the answer repeats, given a seed, or level 10 and three stones. */
  nodes?: number;
}

export interface Search extends Position, Limits, Settings {
  depth?: number;
  /** How many of the best moves to report. */
  lines?: number;
  /** Lists moves that are equal under a symmetry once. */
  distinct?: boolean;
  /** If false, the opening is not left to chance. */
  random?: boolean;
  allow?: Move[];
  avoid?: Move[];
}

export interface Line {
  move: string;
  point: [number, number];
  /** For the side to move. 0 is even. */
  score: number;
  /** The plies to a forced five, negative if the opponent makes it. */
  mate: number | null;
  win_rate: number;
  pv: string[];
  equivalent?: string[];
}

/** What `tengen best --json` prints. */
export interface Report extends Line {
  depth: number;
  nodes: number;
  time_ms: number;
  lines: Line[];
}

export interface Solution {
  result: "win" | "none" | "unknown";
  line: string[];
  nodes: number;
  time_ms: number;
  /** What `tengen solve --proof` writes. It has been checked. */
  proof: string | null;
}

export interface Evaluation {
  score: number;
  win_rate: number;
  /** Every legal move, the likeliest first. */
  policy: { move: string; probability: number }[];
}

export interface Ruling {
  black: string[];
  white: string[];
  to_move: Color;
  outcome: Color | "draw" | null;
  winning_line: string[];
  legal_moves: string[];
  /** The cells that are forbidden to Black. */
  fouls: Record<string, "overline" | "double four" | "double three">;
}

export interface Watch<Progress> {
  /** Called after each iteration. If it throws, the search stops and rejects with that. */
  onProgress?: (progress: Progress) => void;
  /** Stops the search, which then resolves with what it has found. */
  signal?: AbortSignal;
}

/** It works in a worker, on one request after another. Bad input rejects with an Error that names the cause. */
export interface Engine {
  bestMove(search: Search, watch?: Watch<Report>): Promise<Report>;
  /**
   * Looks for a forced win of the side to move, by threats unless the kind says by fours. A win by threats may also
   * have up to `quiet_moves` in any line, as with `tengen solve --kind quiet`.
   */
  solve(problem: Position & Limits & { kind?: "vct" | "vcf"; quiet_moves?: number }, watch?: { signal?: AbortSignal }): Promise<Solution>;
  /** The network's value and policy, with no search. */
  evaluate(position: Position): Promise<Evaluation>;
  /** What the rules say. It loads no network. */
  referee(position: Position): Promise<Ruling>;
  /** Rejects unless the proof is sound. */
  checkProof(proof: string): Promise<void>;
  /** Stops every search that has been asked for. */
  stop(): void;
  /** Forgets what earlier searches learned. */
  clear(): Promise<void>;
  /** Ends the worker. An idle engine does not keep Node running, but a page holds its memory until then. */
  close(): void;
}

export function createEngine(options?: Settings & {
  /** The bytes of a weight file, for every rule. By default each rule's own is loaded when it is first needed. */
  weights?: Uint8Array;
}): Promise<Engine>;
