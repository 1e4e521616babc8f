// The engine that callers get. `index.d.ts` describes it.
import { Channel } from "./channel.js";

/**
 * JSON would turn Infinity and NaN into null, which stands for a missing key.
 * @type {(key: string, value: unknown) => unknown}
 */
const finite = (key, value) => (key === "time_ms" && value === Infinity ? Number.MAX_SAFE_INTEGER : typeof value === "number" && !Number.isFinite(value) ? String(value) : value);

/** @type {(openPort: () => import("./channel.js").Port) => typeof import("./index.js").createEngine} */
export const creator = (openPort) => async ({ weights, ...settings } = {}) => {
  if (weights !== undefined && !(weights instanceof Uint8Array)) throw new TypeError("weights must be a Uint8Array");
  const channel = new Channel(openPort());
  try {
    await channel.call("start", [JSON.stringify(settings, finite), weights]);
  } catch (error) {
    channel.close();
    throw error;
  }
  /** @type {(method: string, request: object, watch?: import("./index.js").Watch<any>) => Promise<any>} */
  async function ask(method, request, { onProgress, signal } = {}) {
    if (typeof request !== "object" || !request || Array.isArray(request)) throw new TypeError("expected an object that describes a position");
    const watch = { signal, onProgress: onProgress && ((/** @type {string} */ text) => onProgress(JSON.parse(text))) };
    return JSON.parse(await channel.call(method, [JSON.stringify({ ...settings, ...request }, finite)], watch));
  }
  return {
    bestMove: (search, watch) => ask("bestMove", search, watch),
    solve: (problem, watch) => ask("solve", problem, watch),
    evaluate: (position) => ask("evaluate", position),
    referee: (position) => ask("referee", position),
    checkProof: (proof) => channel.call("checkProof", [String(proof)]),
    stop: () => channel.stop(),
    clear: () => channel.call("clear", []),
    close: () => channel.close(),
  };
};
