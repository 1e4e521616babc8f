// What the package's worker does, in Node and in a browser alike.
import init, { checkProof, Engine, referee, ruleOf } from "./core.js";
import { CORE, NETWORKS } from "./files.js";
import { checkSignal } from "./stop.js";

/** @type {(read: (address: URL) => Promise<Uint8Array>) => Parameters<typeof import("./serve.js").serve>[1]} */
export function methods(read) {
  /**
   * Only the latest is kept, which holds the memory down. One with the caller's weights has no rule.
   * @type {{engine: Engine, rule?: string} | undefined}
   */
  let kept;
  /** @param {string} request */
  async function engineFor(request) {
    const rule = ruleOf(request);
    if (!kept || (kept.rule ?? rule) !== rule) {
      const engine = new Engine(await read(NETWORKS[rule]));
      kept?.engine.free();
      kept = { engine, rule };
    }
    return kept.engine;
  }
  return {
    async start(_, settings, weights) {
      checkSignal();
      await init({ module_or_path: await read(CORE) });
      ruleOf(settings);
      kept = weights && { engine: new Engine(weights) };
    },
    bestMove: async (progress, request) => (await engineFor(request)).bestMove(request, progress),
    solve: async (_, request) => (await engineFor(request)).solve(request),
    evaluate: async (_, request) => (await engineFor(request)).evaluate(request),
    referee: (_, request) => referee(request),
    checkProof: (_, proof) => checkProof(proof),
    clear: () => kept?.engine.clear(),
  };
}
