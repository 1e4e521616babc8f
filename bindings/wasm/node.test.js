// The package that `build` leaves, in Node. TENGEN names another command line than the usual one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { createEngine } from "./pkg/node.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const program = process.env.TENGEN ?? here("../../target/debug/tengen");
const QUIET = { moves: "h8 i9 j8 g9" };
const engine = await createEngine();

test("it answers as the command line does, under every rule", async () => {
  for (const position of JSON.parse(readFileSync(here("../positions.json")))) {
    const wanted = JSON.parse(execFileSync(program, ["best", JSON.stringify(position), "--nodes", "20000", "--json"]));
    assert.deepEqual({ ...(await engine.bestMove({ ...position, nodes: 20_000 })), time_ms: 0 }, { ...wanted, time_ms: 0 });
  }
});

test("a signal, `stop` and a throwing listener each end an endless search", async () => {
  const [endless, control] = [{ ...QUIET, time_ms: Infinity }, new AbortController()];
  const at = (act) => ({ depth }) => depth >= 5 && act();
  assert.ok((await engine.bestMove(endless, { onProgress: at(() => control.abort()), signal: control.signal })).depth >= 5);
  const [first, queued] = await Promise.all([engine.bestMove(endless, { onProgress: at(engine.stop) }), engine.bestMove(endless)]);
  assert.ok(first.depth >= 5 && queued.move);
  await assert.rejects(engine.bestMove(endless, { onProgress: () => JSON.parse("{") }), SyntaxError);
  assert.equal((await engine.bestMove({ ...QUIET, depth: 3, lines: 2 })).lines.length, 2);
});

test("the solver, the network and the referee", async () => {
  const won = { moves: "h8 a1 i8 a15 j9 o1 j10 o15", nodes: 1e6 };
  assert.equal((await engine.solve({ ...won, kind: "vcf" })).result, "none");
  const { proof, line } = await engine.solve(won);
  await engine.checkProof(proof);
  await assert.rejects(engine.checkProof(proof.replace(`"${line[0]}"`, '"c2"')));
  assert.equal((await engine.evaluate(QUIET)).policy.length, 221);
  const { fouls, legal_moves, outcome } = await engine.referee({ rule: "renju", moves: "f10 a1 g10 c1 h8 e1 h9 g1" });
  assert.deepEqual([fouls, legal_moves.length, outcome], [{ h10: "double three" }, 216, null]);
});

test("a win may have quiet moves, unless it is by fours", async () => {
  const oneTwo = { moves: "h8 a1 i8 a15", nodes: 2e6 };
  assert.equal((await engine.solve(oneTwo)).result, "none");
  assert.equal((await engine.solve({ ...oneTwo, quiet_moves: 1 })).result, "win");
  await assert.rejects(engine.solve({ ...oneTwo, kind: "vcf", quiet_moves: 1 }), /has no quiet_moves/);
});

test("other weights play every rule", async () => {
  const [own, search] = [await createEngine({ weights: readFileSync(here("../../weights/caro.weights")) }), { ...QUIET, nodes: 2000 }];
  const scores = async (rule) => Promise.all([own, engine].map(async (each) => (await each.bestMove({ ...search, rule })).score));
  assert.equal(...(await scores("caro")));
  assert.notEqual(...(await scores("renju")));
  own.close();
  await assert.rejects(own.bestMove(search), /closed/);
});

test("bad input names its cause, and the engine goes on", async () => {
  const causes = [
    [{ moves: "h8h8" }, /move 2: h8 is occupied/],
    [{ rule: "chess" }, /chess/],
    [{ nodes: -1 }, /nodes: -1 is not a whole number from 1/],
    [{ time_ms: NaN }, /time_ms/],
    [{ timeMs: 5 }, /"timeMs" is no key/],
    [{ moves: "a1b1a2b2a3b3a4b4a5" }, /the game is over/],
    ["h8", /expected an object/],
  ];
  for (const [search, cause] of causes) await assert.rejects(engine.bestMove(search), cause);
  await assert.rejects(createEngine({ level: 11 }), /level: 11/);
  await assert.rejects(createEngine({ weights: new Uint8Array(9) }), /weight file/);
  assert.ok((await engine.bestMove({ nodes: 100 })).move);
});

test("the packed package runs the example in an empty folder", () => {
  const cwd = mkdtempSync(join(tmpdir(), "tengen-npm-"));
  const run = (command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", here("pkg"))}`);
  cpSync(here("example.js"), join(cwd, "example.js"));
  assert.match(run(process.execPath, "example.js"), /^win \w/m);
  rmSync(cwd, { recursive: true });
});
