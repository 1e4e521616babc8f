// What every page needs: the server, the browser's storage, questions, refusals and files.
import { view } from "../../page/board.js";
import { $, add, field } from "../../page/dom.js";

/** @import { Color } from "../../page/board.js" */
/**
 * A game as the server reads and writes it. A move of null is a pass.
 * @typedef {{rule: string, size: string | number, stones: [string, Color][], white_begins: boolean,
 *   moves: (string | null)[]}} Sheet
 */

const RULES = {
  freestyle: "Freestyle",
  standard: "Standard (exactly five)",
  renju: "Renju",
  caro: "Caro",
  caro6: "Caro (six wins too)",
};

/**
 * What was kept under this name. A tab's own value wins, so that two tabs do not disturb each other.
 * @type {<T>(name: string, otherwise: T) => T}
 */
export const recall = (name, otherwise) =>
  JSON.parse(sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "null") ?? otherwise;

/** @type {(name: string, value: unknown, stores?: Storage[]) => void} */
export function keep(name, value, stores = [sessionStorage, localStorage]) {
  for (const store of stores) store.setItem(name, JSON.stringify(value));
}

/** @param {number} words of 32 bits */
export const randomHex = (words) => [...crypto.getRandomValues(new Uint32Array(words))].map((part) => part.toString(16).padStart(8, "0")).join("");

/** Who this browser is. The key is what gets a seat back. */
export function guest() {
  const known = recall("guest", { key: randomHex(4), name: "" });
known.name ||= `Guest ${100 + (parseInt(randomHex(1), 16) % 900)}`;
  keep("guest", known, [localStorage]);
  return known;
}

/** @param {() => void} changed */
export function offerName(changed) {
  field("name").value = guest().name;
  $("name").addEventListener("change", () => {
    keep("guest", { ...guest(), name: field("name").value.replace(/\p{Cc}/gu, " ").trim() }, [localStorage]);
    changed();
  });
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("toast").replaceChildren(), 4500);
}

/**
 * A refusal is thrown, and shown if nothing catches it.
 * @type {(path: string, body: object | string, signal?: AbortSignal) => Promise<Response>}
 */
export async function post(path, body, signal) {
  const sent = typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`/app/${path}`, { method: "POST", body: sent, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server cannot be reached");
  });
  if (!response.ok) throw new Error((await response.json()).error, { cause: response.status });
  return response;
}

/** @type {(path: string, body: object | string, signal?: AbortSignal) => Promise<any>} */
export const ask = async (path, body, signal) => (await post(path, body, signal)).json();

/** Runs jobs one after another, so that quick clicks are taken in order. */
export function queue() {
  let last = Promise.resolve();
  /** @param {() => Promise<void>} job */
  return (job) => (last = last.then(job).catch(report));
}

/** @type {(question: string, deed: string) => Promise<boolean>} */
export function confirmed(question, deed) {
  const dialog = /** @type {HTMLDialogElement} */ ($("dialog"));
  [$("question").textContent, $("yes").textContent, dialog.returnValue] = [question, deed, ""];
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/** @type {(id: string, handler: () => unknown) => void} */
export const onClick = (id, handler) => $(id).addEventListener("click", handler);

/** @type {(id: string, handler: () => unknown) => void} */
export function onSubmit(id, handler) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}

/** @type {(parent: Element, label: string, handler: () => unknown, style?: string) => void} */
export function addButton(parent, label, handler, style = "") {
  add(parent, "button", { class: style }, label).addEventListener("click", handler);
}

/**
 * Makes a button ask for a file.
 * @param {(file: File) => unknown} read
 */
export function offerOpen(read, button = "open", id = "file") {
  const input = /** @type {HTMLInputElement} */ (add(document.body, "input", { id, type: "file", hidden: "" }));
  onClick(button, () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0]) read(input.files[0]);
    input.value = "";
  });
}

/** @type {(name: string, content: Blob) => void} */
export function download(name, content) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Makes the list `save` write a game in the format that is picked.
 * @param {(name: string) => Promise<Response>} write
 */
export function offerSave(write) {
  fill("save", { "": "Save as…", "game.sgf": "SGF", "game.lib": "RenLib", "game.psq": "Piskvork", "game.pgn": "PGN", "game.txt": "Move list" });
  $("save").addEventListener("change", async () => {
    const name = field("save").value;
    field("save").value = "";
    const response = await write(name);
    download(name, await response.blob());
    const leftOut = response.headers.get("left-out");
    if (leftOut) toast(`That format has no place for: ${leftOut}. SGF holds it all.`);
  });
}

/** @type {(id: string, labels: Record<string, string>) => void} */
export function fill(id, labels) {
  for (const [value, label] of Object.entries(labels)) add($(id), "option", { value }, label);
}

export const offerRules = () => fill("rule", RULES);

/**
 * Makes the box `upright` draw row 1 at the bottom, on every page.
 * @param {() => void} redraw
 */
export function offerUpright(redraw) {
  field("upright").checked = view.isUpright;
  $("upright").addEventListener("change", () => {
    keep("upright", (view.isUpright = field("upright").checked), [localStorage]);
    redraw();
  });
}

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {Error} error */
export function report(error) {
  if (error.name !== "AbortError") toast(error.message);
}

view.isUpright = recall("upright", false);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
for (const id of ["yes", "no"]) onClick(id, () => /** @type {HTMLDialogElement} */ ($("dialog")).close(id));
document.querySelector(`nav a[href="/${location.pathname.split("/")[1].replace("table", "")}"]`)?.setAttribute("aria-current", "page");
