// A table's two seats, and their clocks.
import { $, add } from "../../page/dom.js";
import { addButton, capital, once, redraw } from "./app.js";

/** @import { Color } from "../../page/board.js" */
/**
 * The name is that of who plays or played the game shown. A successor has sat down since it ended.
 * @typedef {{player: string, color: Color, name: string | null, is_mine: boolean, clock_ms: number | null,
 *   is_turn?: boolean, is_free?: boolean, is_away?: boolean, is_running?: boolean, successor?: string | null}} Seat
 */

const LOW_MS = 20_000;

/** @type {Seat[]} */
let shown = [];
let receivedAt = 0;

/**
 * @param {Seat[]} seats
 * @param {((player: string) => unknown) | undefined} sit for a guest who may take a free seat
 */
export function showSeats(seats, sit) {
  [shown, receivedAt] = [seats, performance.now()];
  const timeless = seats.map((seat) => ({ ...seat, clock_ms: 0, is_running: false }));
  redraw("seats", { timeless, maySit: Boolean(sit) }, (element) => {
    for (const { player, color, name, is_mine, is_turn, is_free, is_away, successor } of seats) {
      const row = add(element, "div", { class: `seat ${color} ${is_turn ? "turn" : ""}`, title: capital(color) });
      if (name) add(row, "b", {}, name);
      if (is_free && sit) addButton(row, name ? "Take this seat" : `Take ${capital(color)}`, once(() => sit(player)), "primary");
      else if (is_free) add(row, "span", { class: "muted" }, name ? "has left" : "Free seat");
      else add(row, "span", { class: "muted" }, successor ? `next: ${successor}` : is_mine ? "you" : is_away ? "away" : "");
      add(row, "time", {});
    }
  });
  $("seats").classList.remove("stale");
  showClocks();
}

/** Without a connection nobody knows how the clocks stand, so they stop. */
export function freezeClocks() {
  shown = [];
  $("seats").classList.add("stale");
}

function showClocks() {
  shown.forEach(({ clock_ms, is_running }, index) => {
    if (clock_ms === null) return;
    const left = Math.max(0, clock_ms - (is_running ? performance.now() - receivedAt : 0));
    const [element, seconds] = [$("seats").querySelectorAll("time")[index], Math.ceil(left / 1000)];
    element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    element.classList.toggle("low", left < LOW_MS);
  });
}

setInterval(showClocks, 200);
