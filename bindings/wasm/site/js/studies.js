// The studies in the browser's store. A header is kept apart from its games, so that listing them is quick.
import { transact } from "./store.js";

/** @typedef {{format: string, version: number, name: string, revision: number, saved: number}} Header */

const [FORMAT, VERSION] = ["tengen-study", 1];
const CONFLICT = 409;

/** @type {(store: import("./store.js").Store, id: string) => Promise<Header | undefined>} */
async function headerOf(store, id) {
  const header = await store.get(`study/${id}`);
  if (header && header.version !== VERSION) throw new Error(`this study has version ${header.version}, and this site reads ${VERSION}`);
  return header;
}

/** The latest first. */
export async function list() {
  const headers = await transact((store) => store.list("study"));
  return headers.toSorted(([, one], [, other]) => other.saved - one.saved).map(([id, { name }]) => ({ id, name }));
}

/** @param {string} id */
export const load = (id) =>
  transact(async (store) => {
    const header = await headerOf(store, id);
    if (!header) throw new Error("there is no such study in this browser");
    return { name: header.name, revision: header.revision, games: await store.get(`games/${id}`) };
  });

/**
 * Returns the new revision. A minor change is one of evaluations alone, which are no loss to another page.
 * @type {(id: string, saving: {name: string, revision: number, is_minor: boolean, games: unknown[]}) => Promise<number>}
 */
export const save = (id, { name, revision, is_minor, games }) =>
  transact(async (store) => {
    const old = await headerOf(store, id);
    if ((old?.revision ?? 0) !== revision) throw new Error("this study has been changed or deleted elsewhere", { cause: CONFLICT });
    /** @type {Header} */
    const header = { format: FORMAT, version: VERSION, name, revision: revision + Number(!is_minor || !old), saved: Date.now() };
    store.put(`study/${id}`, header);
    store.put(`games/${id}`, games);
    return header.revision;
  });

/** @param {string} id */
export const remove = (id) =>
  transact(async (store) => {
    for (const folder of ["study", "games"]) store.remove(`${folder}/${id}`);
    return null;
  });
