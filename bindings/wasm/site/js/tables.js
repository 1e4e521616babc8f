// The tables in the browser's store. Each is its log, as the server would write it.
import { Lobby, newTable, Sitting } from "./core.js";
import { load } from "./load.js";
import { installed } from "./offline.js";
import { transact } from "./store.js";

const ready = () => installed.then(load);

/** @param {string} id */
export async function read(id) {
  await ready();
  /** @type {string | undefined} */
  const log = await transact((store) => store.get(`table/${id}`));
  if (!log) throw new Error("there is no such table in this browser");
  return log;
}

/**
 * Adds a line if the log is still the one that the caller has, and tells whether it was.
 * @type {(id: string, log: string, line: string) => Promise<boolean>}
 */
export const append = (id, log, line) =>
  transact(async (store) => {
    const isSame = ((await store.get(`table/${id}`)) ?? "") === log;
    if (isSame) store.put(`table/${id}`, log + line);
    return isSame;
  });

/**
 * Returns the new table's id.
 * @param {string} asked
 */
export async function open(asked) {
  await ready();
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  await append(id, "", newTable(asked, Date.now()));
  return id;
}

/**
 * The lobby asks every two seconds, and playing all the logs back is slow.
 * @type {{logs: string, answer: string} | undefined}
 */
let latest;

/** @param {string} key */
export async function lobby(key) {
  await ready();
  return transact(async (store) => {
    const tables = await store.list("table");
    const logs = String([key, tables.map(([id, log]) => [id, log.length])]);
    if (latest?.logs === logs) return latest.answer;
    const rows = new Lobby();
    for (const [id, log] of tables) {
      try {
        if (!rows.add(id, log, Date.now())) store.remove(`table/${id}`);
      } catch (error) {
        console.warn(`table ${id} is left as it is: ${error}`);
      }
    }
    return (latest = { logs, answer: rows.finish(key) }).answer;
  });
}

/** @type {<T>(id: string, look: (sitting: Sitting) => T) => Promise<T>} */
const lookAt = async (id, look) => read(id).then((log) => look(new Sitting(log)));

/** @type {(id: string, number: string, key: string) => Promise<string>} */
export const game = (id, number, key) => lookAt(id, (sitting) => sitting.game(number, key));

/** @type {(id: string, number: string, name: string) => Promise<Uint8Array<ArrayBuffer>>} */
export const file = (id, number, name) => lookAt(id, (sitting) => sitting.file(number, name));
