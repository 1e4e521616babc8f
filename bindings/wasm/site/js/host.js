// The static site's side of the pages' `host.js`: the server's routes, answered inside the browser.
import { NETWORKS } from "./files.js";
import { installed } from "./offline.js";
import * as studies from "./studies.js";
import * as tables from "./tables.js";
import { ask, search } from "./workers.js";

export { Link } from "./link.js";

export const IS_SHARED = false;

/** @type {(path: string, body: string | Blob, signal?: AbortSignal) => Promise<Response>} */
export async function request(path, body, signal) {
  const [place, query] = path.split("?");
  try {
    const response = await answer(place.split("/"), new URLSearchParams(query), new Response(body), signal);
    signal?.throwIfAborted();
    return response;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  }
}

/** @type {(path: string[], query: URLSearchParams, sent: Response, signal?: AbortSignal) => Promise<Response>} */
async function answer([route, id, ...rest], query, sent, signal) {
  const bytes = async () => new Uint8Array(await sent.arrayBuffer());
  switch (route) {
    case "lobby":
      return new Response(await tables.lobby((await sent.json()).key));
    case "tables":
      if (id === undefined) return Response.json({ id: await tables.open(await sent.text()) });
      return new Response(rest[1] ? await tables.file(id, rest[0], rest[1]) : await tables.game(id, rest[0], (await sent.json()).key));
    case "studies":
      if (id === undefined) return Response.json(await studies.list());
      if (rest[0] === "save") return Response.json({ revision: await studies.save(id, await sent.json()) });
      return Response.json(rest[0] === "delete" ? await studies.remove(id) : await studies.load(id));
    case "explore":
      return Response.json(null);
    case "lines":
    case "review":
      return stream(route, await bytes(), signal);
    case "solve":
    case "attempt":
      return new Response(await search(route, await bytes(), { signal }));
    case "save": {
      const [file, leftOut] = await ask("save", id, await bytes());
      return new Response(file, { headers: { "left-out": leftOut } });
    }
    default: {
      const keys = { ...Object.fromEntries(query), ms: Number(query.get("ms")), is_new: query.get("is_new") === "true" };
      return new Response(await ask("answer", route, new TextEncoder().encode(JSON.stringify(keys)), await bytes()));
    }
  }
}

/**
 * A search's progress and then its result, as JSON lines.
 * @type {(route: string, body: Uint8Array, signal?: AbortSignal) => Response}
 */
function stream(route, body, signal) {
  /** @param {ReadableStreamDefaultController} lines */
  async function start(lines) {
    const send = (/** @type {string} */ line) => lines.enqueue(new TextEncoder().encode(`${line}\n`));
    send(await search(route, body, { onProgress: send, signal }).catch((error) => JSON.stringify({ error: error.message })));
    lines.close();
  }
  return new Response(new ReadableStream({ start }));
}

/** @type {Set<string>} */
const prepared = new Set();

/**
 * Fetches the rule's network now, so that it is at hand if the connection goes. A failure shows when it is needed.
 * @param {string} rule
 */
export function prepare(rule) {
  if (prepared.has(rule) || !NETWORKS[rule]) return;
  prepared.add(rule);
  installed.then(async () => (await fetch(NETWORKS[rule])).arrayBuffer()).catch(() => prepared.delete(rule));
}

/** @type {(page: string, id?: string) => URL} */
export const addressOf = (page, id) => new URL(`../${page || "index"}.html${id ? `?id=${id}` : ""}`, import.meta.url);

/**
 * Some hosts take `.html` off an address.
 * @type {(address: {pathname: string, search: string}) => {page: string, id: string}}
 */
export const pageAt = ({ pathname, search: query }) => ({
  page: pathname.replace(/.*\//, "").replace(/\.html$/, "").replace("index", ""),
  id: encodeURIComponent(new URLSearchParams(query).get("id") ?? ""),
});
