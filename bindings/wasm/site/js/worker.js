// One of the page's workers.
import { answer, Engine, Job, save } from "./core.js";
import { download, NETWORKS } from "./files.js";
import { load } from "./load.js";
import { serve } from "./serve.js";
import { checkSignal } from "./stop.js";

/** Enough for two engines that play each other, or for an opponent and hints. */
const MOST_ENGINES = 2;

/**
 * The latest comes last. Each has one rule and one level: what it learned at another would make a low one too strong.
 * @type {Map<string, Engine>}
 */
const engines = new Map();

/** @param {Job} job */
async function engineFor(job) {
  const duty = `${job.rule()} ${job.level()}`;
  const engine = engines.get(duty) ?? new Engine(await download(NETWORKS[job.rule()]));
  engines.delete(duty);
  engines.set(duty, engine);
  for (const [old, unused] of [...engines].slice(0, -MOST_ENGINES)) {
    engines.delete(old);
    unused.free();
  }
  return engine;
}

serve(self, {
  start: checkSignal,
  answer: (_, route, query, body) => load().then(() => answer(route, query, body)),
  save: (_, name, games) => load().then(() => save(name, games)),
  async search(progress, route, body) {
    await load();
    const job = new Job(route, body);
    return job.run(await engineFor(job), progress);
  },
});
