// Starts the WebAssembly module, once in a page or a worker.
import init from "./core.js";
import { CORE, download } from "./files.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** After a failure it tries again. */
export async function load() {
  loading ??= download(CORE).then((bytes) => init({ module_or_path: bytes }));
  await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
}
