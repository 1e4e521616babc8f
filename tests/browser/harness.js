// Starts `tengen serve` and a headless Chromium or, with BROWSER=firefox-esr, that program over WebDriver BiDi.
// TENGEN and CHROMIUM name other programs than the usual ones.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const program = process.env.TENGEN ?? fileURLToPath(new URL("../../target/debug/tengen", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "tengen-browser-"));
const IS_FIREFOX = process.env.BROWSER === "firefox-esr";
/** @type {(width: number, height: number) => BrowserContextOptions & {viewport: {width: number, height: number}}} */
export const phone = (width, height) => ({ viewport: { width, height }, ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true, deviceScaleFactor: 2 }) });
export const PHONE = phone(390, 844);

export const MARKUP = "<img src=x onerror=f()>";
/** Black's j8 makes two open threes. The server's book has proven it. */
export const CROSSING_TWOS = "h8 a1 i8 a15 j9 o1 j10 o15";

/** @param {string[]} words */
export const tengen = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** @type {string[]} */
const troubles = [];
/** @type {import("node:child_process").ChildProcess} */
let server;
/** @type {URL} */
let address;
/** @type {Browser} */
let browser;

let skippedHours = 0;

/**
 * Moves the server's date on. Only a debug build listens.
 * @param {number} hours
 */
export const skip = (hours) => writeFileSync(join(folder, "hours"), String((skippedHours += hours)));

/** @type {(port: string, flags?: string[]) => Promise<void>} */
async function serve(port, flags = ["--time-ms", "100"]) {
  const words = ["serve", "--port", port, "--data", join(folder, "tables"), "--max-time-ms", "6000", "--book", join(folder, "book"), ...flags];
  const env = { ...process.env, TENGEN_SKIPPED_HOURS: join(folder, "hours") };
  const { stdout } = (server = spawn(program, words, { env, stdio: ["ignore", "pipe", "inherit"] }));
  const [line] = await once(createInterface(stdout), "line");
  address = new URL(line.split(" ").at(-1));
}

async function kill() {
  server.kill("SIGKILL");
  await once(server, "exit");
}

/** @type {(flags?: string[], meanwhile?: () => Promise<unknown>) => Promise<void>} */
export async function restartServer(flags, meanwhile) {
  await kill();
  try {
    await meanwhile?.();
  } finally {
    await serve(address.port, flags);
  }
}

/** A way to the server that can stall: bytes are swallowed, and no connection closes. */
export async function relay() {
  /** @type {Set<import("node:net").Socket>[]} */
  const [sockets, stalled] = [new Set(), new Set()];
  let isStalled = false;
  const door = createServer((near) => {
    const far = connect(Number(address.port), address.hostname);
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from);
      if (isStalled) stalled.add(from);
      from.on("data", (bytes) => stalled.has(from) || to.write(bytes)).on("error", () => {});
      from.on("close", () => stalled.has(from) || to.destroy()).unref();
    }
  });
  await once(door.listen(0, "127.0.0.1").unref(), "listening");
  return {
    origin: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (door.address()).port}`,
    stall() {
      isStalled = true;
      for (const socket of sockets) stalled.add(socket);
    },
    /** New connections pass again. */
    mend: () => (isStalled = false),
  };
}

before(async () => {
  writeFileSync(join(folder, "games.sgf"), `(;GM[4]PB[${MARKUP}]PW[Bo]RE[B+R];B[hh];W[ii];B[jh])(;GM[4]PB[Cy]PW[Bo]RE[W+R];B[hh];W[gg])(;GM[4]PB[Cy]RE[0];B[hh];W[hi])`);
  tengen("book", "add", "book", "games.sgf");
  tengen("book", "grow", "book", CROSSING_TWOS, "--searches", "20");
  const find = (/** @type {string} */ name) => (process.env.PATH ?? "").split(delimiter).map((place) => join(place, name)).find(existsSync);
  const launched = IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: find("firefox-esr") })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? find("chromium"), args: ["--disable-gpu"] });
  [browser] = await Promise.all([launched, serve("0")]);
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(troubles.splice(0), []);
});

after(async () => {
  await Promise.all([browser?.close(), kill()]);
  rmSync(folder, { recursive: true });
});

/**
 * A page in a browser of its own. A script's error or a request to elsewhere fails the test.
 * @type {(path: string, options?: BrowserContextOptions) => Promise<Page>}
 */
export async function visit(path, options = {}) {
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })).newPage();
  // Firefox also reports the refusals that a page has shown, the requests that it has given up, and each connection that fails.
  page.on("pageerror", (error) => (IS_FIREFOX && !/^(?!Abort)\w+Error$/.test(error.name)) || troubles.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  page.on("console", (message) => /^(Type|Reference|Syntax)Error/.test(message.text()) && troubles.push(message.text()));
  const url = new URL(path, address);
  const isOwn = (/** @type {string} */ asked) => /^(file|blob):/.test(asked) || [url.origin, address.origin].includes(new URL(asked).origin);
  page.on("request", (request) => isOwn(request.url()) || troubles.push(request.url()));
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
  await page.goto(url.href, { timeout: 30_000 });
  return page;
}

/**
 * Fills in the form for a new game, and waits for the table.
 * @type {(page: Page, choices: Record<string, string>) => Promise<void>}
 */
export async function newGame(page, choices) {
  for (const [id, value] of Object.entries(choices)) {
    await (["name", "size", "minutes", "increment", "ply"].includes(id) ? page.fill(`#${id}`, value) : page.selectOption(`#${id}`, value));
  }
  await page.click("#start");
  await page.locator("#board .grid").waitFor();
}

/** @type {WeakMap<Page, number>} */
const pressedAt = new WeakMap();

/**
 * No quicker than a person, or two presses in one place would be a double click.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function press(page, name) {
  await pause(Math.max(0, (pressedAt.get(page) ?? 0) + 400 - Date.now()));
  await page.getByRole("button", { name, exact: true }).last().click();
  pressedAt.set(page, Date.now());
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const reads = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
/** @type {(page: Page, style: string) => Promise<string[]>} */
export const cells = (page, style) => page.$$eval(`#board ${style}`, (marks) => marks.map((mark) => mark.dataset.cell ?? ""));
/** @type {(page: Page, selector: string, count: number) => Promise<unknown>} */
export const counts = (page, selector, count) =>
  page
    .waitForFunction((wanted) => document.querySelectorAll(wanted.selector).length === wanted.count, { selector, count })
    .catch(async () => assert.equal(await page.locator(selector).count(), count, `the count of ${selector}`));

/**
 * Clicks or taps well off the point, which must still be the nearest.
 * @type {(page: Page, cell: string) => Promise<void>}
 */
export async function click(page, cell) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const point = { x: cell.charCodeAt(0) - 97 + 0.4, y: Number(cell.slice(1)) - 1 - 0.4 };
  /** @type {(board: SVGSVGElement, at: typeof point) => typeof point} */
  const place = (board, at) => DOMPoint.fromPoint(at).matrixTransform(board.getScreenCTM() ?? undefined).toJSON();
  const { x, y } = await page.locator("#board").evaluate(place, point);
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** @type {(page: Page, cell: string) => Promise<void>} */
export async function play(page, cell) {
  await click(page, cell);
  await page.locator(`#board .stone[data-cell=${cell}]`).waitFor();
}

/**
 * Checks that the page fits its width. With SCREENSHOTS set to a folder, it also leaves a picture there.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function look(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= (page.viewportSize()?.width ?? 0), name);
}

/** @type {(page: Page, content: string | Buffer, input?: string) => Promise<void>} */
export const upload = (page, content, input = "#file") => page.setInputFiles(input, { name: "file", mimeType: "text/plain", buffer: Buffer.from(content) });

/** @type {(page: Page, act: () => Promise<unknown>) => Promise<string>} */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return download.path();
}
