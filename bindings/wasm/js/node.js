// The package in Node.
import { Worker } from "node:worker_threads";
import { creator } from "./engine.js";

export const createEngine = creator(() => {
  // Some of the process's own flags, such as --input-type, would keep a worker from starting.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  return {
    post: (message) => worker.postMessage(message),
    listen: (hear, fail) => worker.on("message", hear).on("error", fail),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    close: () => worker.terminate(),
  };
});
