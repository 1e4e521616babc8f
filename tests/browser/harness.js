// Starts `tengen serve` and a headless Chromium. TENGEN and CHROMIUM name other programs than the usual ones.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const program = process.env.TENGEN ?? fileURLToPath(new URL("../../target/debug/tengen", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "tengen-browser-"));
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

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

/** @param {string} port */
async function serve(port) {
  const flags = ["--port", port, "--data", join(folder, "tables"), "--time-ms", "100", "--max-time-ms", "6000", "--book", join(folder, "book")];
  const { stdout } = (server = spawn(program, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] }));
  const [line] = await once(createInterface(stdout), "line");
  address = new URL(line.split(" ").at(-1));
}

async function kill() {
  server.kill("SIGKILL");
  await once(server, "exit");
}

export async function restartServer() {
  await kill();
  await serve(address.port);
}

before(async () => {
  writeFileSync(join(folder, "games.sgf"), `(;GM[4]PB[${MARKUP}]PW[Bo]RE[B+R];B[hh];W[ii];B[jh])(;GM[4]PB[Cy]PW[Bo]RE[W+R];B[hh];W[gg])(;GM[4]PB[Cy]RE[0];B[hh];W[hi])`);
  tengen("book", "add", "book", "games.sgf");
  tengen("book", "grow", "book", CROSSING_TWOS, "--searches", "20");
  const onPath = (process.env.PATH ?? "").split(delimiter).map((place) => join(place, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  [browser] = await Promise.all([chromium.launch({ executablePath, args: ["--disable-gpu"] }), serve("0")]);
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
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  page.on("request", (request) => /^(file|blob):/.test(request.url()) || request.url().startsWith(address.href) || troubles.push(request.url()));
  await page.goto(new URL(path, address).href);
  return page;
}

/**
 * Fills in the form for a new game, and waits for the table.
 * @type {(page: Page, choices: Record<string, string>) => Promise<void>}
 */
export async function newGame(page, choices) {
  for (const [id, value] of Object.entries(choices)) {
    await (["name", "size", "minutes"].includes(id) ? page.fill(`#${id}`, value) : page.selectOption(`#${id}`, value));
  }
  await page.click("#start");
  await page.locator("#board .grid").waitFor();
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const reads = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
/** @type {(page: Page, style: string) => Promise<string[]>} */
export const cells = (page, style) => page.$$eval(`#board ${style}`, (marks) => marks.map((mark) => mark.dataset.cell ?? ""));
/** @type {(page: Page, selector: string, count: number) => Promise<unknown>} */
export const counts = (page, selector, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll(wanted.selector).length === wanted.count, { selector, count });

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
  await (page.viewportSize()?.width === PHONE.viewport.width ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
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
