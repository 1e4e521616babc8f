// The pages, as people use them.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { MARKUP, PHONE, cells, click, counts, downloaded, folder, look, newGame, play, press, reads, restartServer, tengen, upload, visit } from "./harness.js";

test("a whole game against the engine, by pointer and by keyboard", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "engine", level: "4", minutes: "5" });
  await page.locator("#board").focus();
  for (const key of ["ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await counts(page, ".stone", 2);
  assert.deepEqual(await cells(page, ".black.stone"), ["g7"]);
  await click(page, "g7");
  await reads(page, "#toast", "g7 is occupied");
  await press(page, "Undo");
  await counts(page, ".stone", 0);
  await press(page, "Hint");
  await counts(page, "#board .best", 1);

  // Stones three apart on the rim make nothing, so the engine wins.
  const rim = [..."adgjm"].flatMap((column) => [`${column}1`, `${column}15`]).concat(["a4", "a7", "a10", "o4", "o7", "o10"]);
  for (const cell of rim) {
    await reads(page, "#status", /Black to move|wins/);
    if ((await page.innerText("#status")).includes("wins")) break;
    if (!(await cells(page, ".stone")).includes(cell)) await play(page, cell);
  }
  await reads(page, "#status", "White wins");
  assert.ok((await cells(page, ".white.winning")).length >= 5);
  await look(page, "engine");
  const saved = await downloaded(page, () => page.selectOption("#save", "game.sgf"));
  assert.equal(JSON.parse(tengen("show", saved, "--json")).result, "white");
  await press(page, "Restart");
  await counts(page, ".stone", 0);
});

test("two players and a watcher, with undo, a reload, a restart of the server, resigning and leaving", async () => {
  const black = await visit("/");
  await look(black, "new");
  await newGame(black, { name: MARKUP, opponent: "listed", rule: "renju" });
  await reads(black, "#status", "Waiting for a player");
  const white = await visit("/", PHONE);
  await reads(white, "#listed", MARKUP);
  await look(white, "lobby-phone");
  await white.getByRole("link", { name: "Take White" }).click();
  await reads(white, ".seat.white", "you");
  await white.fill("#name", "Second");
  await white.keyboard.press("Enter");
  await reads(black, ".seat.white", "Second");
  const watcher = await visit("/", { colorScheme: "dark" });
  await watcher.getByRole("link", { name: "Watch" }).click();
  await reads(black, "#watchers", "Watching: Guest");

  for (const [ply, cell] of ["f10", "e9", "g10", "i7", "h8", "g7", "h9", "k9"].entries()) await play([black, white][ply % 2], cell);
  await counts(black, ".foul[data-cell=h10]", 1);
  await click(black, "h10");
  await reads(black, "#toast", "h10 is forbidden to Black: double three");
  await click(watcher, "a1");
  await reads(watcher, "#toast", "you hold no seat");

  await black.fill("#message", `${MARKUP} hello`);
  await black.keyboard.press("Enter");
  await reads(watcher, "#notes", `${MARKUP}: ${MARKUP} hello`);
  await reads(watcher, ".seat.black", MARKUP);
  assert.equal(await watcher.locator("main img").count(), 0);

  await press(white, "Undo");
  await press(black, "Decline");
  await reads(white, "#notes", "declines");
  await press(white, "Undo");
  await reads(watcher, "#asked", "Second asks to take back Second's k9.");
  await Promise.all([look(white, "table-phone"), look(watcher, "table-dark")]);
  await press(black, "Agree");
  await counts(watcher, ".stone", 7);

  await white.reload();
  await counts(white, ".stone", 7);
  await black.setViewportSize({ width: 900, height: 600 });
  await play(white, "k10");
  await restartServer();
  await reads(black, "#status", "Reconnecting");
  await reads(black, "#status", "Black to move");
  await play(black, "c3");
  await counts(white, ".stone", 9);
  await press(white, "Resign");
  await white.click("#yes");
  await reads(watcher, "#status", "Black wins: White resigned");

  await press(white, "Restart");
  await press(black, "Agree");
  await counts(black, ".stone", 0);
  await play(black, "h8");
  await play(white, "h9");
  await counts(black, ".stone", 2);
  await press(black, "Leave");
  await press(black, "Cancel");
  await press(black, "Leave");
  await black.click("#yes");
  await reads(black, "h1", "New game");
  await reads(watcher, "#status", "White wins: Black left the game");
  await press(watcher, "Take this seat");
  await reads(watcher, ".seat.black", "next: you");
});

test("an RIF opening", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "here", rule: "renju", opening: "rif" });
  await click(page, "a1");
  await reads(page, "#toast", "move 1 must be on h8");
  for (const cell of ["h8", "h7", "h6"]) await play(page, cell);
  await press(page, "Take Black");
  await play(page, "h9");
  await click(page, "g7");
  await click(page, "i7");
  await reads(page, "#toast", "i7 is the same as g7 under symmetry");
  await click(page, "g9");
  await reads(page, "#prompt", "Keep one of the black fifth moves");
  assert.deepEqual(await cells(page, ".fifth"), ["g7", "g9"]);
  await look(page, "rif");
  await play(page, "g9");
  await reads(page, "#status", "White to move");

  await page.goto(new URL("/", page.url()).href);
  await newGame(page, { opponent: "engine", side: "1" });
  await press(page, "Take White");
  await reads(page, "#prompt", "Place a white stone");
  await play(page, "a1");
  await counts(page, ".fifth", 2);
  await play(page, (await cells(page, ".fifth"))[1]);
  await reads(page, "#status", "White to move");
});

test("a Taraguchi-10 opening with ten fifth moves, and its way to the analysis board", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "here", rule: "renju", opening: "taraguchi10" });
  for (const [cell, color] of [["h8", "White"], ["h9", "Black"], ["i9", "White"]]) {
    await play(page, cell);
    await press(page, `Take ${color}`);
  }
  await play(page, "g7");
  await look(page, "taraguchi");
  await page.getByRole("button", { name: /ten/ }).click();
  for (let row = 1; row <= 10; row++) {
    await click(page, `b${row}`);
    await counts(page, ".fifth", row);
  }
  await play(page, "b3");
  await reads(page, "#status", "White to move");
  await press(page, "Analyse");
  await reads(page, "#players", "Taraguchi-10");
  await counts(page, ".stone", 5);
});

test("two engines play by themselves", async () => {
  const page = await visit("/");
  await newGame(page, { opponent: "engines", "black-level": "1", level: "2", size: "9x7" });
  await page.locator(".stone").nth(2).waitFor();
  await reads(page, "#terms", "9x7");
});

test("the flip puzzle, won and replayed", async () => {
  const page = await visit("/flip");
  const board = () => page.$$eval("#cells button", (all) => all.map((cell) => (cell.matches(".plus") ? "+" : "-")).join(""));
  await reads(page, "#status", "Your move");
  await page.locator("#cells button").first().click();
  await reads(page, "#reply", "cell 0 shows -");
  await press(page, "Hint");
  await counts(page, ".hinted", 1);
  const boards = Array(3).fill(await board());
  for (const [index, cell] of JSON.parse(tengen("flip", "solve", "--json")).moves.entries()) {
    await (index % 2 ? page.keyboard.press(String(cell)) : page.locator("#cells button").nth(cell).click());
    await reads(page, "#reply", `Move ${index + 1}:`);
    boards.push(await board());
    if (index === 5) await page.reload().then(() => reads(page, "#reply", "Move 6:"));
  }
  await reads(page, "#status", "You won in 11 moves.");

  await press(page, "Replay");
  await reads(page, "#status", "Replay: input");
  await reads(page, "#status", "You won in 11 moves.");
  await press(page, "First");
  for (const expected of boards) {
    assert.equal(await board(), expected);
    await press(page, "Next");
  }
  await look(page, "flip");
  const record = await downloaded(page, () => press(page, "Save"));
  assert.match(tengen("flip", "replay", record, "--delay-ms", "0"), /Refused[^]*You won in 11 moves/);
  await upload(page, readFileSync(record, "utf8").replace('"input":"4"', '"input":"5"'));
  await reads(page, "#toast", "line 4");
  await page.setViewportSize(PHONE.viewport);
  await look(page, "flip-phone");
});

test("tic-tac-toe against the computer, and with stones that are lifted", async () => {
  const page = await visit("/tictactoe", PHONE);
  /** @param {string} name */
  const cell = (name) => page.getByRole("button", { name: new RegExp(`^${name} `) });
  for (let stones = 1; !/wins|Draw/.test(await page.innerText("#status")); stones++) {
    await page.getByRole("button", { name: /empty/ }).first().tap();
    await counts(page, ".x", stones);
    await reads(page, "#status", /X to move|wins|Draw/);
  }
  assert.match(await page.innerText("#status"), /O wins|Draw/);
  for (const [id, value] of Object.entries({ computer: "none", size: "5", placing: "1" })) await page.selectOption(`#${id}`, value);
  await counts(page, "#cells button", 25);
  for (const name of ["A1", "A3", "B1", "C3", "E2", "E3", "A5", "B4", "C5", "E5", "C1"]) await cell(name).tap();
  await page.getByRole("button", { name: "C1 X" }).waitFor();
  await cell("C1").tap();
  await reads(page, "#toast", /occupied/);
  assert.equal(await cell("A1").textContent(), "");
  await look(page, "tictactoe-phone");
  await page.reload();
  for (const name of ["B2", "D1"]) await cell(name).tap();
  await page.getByRole("button", { name: "D1 X" }).waitFor();
  await cell("E4").tap();
  await reads(page, "#status", "O wins");
});

test("the reports of a review and of a match draw the same board", async () => {
  tengen("review", "h8i9j8i8i7", "--nodes", "500", "--html", "review.html");
  const page = await visit(pathToFileURL(join(folder, "review.html")).href);
  await press(page, "Last");
  await counts(page, "#board :is(.black, .white)", 5);
  await counts(page, "#graph polygon", 1);
  await look(page, "review");
  tengen("match", "tengen", "tengen", "--pairs", "1", "--nodes", "200", "--html", "match.html");
  await page.goto(pathToFileURL(join(folder, "match.html")).href);
  await page.keyboard.press("Home");
  await press(page, "Next");
  await counts(page, "#board .black", 1);
  await look(page, "match");
});

test("the page of a training run draws a line for each rule and a row for each round", async () => {
  tengen(..."train run --share caro --share renju --rounds 3 --from embedded --size 9 --games 12 --nodes 20 --epochs 1 --pairs 2".split(" "));
  for (const [name, options] of Object.entries({ rounds: {}, "rounds-phone": PHONE })) {
    const page = await visit(pathToFileURL(join(folder, "run", "rounds.html")).href, options);
    await counts(page, "#chart polyline", 2);
    await counts(page, "#chart circle", 3);
    await counts(page, "#tables table:last-child tr:has(td)", 3);
    await look(page, name);
  }
});

test("tic-tac-toe shows a move at once, and neither a click meanwhile nor a failure moves for the computer", async () => {
  const page = await visit("/tictactoe");
  const cell = (/** @type {string} */ name) => page.getByRole("button", { name: new RegExp(`^${name} `) });
  const failure = new EventEmitter();
  await reads(page, "#status", "X to move");
  await page.route("**/app/tictactoe", (route) => (route.request().postDataJSON().wants_move ? once(failure, "now").then(() => route.abort()) : route.continue()));
  await cell("A1").click();
  await counts(page, ".x", 1);
  await cell("C3").click();
  failure.emit("now");
  await reads(page, "#status", "The computer has not moved");
  await page.unrouteAll();
  await cell("C2").click();
  await reads(page, "#status", "X to move");
  assert.deepEqual(await page.$$eval("#cells :is(.x, .o)", (all) => all.map((one) => one.ariaLabel)), ["A1 X", "B2 O"]);
});

test("flip replays the record that is being watched, and an empty file is none", async () => {
  const page = await visit("/flip");
  await reads(page, "#status", "Your move");
  await upload(page, "");
  await reads(page, "#toast", "that is not a record of the flip puzzle");
  await upload(page, readFileSync(new URL("../fixtures/flip-v1.jsonl", import.meta.url)));
  await press(page, "Last");
  const length = await page.getAttribute("#ply", "max");
  await press(page, "Replay");
  await reads(page, "#status", `of ${length}`);
  await press(page, "Back to the game");
  await reads(page, "#status", "Your move");
});
