// Calls to a worker that runs `serve.js`.
import { newStop } from "./stop.js";

/**
 * A worker of Node's or a browser's. It keeps its process alive only while it is held.
 * @typedef {{post: (message: unknown) => void, listen: (hear: (message: any) => void, fail: (error: Error) => void) => void,
 *   hold: (isHeld: boolean) => void, close: () => void}} Port
 * @typedef {{resolve: (value: any) => void, reject: (error: unknown) => void, onProgress?: (text: string) => void, raise: () => unknown}} Call
 */

/** @type {(worker: Worker) => Port} */
export const browserPort = (worker) => ({
  post: (message) => worker.postMessage(message),
  listen(hear, fail) {
    worker.addEventListener("message", ({ data }) => hear(data));
    worker.addEventListener("error", ({ message }) => fail(new Error(message ?? "the engine's worker cannot be loaded")));
  },
  hold() {},
  close: () => worker.terminate(),
});

export class Channel {
  /**
   * The worker answers in order, so all that it says is about the first of these.
   * @type {Call[]}
   */
  #calls = [];
  /** @type {Port} */
  #port;
  /**
   * Why it takes no more calls.
   * @type {Error | undefined}
   */
  closed;

  /** @param {Port} port */
  constructor(port) {
    this.#port = port;
    port.listen((message) => this.#hear(message), (error) => this.close(error));
  }

  /** @type {(method: string, given: unknown[], watch?: {onProgress?: (text: string) => void, signal?: AbortSignal}) => Promise<any>} */
  async call(method, given, { onProgress, signal } = {}) {
    if (this.closed) throw this.closed;
    const { token, raise } = newStop();
    signal?.addEventListener("abort", raise);
    if (signal?.aborted) raise();
    try {
      return await new Promise((resolve, reject) => {
        this.#port.post({ method, given, token });
        this.#calls.push({ resolve, reject, onProgress, raise });
        this.#port.hold(true);
      });
    } finally {
      signal?.removeEventListener("abort", raise);
      raise();
    }
  }

  stop() {
    for (const { raise } of this.#calls) raise();
  }

  close(cause = new Error("the engine is closed")) {
    this.closed ??= cause;
    for (const { reject } of this.#calls.splice(0)) reject(cause);
    this.#port.close();
  }

  /** @param {{progress?: string, result?: unknown, error?: string, isFatal?: boolean}} message */
  #hear({ progress, result, error, isFatal }) {
    if (isFatal) this.close(new Error(`the engine has failed, perhaps for lack of memory: ${error}`));
    const [call] = this.#calls;
    if (!call) return;
    if (progress !== undefined) {
      try {
        call.onProgress?.(progress);
      } catch (thrown) {
        call.onProgress = undefined;
        call.reject(thrown);
      }
      return;
    }
    this.#calls.shift();
    this.#port.hold(this.#calls.length > 0);
    if (error === undefined) call.resolve(result);
    else call.reject(new Error(error));
  }
}
