// What the site keeps in the browser, in one store of IndexedDB. `docs/wasm.md` lists its keys.

const VERSION = 1;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** A connection that fails or is lost is made again for the next transaction. */
async function open() {
  const request = indexedDB.open("tengen", VERSION);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore("kept"));
  const opened = await resultOf(request).catch((error) => {
    database = undefined;
    throw new Error(error.name === "VersionError" ? "a later release has stored its games here" : "this browser lets the site store nothing");
  });
  for (const kind of ["close", "versionchange"]) {
    opened.addEventListener(kind, () => {
      opened.close();
      database = undefined;
    });
  }
  return opened;
}

/**
 * @typedef {object} Store
 * @property {(key: string) => Promise<any>} get
 * @property {(folder: string) => Promise<[string, any][]>} list each id under `folder/`, with its value
 * @property {(key: string, value: unknown) => unknown} put
 * @property {(key: string) => unknown} remove
 */

/**
 * Resolves once the work's changes are on disk. No other tab comes in between. The work may wait only for the store.
 * @type {<T>(work: (store: Store) => Promise<T>) => Promise<T>}
 */
export async function transact(work) {
  const transaction = (await (database ??= open())).transaction("kept", "readwrite", { durability: "strict" });
  const kept = transaction.objectStore("kept");
  const ended = new Promise((resolve, reject) => {
    transaction.addEventListener("complete", resolve);
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
  /** @type {Store} */
  const store = {
    get: (key) => resultOf(kept.get(key)),
    async list(folder) {
      const range = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
      const [keys, values] = await Promise.all([resultOf(kept.getAllKeys(range)), resultOf(kept.getAll(range))]);
      return keys.map((key, index) => [String(key).slice(folder.length + 1), values[index]]);
    },
    put: (key, value) => kept.put(value, key),
    remove: (key) => kept.delete(key),
  };
  return (await Promise.all([work(store), ended]))[0];
}
