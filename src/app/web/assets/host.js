// The one interface between the pages and what stands behind them, which here is `tengen serve`. The static site has the
// same pages, and another module with these exports in place of this one.
export { Link } from "./link.js";

/** Whether other people can come to the tables. */
export const IS_SHARED = true;

/**
 * The answer to a request, as HTTP has it.
 * @type {(path: string, body: string | Blob, signal?: AbortSignal) => Promise<Response>}
 */
export const request = (path, body, signal) =>
  fetch(`/app/${path}`, { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server cannot be reached");
  });

/**
 * Hears that the engine may soon be asked about a rule.
 * @type {(rule: string) => void}
 */
export const prepare = () => {};

/**
 * The address of a page, or of one table or study on it. The lobby's name is empty.
 * @type {(page: string, id?: string) => URL}
 */
export const addressOf = (page, id) => new URL(id ? `/${page}/${id}` : `/${page}`, location.href);

/** @type {(address: {pathname: string, search: string}) => {page: string, id: string}} */
export function pageAt({ pathname }) {
  const [, page, id = ""] = pathname.split("/");
  return { page, id };
}
