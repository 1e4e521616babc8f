// The connection to a table, which comes back by itself after a drop or a stall.

const RETRY_MS = 1000;
/** The server sends a beat every 1.5 s. */
const SILENCE_MS = 4000;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /**
   * The commands that await their answers, oldest first.
   * @type {{resolve: (value: void) => void, reject: (error: Error) => void}[]}
   */
  #waiting = [];
  #timer = 0;
  /** @type {string} */
  #id;
  /** @type {() => object} */
  #guest;
  /** @type {(message: any) => void} */
  #receive;
  /** @type {() => void} */
  #dropped;

  /**
   * @param {string} id
   * @param {() => object} guest
   * @param {(message: any) => void} receive
   * @param {() => void} dropped
   */
  constructor(id, guest, receive, dropped) {
    [this.#id, this.#guest, this.#receive, this.#dropped] = [id, guest, receive, dropped];
    this.#connect();
  }

  /**
   * Resolves once the table has stored the command, and throws its refusal.
   * @param {unknown} command
   * @returns {Promise<void>}
   */
  send(command) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("there is no connection to the table");
      this.#socket.send(JSON.stringify(command));
      this.#waiting.push({ resolve, reject });
    });
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/app/tables/${this.#id}`));
    socket.addEventListener("open", () => socket.send(JSON.stringify(this.#guest())));
    socket.addEventListener("message", ({ data }) => socket === this.#socket && this.#hear(JSON.parse(data)));
    socket.addEventListener("close", () => socket === this.#socket && this.#retry());
    this.#after(SILENCE_MS, () => this.#retry());
  }

  /** @param {{done?: boolean, error?: string, closed?: boolean}} message */
  #hear(message) {
    this.#after(SILENCE_MS, () => this.#retry());
    if (message.closed) this.#hangUp();
    else if (message.error) this.#waiting.shift()?.reject(new Error(message.error));
    else if (message.done) this.#waiting.shift()?.resolve();
    this.#receive(message);
  }

  /** A stalled socket takes minutes to close, so it is not waited for. */
  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error("the connection dropped before that was confirmed"));
  }

  #retry() {
    this.#hangUp();
    this.#dropped();
    this.#after(RETRY_MS, () => this.#connect());
  }

  /** @type {(ms: number, act: () => void) => void} */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
