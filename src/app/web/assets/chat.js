// A table's messages.
import { $, add, field } from "../../page/dom.js";
import { onClick, onSubmit } from "./app.js";

/** @typedef {{name: string | null, text: string}} Note */

/** @type {(parent: Element, note: Note) => void} */
function write(parent, { name, text }) {
  if (name) add(parent, "b", {}, `${name}: `);
  parent.append(text);
}

/**
 * Adds the notes that are new. After a reconnection the server sends all of them again.
 * @type {(notes: Note[], from: number) => void}
 */
export function showNotes(notes, from) {
  const log = $("notes");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  const fresh = notes.slice(log.children.length - from);
  for (const note of fresh) write(add(log, "p", { class: note.name ? "" : "muted" }), note);
  if (isAtEnd) log.scrollTop = log.scrollHeight;
  // On a small screen the messages are out of sight, so the latest shows beside the board.
  const latest = fresh.findLast(({ name }) => name);
  if (!latest) return;
  $("latest").replaceChildren();
  write($("latest"), latest);
}

/** @param {(text: string) => Promise<void>} say */
export function offerChat(say) {
  onSubmit("chat", async () => {
    const text = field("message").value;
    if (text.trim()) await say(text);
    // Only now is it safe. Whatever was typed meanwhile stays.
    if (field("message").value.startsWith(text)) field("message").value = field("message").value.slice(text.length);
  });
  onClick("latest", () => $("chat").scrollIntoView({ block: "end" }));
}
