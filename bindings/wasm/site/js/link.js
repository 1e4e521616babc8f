// A table that lives in the page. As on the server, a change is stored first, and only then shown.
import { Sitting } from "./core.js";
import { append, read } from "./tables.js";
import { search } from "./workers.js";

const RETRY_MS = 2000;

export class Link {
  /** @type {Sitting | undefined} */
  #sitting;
  #log = "";
  /** @type {Promise<unknown>} */
  #last;
  #tick = 0;
  /** @type {{name: string | undefined, stop: AbortController} | undefined} */
  #duty;
  #isHinting = false;
  #isHalted = false;
  /** @type {string} */
  #id;
  /** @type {() => object} */
  #guest;
  /** @type {(message: any) => void} */
  #receive;

  /**
   * @param {string} id
   * @param {() => object} guest
   * @param {(message: any) => void} receive
   * @param {() => void} [_dropped] never happens here
   */
  constructor(id, guest, receive, _dropped) {
    [this.#id, this.#guest, this.#receive] = [id, guest, receive];
    // Two tabs would each run the clocks and the engine, so the later one takes the table over.
    const tabs = new BroadcastChannel(`tengen table ${id}`);
    tabs.addEventListener("message", () => this.#close("this table has been opened in another tab"));
    tabs.postMessage("opened");
    // A page that comes back from the history would charge the clock for the time away.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    addEventListener("pagehide", () => this.#halt());
    this.#last = this.#open().catch((error) => this.#close(error.message));
  }

  /**
   * Resolves once the command is stored, and throws its refusal.
   * @param {unknown} command
   * @returns {Promise<void>}
   */
  send(command) {
    return this.#inTurn(async (sitting) => {
      if (command === "hint" && this.#isHinting) throw new Error("a hint is on its way");
      if (sitting.nextTick() === 0) await this.#commit(sitting);
      await this.#commit(sitting, sitting.judge(JSON.stringify(this.#guest()), JSON.stringify(command)));
      if (command === "hint") this.#findHint().catch((error) => this.#receive({ notice: error.message }));
    });
  }

  async #open() {
    this.#log = await read(this.#id);
    this.#duty?.stop.abort();
    this.#duty = undefined;
    if (!this.#isHalted) this.#carryOn((this.#sitting = new Sitting(this.#log)));
  }

  /** @type {(step: (sitting: Sitting) => Promise<void>) => Promise<void>} */
  #inTurn(step) {
    const done = this.#last.then(() => (this.#sitting ? step(this.#sitting) : Promise.reject(new Error("the table has closed"))));
    this.#last = done.catch(() => {});
    return done;
  }

  /**
   * With no deed it stores the clock.
   * @type {(sitting: Sitting, deed?: string) => Promise<void>}
   */
  async #commit(sitting, deed) {
    const line = sitting.entry(deed, Date.now());
    if (!(await append(this.#id, this.#log, line))) {
      // The tab that had the table stored something at the last moment.
      await this.#open().catch((error) => this.#close(error.message));
      throw new Error("the board has just changed");
    }
    this.#log += line;
    sitting.confirm();
    if (this.#sitting) this.#carryOn(sitting);
  }

  /**
   * Shows the table, and starts what it waits for.
   * @param {Sitting} sitting
   */
  #carryOn(sitting) {
    this.#receive(JSON.parse(sitting.message(JSON.stringify(this.#guest()))));
    const [wait, name] = [sitting.nextTick(), sitting.duty()];
    clearTimeout(this.#tick);
    if (wait !== undefined) this.#tick = setTimeout(() => this.#storeClock(), wait);
    if (name === this.#duty?.name) return;
    this.#duty?.stop.abort();
    this.#duty = { name, stop: new AbortController() };
    if (name) this.#discharge(sitting.pace(), this.#duty.stop.signal);
  }

  /**
   * The engine's move, or its answer to an offer. A network that cannot be loaded now may be later.
   * @type {(wait: number, signal: AbortSignal) => Promise<void>}
   */
  async #discharge(wait, signal) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      const deed = await search("duty", new TextEncoder().encode(this.#log), { signal });
      await this.#inTurn(async (sitting) => (signal.aborted ? undefined : this.#commit(sitting, deed)));
    } catch (error) {
      if (signal.aborted) return;
      this.#receive({ notice: /** @type {Error} */ (error).message });
      this.#discharge(RETRY_MS, signal);
    }
  }

  /** If that fails, the next command charges the time. */
  #storeClock() {
    this.#inTurn((sitting) => this.#commit(sitting)).catch((error) => this.#receive({ notice: error.message }));
  }

  async #findHint() {
    this.#isHinting = true;
    const hint = await search("hint", new TextEncoder().encode(this.#log), {}).finally(() => (this.#isHinting = false));
    await this.#inTurn(async (sitting) => {
      sitting.setHint(hint);
      this.#carryOn(sitting);
    });
  }

  #halt() {
    clearTimeout(this.#tick);
    this.#duty?.stop.abort();
    [this.#sitting, this.#isHalted] = [undefined, true];
  }

  /** @param {string} cause */
  #close(cause) {
    this.#halt();
    this.#receive({ error: cause, closed: true });
  }
}
