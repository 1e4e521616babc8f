// The package in a browser.
import { browserPort } from "./channel.js";
import { creator } from "./engine.js";

export const createEngine = creator(() => browserPort(new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" })));
