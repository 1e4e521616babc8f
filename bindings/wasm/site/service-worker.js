// Keeps the site in the browser: its files from the first visit, and each network from its first use.
// A new version takes over once every tab of the old one is closed, so that no page mixes the two.

/**
 * `write.js` fills this in.
 * @type {{version: string, files: string[]}}
 */
const SITE = { version: "", files: [] };

/** @typedef {Event & {request: Request, waitUntil: (work: Promise<unknown>) => void, respondWith: (response: Promise<Response>) => void}} Task */
/** @type {{registration: {scope: string}, clients: {claim: () => Promise<void>}, addEventListener: (kind: string, hear: (task: Task) => void) => void}} */
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
// Other sites on the same host share its caches.
const CACHE = `${scope} ${SITE.version}`;

/** @type {Map<string, Promise<Response>>} */
const underWay = new Map();

/** @type {(cache: Cache, address: string) => Promise<Response>} */
async function keep(cache, address) {
  const fetched = await fetch(address, { cache: "no-cache" });
  if (!fetched.ok) return fetched;
  // A page may not be given a response that was redirected, and some hosts redirect to take `.html` off.
  const headers = [...fetched.headers].filter(([name]) => !["content-encoding", "content-length", "vary"].includes(name));
  const response = new Response(await fetched.blob(), { headers });
  // With no room to keep a network, the engine still works online.
  await cache.put(address, response.clone()).catch((error) => address.endsWith(".weights") || Promise.reject(error));
  return response;
}

const oldCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);

async function install() {
  const cache = await caches.open(CACHE);
  // The rules that worked offline go on doing so.
  const known = await Promise.all((await oldCaches()).map(async (name) => (await caches.open(name)).keys()));
  const networks = known.flat().map(({ url }) => url).filter((url) => url.endsWith(".weights"));
  const responses = await Promise.all([...SITE.files.map((file) => scope + file), ...new Set(networks)].map((address) => keep(cache, address)));
  if (!responses.every(({ ok }) => ok)) throw new Error("a file of the site is missing");
}

async function activate() {
  const old = await oldCaches();
  await Promise.all([...old.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** @param {Request} request */
async function respond(request) {
  const [cache, address] = [await caches.open(CACHE), request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html")];
  const kept = (await cache.match(address)) ?? (await cache.match(`${address}.html`));
  if (kept || !address.endsWith(".weights")) return kept ?? fetch(request);
  const response = underWay.get(address) ?? keep(cache, address).finally(() => underWay.delete(address));
  underWay.set(address, response);
  return (await response).clone();
}

worker.addEventListener("install", (task) => task.waitUntil(install()));
worker.addEventListener("activate", (task) => task.waitUntil(activate()));
worker.addEventListener("fetch", (task) => task.request.method === "GET" && task.request.url.startsWith(scope) && task.respondWith(respond(task.request)));
