// The package's nodes a second beside the command line's, on the same searches: node bench.js PATH/TO/tengen
// For the command line's speed with AVX2 on a processor that has AVX-512, scale by `tengen bench --isa`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createEngine } from "./pkg/node.js";

const NODES = 1_000_000;
const engine = await createEngine();
const sums = { wasm: 0, native: 0, nodes: 0 };
for (const position of JSON.parse(readFileSync(new URL("../positions.json", import.meta.url), "utf8"))) {
  // The first search loads the network, and gives the JIT compiler its time.
  await engine.bestMove({ ...position, nodes: NODES / 10 });
  const own = await engine.bestMove({ ...position, nodes: NODES });
  const native = JSON.parse(execFileSync(process.argv[2], ["best", JSON.stringify(position), "--nodes", String(NODES), "--json"], { encoding: "utf8" }));
  if (own.nodes !== native.nodes) throw new Error(`the searches differ in ${position.moves}`);
  [sums.wasm, sums.native, sums.nodes] = [sums.wasm + own.time_ms, sums.native + native.time_ms, sums.nodes + own.nodes];
}
const rate = (/** @type {number} */ ms) => Math.round((1000 * sums.nodes) / ms);
console.log(`nodes a second: ${rate(sums.wasm)}, and natively ${rate(sums.native)}: ${Math.round((100 * sums.native) / sums.wasm)}%`);
