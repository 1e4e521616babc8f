// The static site and the npm package, from a plain file host. SITE names the folder that `bindings/wasm/build --site` wrote.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { CROSSING_TWOS, PHONE, cells, click, counts, downloaded, look, newGame, play, press, reads, tengen, upload, visit } from "./harness.js";

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SITE = process.env.SITE ?? inProject("target/site");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves a folder below the root, with no special header and no compression. Like some hosts, it can take `.html` off.
 * @type {(context: import("node:test").TestContext, folder: string, hidesHtml?: boolean) => Promise<{home: string, sent: [string, number][], cut: () => void}>}
 */
async function host(context, folder, hidesHtml = false) {
  /** @type {[string, number][]} */
  const sent = [];
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url ?? "", "http://host");
    if (hidesHtml && pathname.endsWith(".html")) return response.writeHead(308, { location: pathname.replace(/(index)?\.html$/, "") + search }).end();
    const path = pathname.replace("/club/go/", "") || "index";
    const file = extname(path) ? path : `${path}.html`;
    try {
      const bytes = file === "blank.html" ? Buffer.from("<!doctype html>") : readFileSync(join(folder, file));
      sent.push([file, bytes.length]);
      return response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      return response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => server.close().closeAllConnections();
  context.after(cut);
  return { home: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/club/go/`, sent, cut };
}

/** @param {[string, number][]} sent */
const networks = (sent) => sent.flatMap(([file]) => file.match(/(\w+)\.weights$/)?.[1] ?? []);

/** @type {(page: import("playwright-core").Page, rule: string) => Promise<void>} */
const isKept = (page, rule) =>
  page.evaluate(async (address) => {
    while (!(await caches.match(address))) await new Promise((resolve) => setTimeout(resolve, 50));
  }, `site/networks/${rule}.weights`);

test("the package answers as the command line does, loads one network, and can be stopped", async (context) => {
  const { home, sent } = await host(context, inProject("bindings/wasm/pkg"));
  const page = await visit(`${home}blank.html`);
  const engine = await page.evaluateHandle(async (entry) => (await import(entry)).createEngine(), `${home}browser.js`);
  const stopped = await engine.evaluate((own) => {
    const control = new AbortController();
    const onProgress = (/** @type {{depth: number}} */ { depth }) => depth >= 8 && control.abort();
    return own.bestMove({ rule: "renju", moves: "h8i9j8g9", time_ms: Infinity }, { onProgress, signal: control.signal });
  });
  assert.ok(stopped.depth >= 8);
  assert.deepEqual(networks(sent), ["renju"]);
  for (const position of JSON.parse(readFileSync(inProject("bindings/positions.json"), "utf8"))) {
    const found = await engine.evaluate((own, search) => own.bestMove(search), { ...position, nodes: 20_000 });
    assert.deepEqual({ ...found, time_ms: 0 }, { ...JSON.parse(tengen("best", JSON.stringify(position), "--nodes", "20000", "--json")), time_ms: 0 });
  }
});

test("the site plays and analyses with the network cut", async (context) => {
  const { home, sent, cut } = await host(context, SITE);
  const page = await visit(home);
  await isKept(page, "freestyle");
  const bytes = sent.reduce((sum, [, length]) => sum + length, 0);
  context.diagnostic(`a first visit takes ${bytes} bytes`);
  // A build for debugging has a larger engine.
  assert.ok(bytes - readFileSync(join(SITE, "site/core_bg.wasm")).length < 1.5e6);
  assert.deepEqual([networks(sent), sent.filter(([file]) => file.endsWith(".wasm")).length], [["freestyle"], 1]);
  cut();

  assert.deepEqual(await page.locator("#opponent option").allTextContents(), ["The engine", "A friend, on this screen", "Engine against engine"]);
  await newGame(page, { level: "10", minutes: "5" });
  await play(page, "h8");
  await counts(page, ".stone", 2);
  await press(page, "Hint");
  await counts(page, "#board .best", 1);
  await play(page, (await cells(page, ".best"))[0]);
  await counts(page, ".stone", 4);
  await press(page, "Draw");
  await reads(page, "#notes", "declines");
  await look(page, "site-table");
  await page.reload();
  await counts(page, ".stone", 4);
  await press(page, "Undo");
  await counts(page, ".stone", 2);
  await click(page, "h8");
  await reads(page, "#toast", "h8 is occupied");

  await press(page, "Analyse");
  await counts(page, "#lines button", 3);
  await page.fill("#text", CROSSING_TWOS);
  await press(page, "Load");
  await counts(page, ".stone", 8);
  await press(page, "Find a forced win");
  await reads(page, "#verdict", /Black wins/);
  await press(page, "Graph this line");
  await reads(page, "#judgement", /./);
  await reads(page, "#saved", /^Saved$/);
  await look(page, "site-analysis");
  await page.reload();
  await counts(page, "#studies option", 2);
  await page.selectOption("#rule", "renju");
  await reads(page, "#toast", "renju.weights cannot be loaded");
});

test("on a phone, from a host that takes .html off: a game is saved, listed, and taken over by another tab", async (context) => {
  const { home, cut } = await host(context, SITE, true);
  const page = await visit(`${home}index.html`, PHONE);
  await page.selectOption("#rule", "renju");
  await isKept(page, "renju");
  await look(page, "site-lobby-phone");
  cut();
  await newGame(page, { opponent: "here", size: "9" });
  for (const cell of ["a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4", "a5"]) await play(page, cell);
  await reads(page, "#status", "Black wins");
  await look(page, "site-table-phone");
  const sgf = readFileSync(await downloaded(page, () => page.selectOption("#save", "game.sgf")), "utf8");
  assert.match(sgf, /RE\[B\+/);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await reads(page, "#status", "opened in another tab");
  await other.close();
  await page.click("#to-lobby");
  await page.getByRole("link", { name: "Open", exact: true }).click();
  await counts(page, ".stone", 9);
  await page.goto(`${home}analysis`);
  await reads(page, "nav [aria-current]", "Analysis");
  await reads(page, "#status", "to move");
  await upload(page, sgf);
  await counts(page, ".stone", 9);
  await page.goto(`${home}puzzles`);
  await page.locator("#board .stone").first().waitFor();
  await page.goto(`${home}flip`);
  await reads(page, "main", "Pick a cell that shows +");
  await page.goto(`${home}table?id=nothing`);
  await reads(page, "#status", "no such table");
});

test("a store of version 1 opens", async (context) => {
  const { home } = await host(context, SITE);
  const page = await visit(`${home}blank.html`);
  await page.evaluate(async (kept) => {
    const request = indexedDB.open("tengen", 1);
    request.addEventListener("upgradeneeded", () => {
      const store = request.result.createObjectStore("kept");
      for (const [key, value] of Object.entries(kept)) store.put(value, key);
    });
    await new Promise((resolve) => request.addEventListener("success", resolve));
  }, JSON.parse(readFileSync(inProject("tests/fixtures/site-v1.json"), "utf8")));
  await page.goto(`${home}table.html?id=kept`);
  await reads(page, "#status", "resigned");
  assert.deepEqual(await cells(page, ".stone"), ["h8", "i9"]);
  await page.goto(`${home}analysis.html?id=kept`);
  await counts(page, ".stone", 2);
  assert.deepEqual([await page.inputValue("#name"), await page.inputValue("#comment")], ["Kept", "a comment"]);
});
