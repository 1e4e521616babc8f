// The files that a worker loads. Each address is spelt out, so that a bundler finds them.

export const CORE = new URL("./core_bg.wasm", import.meta.url);

/** @type {Record<string, URL>} */
export const NETWORKS = {
  freestyle: new URL("./networks/freestyle.weights", import.meta.url),
  standard: new URL("./networks/standard.weights", import.meta.url),
  renju: new URL("./networks/renju.weights", import.meta.url),
  caro: new URL("./networks/caro.weights", import.meta.url),
  caro6: new URL("./networks/caro6.weights", import.meta.url),
};

/** @param {URL} address */
export async function download(address) {
  const response = await fetch(address).catch(() => undefined);
  const name = address.pathname.split("/").at(-1);
  if (!response?.ok) throw new Error(`${name} cannot be loaded: ${response ? `its host answers ${response.status}` : "there is no connection"}`);
  return new Uint8Array(await response.arrayBuffer());
}
