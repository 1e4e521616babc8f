// The analysis board and the puzzle trainer, as a player uses them.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CROSSING_TWOS, MARKUP, PHONE, cells, click, counts, downloaded, folder, look, newGame, play, press, reads, restartServer, tengen, upload, visit } from "./harness.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const RESIGNED = "(;GM[4]SZ[15]PB[Ann]PW[Bo]RE[B+R]EV[Spring cup]DT[2020-04-01];B[hh];W[ii];B[jh])";

/** @param {BrowserContextOptions} [options] */
async function board(options) {
  const page = await visit("/analysis", options);
  await reads(page, "#status", "Black to move");
  return page;
}

/** @type {(page: Page, text: string, stones: number) => Promise<void>} */
async function load(page, text, stones) {
  await page.fill("#text", text);
  await press(page, "Load");
  await counts(page, ".stone", stones);
  await reads(page, "#saved", /^Saved$/);
}

/** @type {(page: Page, name: string) => Promise<string>} */
const saved = async (page, name) => readFileSync(await downloaded(page, () => page.selectOption("#save", name)), "utf8");
/** @type {(page: Page, count: number) => Promise<void>} */
const hasNodes = (page, count) => page.locator(`#tree[data-nodes="${count}"]`).waitFor();
/** @type {(page: Page, name: string) => Promise<void>} */
const isAt = (page, name) => reads(page, "#tree [aria-current]", name);

/** @param {Page} page */
async function graph(page) {
  await press(page, "Graph this line");
  await reads(page, "#judgement", /./);
  await reads(page, "#saved", /^Saved$/);
}

test("a library is opened, extended, commented and saved, and is all there after a restart", async () => {
  const lines = [..."abcdefghijklmno"].map((x) => `(;W[${x}a]${[..."cdefghijkl"].map((y) => `(;B[a${y}];W[o${y}])`).join("")})`);
  writeFileSync(join(folder, "tree.sgf"), `(;GM[4]SZ[15];B[hh]C[${MARKUP}]${lines.join("")})`);
  tengen("convert", "tree.sgf", "-o", "tree.lib");
  const page = await board();
  await upload(page, readFileSync(join(folder, "tree.lib")));
  await hasNodes(page, 317);
  await press(page, "1.h8");
  await isAt(page, "1.h8");
  assert.equal(await page.inputValue("#comment"), MARKUP);
  assert.equal(await page.locator("main img").count(), 0);
  for (const cell of ["i9", "j8"]) await play(page, cell);
  await page.fill("#comment", "моя идея");
  await page.selectOption("#tool", "label");
  await click(page, "k7");
  await reads(page, "#board .label", "A");
  await press(page, "Make main line");
  await page.fill("#name", "Repertoire");
  await page.keyboard.press("Enter");
  await page.locator("#studies option", { hasText: "Repertoire" }).waitFor({ state: "attached" });
  await reads(page, "#saved", /^Saved$/);
  await look(page, "analysis");
  const library = await downloaded(page, () => page.selectOption("#save", "game.lib"));

  await restartServer();
  const later = await visit(page.url());
  await hasNodes(later, 319);
  await isAt(later, "3.j8");
  assert.deepEqual([await later.inputValue("#comment"), await later.inputValue("#name")], ["моя идея", "Repertoire"]);
  const sgf = await saved(later, "game.sgf");
  assert.match(sgf, /^[^W]*W\[ii\]\s*;B\[jh\][^;]*LB\[kg:A\]/);
  await upload(later, readFileSync(library));
  await later.waitForURL((url) => !page.url().includes(url.pathname));
  assert.equal((await saved(later, "game.sgf")).match(/;[BW]\[/g)?.length, 318);
});

test("deleting asks first and can be undone, and two pages cannot overwrite each other", async () => {
  const page = await board();
  await load(page, "h8 i9 j8 k7", 4);
  const other = await visit(page.url());
  await isAt(other, "4.k7");
  await press(page, "2.i9");
  await page.click("#remove");
  await press(page, "Cancel");
  await hasNodes(page, 5);
  await page.click("#remove");
  await page.click("#yes");
  await hasNodes(page, 2);
  await press(page, "Undo");
  await hasNodes(page, 5);
  await reads(page, "#saved", /^Saved$/);
  await play(other, "a1");
  await reads(other, "#toast", "go on in a copy");
  await page.reload();
  await hasNodes(page, 5);
  await page.fill("#text", "h8 h8");
  await press(page, "Load");
  await reads(page, "#toast", "h8 is occupied");
  await press(page, "Play on");
  await newGame(page, { opponent: "here" });
  assert.deepEqual(await cells(page, ".stone"), ["h8", "i9"]);
});

test("the chosen rule stands where a file names none, and in every line", async () => {
  const page = await board();
  await page.selectOption("#rule", "renju");
  await load(page, "(;GM[4]SZ[15];B[fj];W[ei];B[gj];W[ig];B[hh];W[gg];B[hi];W[ki])", 8);
  await counts(page, ".foul[data-cell=h10]", 1);
  await press(page, "6.g7");
  await play(page, "a1");
  await page.selectOption("#rule", "standard");
  await press(page, "8.k9");
  await isAt(page, "8.k9");
  assert.deepEqual([await page.inputValue("#rule"), await cells(page, ".foul")], ["standard", []]);
});

test("a move after the end of a game is a variation", async () => {
  const page = await board();
  await load(page, RESIGNED, 3);
  await play(page, "a1");
  await counts(page, "#tree .variation", 1);
  assert.match(await saved(page, "game.txt"), /h8 ?i9 ?j8\s*$/);
});

test("the graph is of the line that is shown, and neither it nor a set-up takes a move away", async () => {
  const page = await board();
  for (const cell of ["h8", "h9", "a1"]) await play(page, cell);
  await press(page, "Back");
  await counts(page, ".stone", 2);
  for (const cell of ["c3", "m3", "c13", "m13", "e5", "k5", "e11", "k11", "b8", "n8"]) await play(page, cell);
  await graph(page);
  await reads(page, "#graph text", "10");
  await page.click("#graph");
  await page.waitForFunction(() => [5, 6, 7].includes(document.querySelectorAll(".stone").length));
  await hasNodes(page, 14);
  await page.selectOption("#tool", "white");
  for (const cell of ["o1", "o2", "o3", "o4"]) await play(page, cell);
  await page.selectOption("#turn", "white");
  await reads(page, "#lines button", /o5.*White wins in 1/);
  await hasNodes(page, 15);
  await press(page, "12.n8");
  await counts(page, ".stone", 12);
});

test("a forced win is a line to step through, and any defence is refuted", async () => {
  const page = await board();
  await load(page, CROSSING_TWOS, 8);
  await press(page, "Find a forced win");
  await reads(page, "#verdict", "Black wins by threats");
  await press(page, "Next");
  await counts(page, ".stone", 9);
  await play(page, "c3");
  await reads(page, "#verdict", "c3 loses to");
  await press(page, "Last");
  await reads(page, "#status", "Black has won");
  await press(page, "8.o15");
  await counts(page, ".stone", 8);
  await page.selectOption("#count", "10");
  await counts(page, "#lines button", 10);
});

test("a reload keeps the graph and the choice of games, a save keeps the facts, and Load ends a set-up", async () => {
  const page = await board(PHONE);
  await page.selectOption("#count", "0");
  await page.selectOption("#tool", "black");
  await load(page, `${RESIGNED}(;GM[4]SZ[9];B[ee])`, 3);
  assert.equal(await page.inputValue("#tool"), "move");
  await graph(page);
  const drawing = async () => (await page.innerHTML("#graph")).replaceAll(/\.\d+/g, "");
  const drawn = await drawing();
  await page.reload();
  await isAt(page, "3.j8");
  assert.ok(drawn.includes("<polygon") && (await drawing()) === drawn);
  await counts(page, "#game option", 2);
  const sgf = await saved(page, "game.sgf");
  for (const fact of ["RE[B+R]", "EV[Spring cup]", "DT[2020-04-01]", "SZ[9]"]) assert.ok(sgf.includes(fact), sgf);

  await page.evaluate(() => scrollTo(0, 0));
  const box = await page.locator("#graph").boundingBox();
  assert.ok(box && box.y + box.height <= PHONE.viewport.height);
  const height = async () => (await page.locator(".stone[data-cell=i9]").boundingBox())?.y ?? 0;
  await page.check("#upright");
  const middle = (await page.locator(".stone[data-cell=h8]").boundingBox())?.y ?? 0;
  assert.ok((await height()) < middle);
  await look(page, "analysis-phone");
  await press(page, "New");
  await page.locator("#game").waitFor({ state: "hidden" });
});

test("the explorer shows games, results and proofs, and plays its moves", async () => {
  const page = await board();
  await reads(page, "#book-total", "Games: 3");
  await page.locator("#book").getByRole("button", { name: "h8" }).click();
  await page.getByRole("img", { name: "Black won 1, drawn 0, White won 1" }).waitFor();
  await reads(page, "#book-games", MARKUP);
  await look(page, "explorer");
  await page.fill("#player", "cy");
  await page.keyboard.press("Enter");
  await reads(page, "#book-total", "Games: 2");
  await page.fill("#player", "");
  await load(page, CROSSING_TWOS, 8);
  await reads(page, "#book .proven", "Black wins");
});

test("the trainer takes either winning move, refuses a wrong one, and remembers", async () => {
  const page = await visit("/puzzles");
  await reads(page, "#status", "to play and win");
  await look(page, "puzzles");
  // Black has an open three, so both g8 and k8 make an open four.
  await upload(page, "h8 a1 i8 a15 j8 o1\nh8 a1 i8 a15 j8 o15");
  await reads(page, "#progress", "0 of 2 solved");
  /** @type {(first: string, fives: string[]) => Promise<void>} */
  async function win(first, fives) {
    await reads(page, "#status", "Black to play and win");
    await play(page, first);
    await reads(page, "#verdict", `Right. ${first} wins`);
    const taken = await cells(page, ".stone");
    await play(page, fives.find((cell) => !taken.includes(cell)) ?? "");
    await reads(page, "#status", "Solved");
  }
  await win("g8", ["f8", "k8"]);
  await press(page, "Next puzzle");
  await reads(page, "#title", "Puzzle 2");
  await reads(page, "#status", "Black to play and win");
  await play(page, "c12");
  await reads(page, "#verdict", "Wrong");
  await click(page, "k8");
  await reads(page, "#toast", "take the move back");
  await press(page, "Take back");
  await win("k8", ["g8", "l8"]);
  await page.setViewportSize(PHONE.viewport);
  await page.reload();
  await reads(page, "#progress", "1 of 2 solved");
  await counts(page, "#list .helped", 1);
  await look(page, "puzzles-phone");
});

test("the trainer finds the wins that a player missed", async () => {
  const page = await visit("/puzzles");
  await reads(page, "#status", "to play and win");
  await page.fill("#player", "ann");
  await upload(page, "(;GM[4]PB[Ann]PW[Bo];B[hh];W[hj];B[ih];W[ij];B[jh];W[jj];B[cl];W[kj])", "#games");
  await reads(page, "#collection", "Missed in file");
  await reads(page, "#title", "game 1, move 7");
});
