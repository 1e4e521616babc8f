// The worker's side of a `Channel`.
import { watch } from "./stop.js";

/**
 * Answers calls one after another. Each method's first argument sends a report of progress.
 * @param {{postMessage: (message: unknown) => void, addEventListener: (kind: "message", hear: (event: any) => void) => void}} port
 * @param {Record<string, (progress: (text: string) => void, ...given: any[]) => unknown>} methods
 */
export function serve(port, methods) {
  let last = Promise.resolve();
  /** @param {{method: string, given: unknown[], token: import("./stop.js").Token}} call */
  async function answer({ method, given, token }) {
    try {
      watch(token);
      port.postMessage({ result: await methods[method]((progress) => port.postMessage({ progress }), ...given) });
    } catch (error) {
      // After a trap, such as a lack of memory, nothing in the module can be trusted.
      port.postMessage({ error: error instanceof Error ? error.message : String(error), isFatal: error instanceof WebAssembly.RuntimeError });
    }
  }
  port.addEventListener("message", ({ data }) => (last = last.then(() => answer(data))));
}
