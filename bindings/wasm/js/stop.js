// How a worker is stopped in the middle of a search, when it hears no messages.
//
// Shared memory is the plain way, but a page has that only if its host sends two special headers. So elsewhere the
// signal is the address of a blob: the worker keeps asking for it, and the page revokes it.

/** @typedef {Int32Array | string} Token */

/** Asking for a blob takes up to a millisecond. */
const BLOB_MS = 40;

/** @returns {{token: Token, raise: () => unknown}} */
export function newStop() {
  if (globalThis.crossOriginIsolated === false) {
    const token = URL.createObjectURL(new Blob(["."]));
    return { token, raise: () => URL.revokeObjectURL(token) };
  }
  const token = new Int32Array(new SharedArrayBuffer(4));
  return { token, raise: () => Atomics.store(token, 0, 1) };
}

/** @type {Token} */
let watched = new Int32Array(1);
let askedAt = -Infinity;

/**
 * In the worker, before each piece of work.
 * @param {Token} token
 */
export function watch(token) {
  [watched, askedAt] = [token, -Infinity];
}

/** The engine calls this every few hundred nodes. */
export function isStopped() {
  if (typeof watched !== "string") return Atomics.load(watched, 0) !== 0;
  if (performance.now() < askedAt + BLOB_MS) return false;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", watched, false);
    request.send();
    askedAt = performance.now();
    return false;
  } catch {
    return true;
  }
}

/** For a call that nobody stops. If it seems stopped, so would every search. */
export function checkSignal() {
  if (isStopped()) throw new Error("the engine's Content-Security-Policy must allow connect-src blob:");
}
