// What every page needs: the server, the browser's storage, questions, refusals and files.
import { view } from "../../page/board.js";
import { $, add, field } from "../../page/dom.js";
import { addressOf, IS_SHARED, pageAt, request } from "./host.js";

/** @import { Color } from "../../page/board.js" */
/**
 * A game as the server reads and writes it. A move of null is a pass.
 * @typedef {{rule: string, size: string | number, stones: [string, Color][], white_begins: boolean,
 *   moves: (string | null)[]}} Sheet
 */

/** Each rule's name, and what wins under it. */
const RULES = {
  freestyle: ["Freestyle", "Five or more in a row wins"],
  standard: ["Standard (exactly five)", "Exactly five in a row wins, and six does not"],
  renju: ["Renju", "Five in a row wins, but Black may make no double three, double four or six"],
  caro: ["Caro", "Exactly five in a row wins, unless the opponent has blocked both ends"],
  caro6: ["Caro (six wins too)", "Five in a row wins, unless the opponent has blocked both ends; six always wins"],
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

/** @param {() => unknown} changed hears when the user has finished typing */
export function offerName(changed = () => {}) {
  field("name").value = guest().name;
  $("name").addEventListener("input", () => {
    keep("guest", { ...guest(), name: field("name").value.replace(/\p{Cc}/gu, " ").trim() }, [localStorage]);
  });
  $("name").addEventListener("change", changed);
}

/**
 * Where the user last did something.
 * @type {Element | null}
 */
let lastActed = null;
let toastedAt = 0;

/**
 * Says something beside what the user last did, in the flow of the page, so that it covers nothing. It goes with their
 * next click, or with `toast("")`.
 * @param {string} text
 */
export function toast(text) {
  [$("toast").textContent, toastedAt] = [text, performance.now()];
  if (!text) return;
  const beside = lastActed?.isConnected ? lastActed.closest(".card, main > div") : null;
  (document.querySelector("[data-toast]") ?? beside ?? document.querySelector(".card"))?.append($("toast"));
  $("toast").scrollIntoView({ block: "nearest" });
}

/** @param {Event} event */
function noteAction({ target, timeStamp }) {
  if (!(target instanceof Element) || !target.closest("main")) return;
  lastActed = target;
  if (timeStamp > toastedAt) toast("");
}

/**
 * A refusal is thrown, and shown if nothing catches it.
 * @type {(path: string, body: object | string, signal?: AbortSignal) => Promise<Response>}
 */
export async function post(path, body, signal) {
  const sent = typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body);
  const response = await request(path, sent, signal);
  if (response.ok) return response;
  // A proxy's own refusal is no JSON.
  const { error } = await response.json().catch(() => ({ error: "the server cannot be reached" }));
  throw new Error(error, { cause: response.status });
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

let [lastClick, isSecondClick] = [new MouseEvent("click"), false];

/**
 * Not every browser counts two taps as a double click, so this goes by their time and place.
 * @param {MouseEvent} click
 */
function noteClick(click) {
  const isNear = Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY) < 24;
  isSecondClick = click.detail > 1 || (click.detail === 1 && isNear && click.timeStamp - lastClick.timeStamp < 350);
  lastClick = click;
}

/**
 * For what must not be done twice. It ignores the second click of a double click, wherever that lands, and any click
 * while the handler is at work.
 * @type {(handler: () => unknown) => (event: Event) => Promise<void>}
 */
export function once(handler) {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy || (event === lastClick && isSecondClick)) return;
    isBusy = true;
    try {
      await handler();
    } finally {
      isBusy = false;
    }
  };
}

/** @type {(id: string, handler: () => unknown) => void} */
export const onPress = (id, handler) => $(id).addEventListener("click", once(handler));

/** @type {(id: string, handler: () => unknown) => void} */
export const onSubmit = (id, handler) => $(id).addEventListener("submit", once(handler));

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Fills an element anew, but only if the data differ from the last time. Drawing the same again would take the
 * keyboard's focus away, and swallow a click that has begun.
 * @type {<T>(id: string, data: T, draw: (element: HTMLElement, data: T) => void) => void}
 */
export function redraw(id, data, draw) {
  if (drawn.get(id) === JSON.stringify(data)) return;
  drawn.set(id, JSON.stringify(data));
  $(id).replaceChildren();
  draw($(id), data);
}

/** @param {number} date */
export const dateText = (date) => new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @type {(parent: Element, label: string, handler: (event: Event) => unknown, style?: string) => void} */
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

export function offerRules() {
  for (const [value, [name, title]] of Object.entries(RULES)) add($("rule"), "option", { value, title }, name);
}

/**
 * Opens a game on the analysis board.
 * @param {string} sgf
 */
export function analyse(sgf) {
  keep("handover", sgf, [sessionStorage]);
  location.assign(addressOf("analysis"));
}

/**
 * Makes a file's first game the one from which the lobby's form goes on. The terms are for a file that states none.
 * @type {(file: Blob, terms: {rule: string, size: string | number}) => Promise<void>}
 */
export async function keepStart(file, { rule, size }) {
  const { start, games } = await ask(`open?${new URLSearchParams({ rule, size: String(size) })}`, file);
  keep("loaded", { ...start, sgf: await (await post("save/game.sgf", games.slice(0, 1))).text() }, [sessionStorage]);
}

/**
 * Makes the box `upright` draw row 1 at the bottom, on every page.
 * @param {() => void} changed
 */
export function offerUpright(changed) {
  field("upright").checked = view.isUpright;
  $("upright").addEventListener("change", () => {
    keep("upright", (view.isUpright = field("upright").checked), [localStorage]);
    changed();
  });
}

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * A plain `Error` is a refusal, in words for the user. Any other kind is the browser's, and goes to its console.
 * @param {Error} error
 */
export function report(error) {
  if (error.name === "Error") toast(error.message);
  else if (error.name === "QuotaExceededError") toast("this browser's storage is full");
  else if (error.name !== "AbortError") {
    toast("that did not work; reloading the page may help");
    console.error(error);
  }
}

view.isUpright = recall("upright", false);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
document.addEventListener("click", noteClick, { capture: true });
for (const kind of ["click", "submit"]) document.addEventListener(kind, noteAction);
for (const id of ["yes", "no"]) onPress(id, () => /** @type {HTMLDialogElement} */ ($("dialog")).close(id));
for (const link of document.querySelectorAll("nav a")) {
  const { page } = pageAt(/** @type {HTMLAnchorElement} */ (link));
  if (page === pageAt(location).page.replace("table", "")) link.setAttribute("aria-current", "page");
}
// What needs other people. Some browsers show a hidden option.
for (const part of IS_SHARED ? [] : document.querySelectorAll("[data-shared]")) {
  if (part.matches("option")) part.remove();
  else part.setAttribute("hidden", "");
}
