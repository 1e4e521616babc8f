// The connection to a table, which comes back by itself after a drop.
import { guest } from "./app.js";

const RETRY_MS = 1000;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;

  /**
   * @param {string} id
   * @param {(message: any) => void} receive
   * @param {() => void} dropped
   */
  constructor(id, receive, dropped) {
    const connect = () => {
      const socket = new WebSocket(`${location.origin.replace("http", "ws")}/app/tables/${id}`);
      let isTurnedAway = false;
      socket.addEventListener("open", () => socket.send(JSON.stringify(guest())));
      socket.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        isTurnedAway = message.closed === true;
        receive(message);
      });
      socket.addEventListener("close", ({ wasClean }) => {
        if (isTurnedAway) return;
        dropped();
        setTimeout(connect, wasClean ? 0 : RETRY_MS);
      });
      this.#socket = socket;
    };
    connect();
  }

  /** @param {unknown} command */
  async send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("there is no connection to the table");
    this.#socket.send(JSON.stringify(command));
  }

  /** Connects again, under the guest's present name. */
  renew() {
    this.#socket?.close();
  }
}
