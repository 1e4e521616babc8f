// Follows a search as it deepens, stops it, and then proves a win.
import { createEngine } from "tengen";

const engine = await createEngine();

const report = await engine.bestMove(
  { rule: "renju", moves: "h8i9j8", time_ms: Infinity },
  { onProgress: ({ depth, move, score }) => console.log(`depth ${depth}: ${move}, ${score}`), signal: AbortSignal.timeout(500) },
);
console.log(`${report.move} wins ${Math.round(100 * report.win_rate)}%, after ${report.nodes} nodes`);

const { result, line } = await engine.solve({ moves: "h8 a1 i8 a15 j9 o1 j10 o15", nodes: 1_000_000 });
console.log(result, line.join(" "));
