// Tables as a club uses them: results, clocks, connections and openings. The main ones also run in Firefox.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { cells, click, counts, downloaded, folder, look, newGame, phone, play, press, reads, relay, restartServer, skip, upload, visit } from "./harness.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const FIVE = "a1 b1 a2 b2 a3 b3 a4 b4 a5";
const PICTURE = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

/** @type {(url: string, name: string, options?: BrowserContextOptions) => Promise<Page>} */
async function arrive(url, name, options) {
  const page = await visit(url, options);
  await page.bringToFront();
  await page.locator("#name").selectText();
  await page.keyboard.type(name);
  await page.getByRole("button", { name: /^Take/ }).click();
  await reads(page, "#notes", `${name} sits down`);
  return page;
}

/**
 * Ann is Black, and Bo has come by her link.
 * @type {(choices?: Record<string, string>, options?: BrowserContextOptions, origin?: string) => Promise<Page[]>}
 */
async function pair(choices = {}, options = {}, origin = "") {
  const ann = await visit("/");
  await newGame(ann, { name: "Ann", opponent: "invited", ...choices });
  return [ann, await arrive(origin + new URL(ann.url()).pathname, "Bo", options)];
}

/** @type {(pages: Page[], moves: string) => Promise<void>} */
async function alternate(pages, moves) {
  for (const [ply, cell] of moves.split(" ").entries()) await play(pages[ply % pages.length], cell);
  for (const page of pages) await counts(page, `.stone[data-cell=${moves.split(" ").at(-1)}]`, 1);
}

/** @type {(page: Page, deed: string) => Promise<void>} */
async function confirm(page, deed) {
  await press(page, deed);
  await page.click("#yes");
}

/** @type {(page: Page, color: string) => Promise<number>} */
const seconds = async (page, color) => (await page.innerText(`.seat.${color} time`)).split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
/** @param {Page} page */
const toLobby = (page) => page.goto(new URL("/", page.url()).href);

/**
 * Checks that all of these lie wholly on the screen, with nothing scrolled.
 * @type {(page: Page, selector: string) => Promise<void>}
 */
async function fits(page, selector) {
  const outside = await page.$$eval(selector, (all) =>
    all.filter((one) => one.getBoundingClientRect().bottom + scrollY > innerHeight || one.getBoundingClientRect().right > innerWidth).map((one) => one.id || one.textContent));
  assert.deepEqual(outside, []);
}

test("a finished game keeps its result and players, and is listed, opened, saved and analysed", async () => {
  const [ann, bo] = await pair();
  const table = ann.url();
  await alternate([ann, bo], FIVE);
  await press(ann, "Leave");
  await reads(bo, "#notes", "Ann leaves");
  assert.ok(await bo.isDisabled("#undo"));
  const cy = await arrive(table, "Cy");
  await reads(cy, ".seat.black b", "Ann");
  await look(cy, "successor");
  await press(cy, "Restart");
  await press(bo, "Agree");
  await alternate([cy, bo], "h8 i9");
  await confirm(cy, "Resign");
  await reads(bo, "#status", "White wins");

  await restartServer();
  await toLobby(bo);
  await counts(bo, "#own li", 2);
  assert.deepEqual(await bo.locator("#own b").allInnerTexts(), ["Cy – Bo", "Ann – Bo"]);
  await reads(bo, "#own time", String(new Date().getFullYear()));
  await reads(bo, "#kept", "90 days");
  await look(bo, "your-games");
  await ann.getByRole("link", { name: "Open" }).click();
  await reads(ann, "#status", "Black wins: 5 in a row");
  await look(ann, "finished");
  const sgf = await ann.evaluate(async (path) => (await fetch(`/app/tables/${path}/1/game.sgf`, { method: "POST" })).text(), table.split("/").at(-1));
  assert.match(sgf, /PB\[Ann\]PW\[Bo\]/);
  await press(ann, "Analyse");
  await reads(ann, "#players", "Ann");
});

test("a finished game expires after 90 days, and a table without a game after an hour", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "here" });
  await alternate([page], FIVE);
  const [game, stored] = [page.url(), () => readdirSync(join(folder, "tables")).join()];
  await toLobby(page);
  await newGame(page, { opponent: "invited" });
  const empty = page.url();
  await toLobby(page);
  await counts(page, "#own li", 2);
  await pause(500);
  skip(90 * 24 - 1);
  await counts(page, "#own li", 1);
  await page.getByRole("link", { name: "Open" }).click();
  await counts(page, ".stone", 9);
  await toLobby(page);
  skip(2);
  await reads(page, "#kept", "90 days");
  await counts(page, "#own li", 0);
  await page.goto(game);
  await reads(page, "#status", "There is no such table.");
  for (const url of [game, empty]) assert.ok(!stored().includes(url.slice(-16)));
});

test("a loaded game: a finished one does not go on by itself, and a restart keeps the position", async () => {
  const page = await visit("/");
  await upload(page, "(;GM[4]SZ[15]PB[Di]PW[Ed]RE[B+R];B[hh];W[ii];B[jh])");
  await reads(page, "#loaded", "Di – Ed is over: Black won");
  await look(page, "loaded");
  await page.click("#start");
  assert.ok(await page.$eval("#ply", (/** @type {HTMLInputElement} */ input) => input.validity.valueMissing));
  await newGame(page, { opponent: "here", ply: "2" });
  await alternate([page], "a1 a2");
  await confirm(page, "Restart");
  await counts(page, ".stone", 2);
  assert.deepEqual(await cells(page, ".stone"), ["h8", "i9"]);
});

test("a freestyle game that is saved as a move list loads as freestyle", { skip: process.env.BROWSER }, async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "here" });
  await play(page, "h8");
  const saved = await downloaded(page, () => page.selectOption("#save", "game.txt"));
  await toLobby(page);
  await page.selectOption("#rule", "renju");
  await upload(page, readFileSync(saved));
  await page.locator("#loaded").waitFor();
  assert.equal(await page.inputValue("#rule"), "freestyle");
});

test("no clock runs for a host who is in the lobby, who is told; nor is a newcomer's run down", async () => {
  const ann = await visit("/");
  await newGame(ann, { name: "Ann", opponent: "invited", minutes: "1" });
  const table = ann.url();
  await toLobby(ann);
  const bo = await arrive(table, "Bo");
  await reads(ann, "#calls", "Bo has sat down");
  await look(ann, "called");
  await pause(1500);
  assert.equal(await seconds(bo, "black"), 60);
  await ann.getByRole("link", { name: "Go to the game" }).click();
  await reads(bo, ".seat.black time", /0:5/);
  await press(ann, "Leave");
  await reads(bo, "#notes", "Ann leaves");
  assert.equal(await seconds(bo, "black"), 60);
});

test("a double click opens one table and takes back one turn, with its increment", async () => {
  const page = await visit("/");
  await page.selectOption("#opponent", "here");
  await page.fill("#minutes", "1");
  await page.fill("#increment", "30");
  await page.$eval("#start", (/** @type {HTMLElement} */ start) => [start.click(), start.click()]);
  await page.locator("#board .grid").waitFor();
  await alternate([page], "h8 i9 j8");
  await page.dblclick("#undo", { delay: 60 });
  await play(page, "a1");
  assert.deepEqual(await cells(page, ".stone"), ["h8", "i9", "a1"]);
  assert.ok((await seconds(page, "black")) <= 120);
  await toLobby(page);
  await reads(page, "#own", "played");
  assert.equal(await page.locator("#own li").count(), 1);
});

test("a request says whose moves go, a double click only agrees, and a draw is offered and taken", async () => {
  const [ann, bo] = await pair();
  await alternate([ann, bo], "h8 i9 j8 g9");
  await press(ann, "Undo");
  await reads(bo, "#asked", "Ann asks to take back Ann's j8 and your g9.");
  await bo.getByRole("button", { name: "Agree" }).dblclick({ delay: 60 });
  await counts(ann, ".stone", 2);
  await press(ann, "Draw");
  await reads(bo, "#asked", "Ann offers a draw.");
  await press(bo, "Agree");
  await reads(ann, "#status", "Draw: the players agreed");
  assert.doesNotMatch(await ann.innerText("#notes"), /Bo takes a hint|withdraws/);
});

test("the engine declines an early draw", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "engine", level: "1" });
  await play(page, "h8");
  await press(page, "Draw");
  await reads(page, "#notes", "Tengen, level 1 declines");
});

test("both ends notice a stalled connection, the clocks stand still, and no message is lost", async () => {
  const way = await relay();
  const [ann, bo] = await pair({ minutes: "5" }, {}, way.origin);
  await alternate([ann, bo], "h8 i9");
  way.stall();
  await bo.fill("#message", "Are you there?");
  await bo.keyboard.press("Enter");
  await reads(bo, "#status", "Reconnecting");
  const frozen = await seconds(bo, "black");
  await reads(ann, ".seat.white", "away");
  assert.deepEqual([await seconds(bo, "black"), await bo.inputValue("#message")], [frozen, "Are you there?"]);
  await play(ann, "j8");
  way.mend();
  await counts(bo, ".stone", 3);
  await press(bo, "Send");
  await reads(ann, "#notes", "Bo: Are you there?");
});

test("a kill while the engine thinks loses no move, and gives little time back", async () => {
  await restartServer(["--time-ms", "60000"]);
  const page = await visit("/");
  await newGame(page, { opponent: "engine", level: "10" });
  await play(page, "a1");
  await restartServer();
  await counts(page, ".stone", 2);

  const [ann, bo] = await pair({ minutes: "1" });
  await alternate([ann, bo], "h8 i9");
  const before = await seconds(ann, "black");
  await pause(4000);
  await restartServer(undefined, () => reads(ann, "#status", "Reconnecting"));
  await reads(ann, "#status", "Black to move");
  assert.ok((await seconds(ann, "black")) <= before - 2);
});

test("a refused message stays in the field, and every message can be read", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "here" });
  await page.$eval("#message", (/** @type {HTMLInputElement} */ input) => (input.value = "a\u0007b"));
  await press(page, "Send");
  await reads(page, "#toast", "one line of 1 to 200 characters");
  assert.equal(await page.inputValue("#message"), "a\u0007b");
  await page.fill("#message", "The first");
  await press(page, "Send");
  for (let count = 1; count <= 51; count++) {
    await page.$eval("#restart", (/** @type {HTMLElement} */ button) => button.click());
    await page.getByText("A new game begins").nth(Math.min(count, 49) - 1).waitFor({ state: "attached" });
    await pause(60);
  }
  await page.reload();
  await reads(page, "#notes", "The first");
});

test("a whole Taraguchi-10 game on a small phone, from the prompts alone", async () => {
  const page = await visit("/", phone(360, 560));
  await page.selectOption("#opening", "taraguchi10");
  await reads(page, "#described", "A chance to swap after each of five stones");
  await reads(page, "#level", "1 (easiest)");
  await look(page, "lobby-small");
  await newGame(page, { opponent: "engine", level: "3", rule: "renju" });
  const seen = [];
  for (let step = 1; ; step++) {
    await page.waitForFunction(() => document.title.startsWith("Your turn") || /wins|Draw/.test(document.getElementById("status")?.textContent ?? ""));
    const [prompt, before] = [await page.innerText("#prompt"), await page.innerHTML(".stage")];
    await fits(page, "#board, #now");
    await look(page, `taraguchi-${step}`);
    if (/wins|Draw/.test(await page.innerText("#status"))) break;
    seen.push(await page.innerText(".words"));
    const taken = await cells(page, ":is(.stone, .fifth, .foul)");
    const far = ["a1", "d1", "g1", "j1", "m1", "a4", "a7", "a10", "a13", "o4", "o7", "o10", "o13", "c15", "f15", "i15", "l15"].find((cell) => !taken.includes(cell));
    if (prompt.startsWith("Pick")) await page.locator("#choices button").first().click();
    else await click(page, (await cells(page, prompt.startsWith("Keep") ? ".fifth" : ".allowed"))[0] ?? far);
    await page.waitForFunction((old) => document.querySelector(".stage")?.innerHTML !== old, before);
    await pause(150);
  }
  assert.equal(seen[0].trim(), "Place a black stone, on h8. Your opponent then picks a colour.");
  assert.match(seen.join("\n"), /Tengen, level 3 (stays|swaps, and takes) (Black|White)\. You are (Black|White)\./);
});

test("ten offers, a message and a refusal fit on a small phone either way up, and a hint lasts", async () => {
  for (const [name, options] of Object.entries({ upright: phone(360, 560), sideways: phone(560, 360) })) {
    const [ann, bo] = await pair({ rule: "renju", opening: "taraguchi10" }, options);
    for (const [mover, cell, chooser] of /** @type {const} */ ([[ann, "h8", bo], [ann, "h9", bo], [bo, "i9", ann]])) {
      await play(mover, cell);
      await press(chooser, chooser === bo ? "Take Black" : "Take White");
      await reads(mover, "#news", /(Bo|Ann) (swaps|stays)/);
    }
    await play(ann, "g7");
    await ann.fill("#message", "Ten, I suppose?");
    await ann.keyboard.press("Enter");
    await reads(bo, "#latest", "Ann: Ten, I suppose?");
    await bo.evaluate(() => scrollTo(0, 0));
    await click(bo, "a1");
    await reads(bo, "#toast", "choose a colour");
    await look(bo, `choice-${name}`);
    await fits(bo, "#board, #now");
    await press(bo, "Offer ten");
    await bo.locator("#toast").waitFor({ state: "hidden" });
    await press(bo, "Hint");
    await counts(bo, "#board .best", 10);
    for (let left = 9; left >= 7; left--) {
      await click(bo, (await cells(bo, ".best"))[left]);
      await counts(bo, "#board .best", left);
    }
    await reads(bo, "#prompt", "4 of 10");
    await reads(ann, "#status", "Bo to offer a black fifth move, 4 of 10");
    await fits(bo, "#board, #now");
    await look(bo, `offers-${name}`);
    await press(ann, "Undo");
    await reads(bo, "#asked", "Ann asks to take back Ann's g7 and your choice");
    await look(bo, `request-${name}`);
    await fits(bo, "#board, #now");
  }
});

test("no programmer's text reaches a page, and a hidden field holds nothing up", async () => {
  const page = await visit("/");
  await page.fill("#size", "4");
  await page.click("#start");
  await reads(page, "#toast", "5 to 22");
  assert.doesNotMatch(await page.innerText("#toast"), /JSON|column/);
  await look(page, "refusal");
  await page.fill("#size", "15");
  await upload(page, PICTURE);
  await reads(page, "#toast", /^that is not a game file$/);
  await page.fill("#minutes", "5");
  await page.fill("#increment", "-0.5");
  await newGame(page, { opponent: "here", minutes: "" });
  await page.goto(new URL("/table/none", page.url()).href);
  await reads(page, "#status", "There is no such table.");
  assert.equal(await page.locator("main button:visible").count(), 0);
  await look(page, "missing");
  await page.goto(new URL("/tables", page.url()).href);
  await reads(page, "h1", "There is no such page");
});

test("another site's page may call the API once it is allowed", { skip: process.env.BROWSER }, async () => {
  const site = createServer((_, response) => response.end("A club's page")).listen(0, "127.0.0.1").unref();
  await once(site, "listening");
  const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;
  await restartServer(["--time-ms", "100", "--allow-origin", origin]);
  const [own, page] = [new URL((await visit("/")).url()).origin, await visit(origin)];
  const call = async (/** @type {string} */ url) =>
    (await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"moves": "h8", "level": 1}' })).json();
  assert.match((await page.evaluate(call, `${own}/api/best`)).move, /^[a-o]\d+$/);
});
