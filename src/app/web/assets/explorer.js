// The server's book, beside the board.
import { $, add, field } from "../../page/dom.js";
import { addButton } from "./app.js";
import { explore } from "./backend.js";
import { inWords } from "./insight.js";

/** @import { Color } from "../../page/board.js" */
/** @import { BookMove, Place, Worth } from "./backend.js" */

/** @type {Record<string, string>} */
const RESULTS = { black: "1–0", white: "0–1", draw: "½–½" };

/** @type {(worth: Worth, color: Color) => string} */
const worthOf = (worth, color) => (worth.proven ? `✓ ${inWords(worth, color)}, proven` : inWords(worth, color));

/** @type {(known: BookMove, color: Color, play: (cell: string) => unknown) => void} */
function addMove(known, color, play) {
  const row = add($("book"), "div", { class: known.proven ? "proven" : "", title: known.comment });
  addButton(row, known.move, () => play(known.move));
  add(row, "span", { class: "count" }, known.games ? known.games.toLocaleString("en") : "");
  const words = add(row, "div", {});
  const decided = known.black + known.draws + known.white;
  if (decided) {
    const bar = add(words, "div", { class: "results", role: "img", "aria-label": `Black won ${known.black}, drawn ${known.draws}, White won ${known.white}` });
    for (const [style, count] of Object.entries({ black: known.black, draws: known.draws, white: known.white })) {
      const share = Math.round((100 * count) / decided);
      /** @type {HTMLElement} */ (add(bar, "span", { class: style }, share >= 15 ? `${share}%` : "")).style.flex = `${count}`;
    }
  }
  add(words, "p", { class: "muted" }, [known.label, worthOf(known, color)].filter(Boolean).join(" · "));
}

/** @type {(place: Place, play: (cell: string) => unknown, signal: AbortSignal) => Promise<void>} */
export async function showBook({ sheet, to_move }, play, signal) {
  // The last position's moves must not be clicked in this one.
  $("book").inert = true;
  const entry = await explore(sheet, field("player").value, signal);
  $("explorer").hidden = !entry;
  if (!entry) return;
  const games = entry.games ? `Games: ${entry.games.toLocaleString("en")}` : entry.moves.length ? "" : "The book has no move here.";
  $("book-total").textContent = [games, worthOf(entry, to_move)].filter(Boolean).join(" · ");
  $("book-comment").textContent = entry.comment;
  for (const id of ["book", "book-games"]) $(id).replaceChildren();
  for (const known of entry.moves) addMove(known, to_move, play);
  for (const { players, result, event, date } of entry.recent.filter((game) => game.players.some(Boolean))) {
    add($("book-games"), "p", { class: "muted" }, [`${players.map((name) => name || "?").join(" – ")} ${RESULTS[result ?? ""] ?? ""}`, event, date].filter(Boolean).join(" · "));
  }
  $("book").inert = false;
}
