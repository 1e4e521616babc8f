import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { methods } from "./methods.js";
import { serve } from "./serve.js";

if (parentPort) serve(parentPort, methods(readFile));
