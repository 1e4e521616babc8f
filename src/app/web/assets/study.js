// A named set of games that keeps itself stored, at an address of its own.
import { $ } from "../../page/dom.js";
import { randomHex, toast } from "./app.js";
import { deleteStudy, loadStudy, saveStudy } from "./backend.js";
import { Game } from "./game.js";

/** @import { GameJson } from "./game.js" */

const RETRY_MS = 2000;
// Evaluations come several times a second, and are cheap to lose.
const MINOR_MS = 2000;

export class Study {
  /** @type {"edit" | "evaluation" | undefined} */
  #unsaved;
  /** @type {"edit" | "evaluation" | undefined} */
  #saving;
  #isDeleted = false;
  #timer = 0;
  /** Hears when the study is stored, or has moved to a new address. */
  onSaved = () => {};

  /**
   * It is not stored before its first change.
   * @param {string} name
   * @param {GameJson[]} games
   */
  constructor(name, games, id = randomHex(2), revision = 0) {
    this.name = name;
    this.games = games.map((game) => new Game(game));
    this.id = id;
    this.revision = revision;
  }

  /** @param {string} id */
  static async load(id) {
    const { name, games, revision } = await loadStudy(id);
    if (!games.length) throw new Error("this study has no game");
    return new Study(name, games, id, revision);
  }

  /** Whether leaving the page would lose work. */
  isUnsaved() {
    return this.#unsaved === "edit" || this.#saving === "edit";
  }

  edited() {
    this.#unsaved = "edit";
    return this.save();
  }

  evaluated() {
    if (!this.revision || this.#unsaved) return;
    this.#unsaved = "evaluation";
    this.#saveIn(MINOR_MS);
  }

  async delete() {
    if (this.revision) await deleteStudy(this.id);
    [this.#isDeleted, this.#unsaved] = [true, undefined];
  }

  /** One save runs at a time, and takes along the changes that come meanwhile. A failed one is tried again. */
  async save() {
    while (this.#unsaved && !this.#saving && !this.#isDeleted) {
      const kind = this.#unsaved;
      [this.#unsaved, this.#saving] = [undefined, kind];
      try {
        if (kind === "edit") $("saved").textContent = "Saving…";
        await this.#store(kind === "evaluation");
        if (!this.#unsaved) $("saved").textContent = "Saved";
      } catch (error) {
        this.#unsaved = kind === "edit" ? kind : (this.#unsaved ?? kind);
        if (this.#unsaved === "edit") $("saved").textContent = `Not saved yet: ${/** @type {Error} */ (error).message}`;
        return this.#saveIn(RETRY_MS);
      } finally {
        this.#saving = undefined;
      }
    }
  }

  /** @param {boolean} isMinor */
  async #store(isMinor) {
    const revision = await saveStudy(this.id, { name: this.name, revision: this.revision, games: this.games.map((game) => game.toJSON()) }, isMinor);
    if (revision !== undefined) {
      this.revision = revision;
      if (!isMinor) this.onSaved();
    } else if (!isMinor) {
      // Neither page's work may replace the other's.
      [this.id, this.revision, this.name, this.#unsaved] = [randomHex(2), 0, `${this.name} (copy)`, "edit"];
      toast("This study was changed elsewhere, so your changes go on in a copy.");
    }
  }

  /** @param {number} ms */
  #saveIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), ms);
  }
}
