// The page's workers: one for quick questions, and one for each search that runs at once.
import { browserPort, Channel } from "./channel.js";
import { installed } from "./offline.js";

function spawn() {
  const channel = new Channel(browserPort(new Worker(new URL("./worker.js", import.meta.url), { type: "module" })));
  channel.call("start", []).catch((error) => channel.close(error));
  return channel;
}

/** @type {Channel | undefined} */
let desk;
/** @type {Channel[]} */
const idle = [];

/** @type {(method: string, ...given: unknown[]) => Promise<any>} */
export async function ask(method, ...given) {
  await installed;
  if (!desk || desk.closed) desk = spawn();
  return desk.call(method, given);
}

/**
 * The result of a job, as JSON.
 * @type {(route: string, body: Uint8Array, watch: {onProgress?: (text: string) => void, signal?: AbortSignal}) => Promise<string>}
 */
export async function search(route, body, watch) {
  await installed;
  watch.signal?.throwIfAborted();
  while (idle.at(-1)?.closed) idle.pop();
  const channel = idle.pop() ?? spawn();
  let isReturned = false;
  // A search that is stopped ends in a moment, so the next may queue behind it.
  function giveBack() {
    if (!isReturned) idle.push(channel);
    isReturned = true;
  }
  watch.signal?.addEventListener("abort", giveBack);
  try {
    return await channel.call("search", [route, body], watch);
  } finally {
    watch.signal?.removeEventListener("abort", giveBack);
    giveBack();
  }
}
