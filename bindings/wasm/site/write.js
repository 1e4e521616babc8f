// Adds the server's pages to a folder whose `site/` holds the engine, and makes their addresses relative.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const APP = fileURLToPath(new URL("../../../src/app/", import.meta.url));
const PAGES = { index: "lobby", table: "table", analysis: "analysis", puzzles: "puzzles", flip: "flip", tictactoe: "tictactoe" };
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

const folder = resolve(process.argv[2]);
/** @param {string} path */
const source = (path) => readFileSync(join(APP, path), "utf8");

for (const place of ["page", "web/assets"]) {
  cpSync(join(APP, place), join(folder, place), { recursive: true, filter: (path) => !/\.(rs|html)$/.test(path) });
}
writeFileSync(join(folder, "web/assets/host.js"), 'export * from "../../site/host.js";\n');

const core = await import(pathToFileURL(join(folder, "site/core.js")).href);
core.initSync({ module: readFileSync(join(folder, "site/core_bg.wasm")) });
for (const [name, markup] of Object.entries(PAGES)) {
  const page = (source("web/assets/frame.html") + source(`web/assets/${markup}.html`))
    .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n<title>`)
    .replace("<!-- steps -->", source("page/steps.html"))
    .replace("<!-- opening rules -->", core.openingOptions())
    .replaceAll(/(href|src)="\/([^"]*)"/g, (_, key, path) => `${key}="${path.includes(".") ? path : `${path || "index"}.html`}"`);
  writeFileSync(join(folder, `${name}.html`), page);
}

const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => statSync(join(folder, path)).isFile()).toSorted();
const version = paths.reduce((hash, path) => hash.update(readFileSync(join(folder, path))), createHash("sha256")).digest("hex");
const files = paths.filter((path) => /\.(html|js|css|svg|txt|wasm)$/.test(path)).map((path) => path.replaceAll(sep, "/"));
const worker = readFileSync(new URL("service-worker.js", import.meta.url), "utf8");
writeFileSync(join(folder, "service-worker.js"), worker.replace('{ version: "", files: [] }', JSON.stringify({ version, files })));
