// The analysis page: which study is open, and files in and out. Opening anything makes a new study, so none is lost.
import { $, add, field } from "../../page/dom.js";
import { confirmed, keep, offerOpen, offerRules, offerSave, onSubmit, recall, report } from "./app.js";
import * as backend from "./backend.js";
import { current, inTurn, onChange, onPress, show, whenMoved } from "./editor.js";
import { gameOfSheet } from "./game.js";
import { addressOf, pageAt } from "./host.js";
import { Study } from "./study.js";

/** @import { Sheet } from "./app.js" */
/** @import { Game } from "./game.js" */

/**
 * Every study that this page has had open, since one may still be saving.
 * @type {Study[]}
 */
const opened = [];
/** @type {File | undefined} */
let file;

/** The rule and the board that the user has chosen, which stand wherever a file names none. */
const terms = () => {
  const { rule, size } = current()?.game.info ?? recall("terms", { rule: "freestyle", size: 15 });
  return { rule, size };
};
const emptyStudy = () => new Study("Untitled", [{ ...terms(), nodes: [] }]);

/**
 * The address names the game and the way to the node: the index of each child that is taken.
 * @param {Study} study
 */
async function enter(study, address = "") {
  const [number, ...way] = address.replace("#", "").split(".").map(Number);
  const game = study.games[number] ?? study.games[0];
  const node = address ? way.reduce((last, index) => last.children[index] ?? last, game.root) : endOf(game);
  await show(study, game, node).catch(() => show(study, game, game.root));
  opened.push(study);
  study.onSaved = () => current().study === study && showStudy();
  [file, $("encoding-field").hidden, $("warnings").textContent, $("saved").textContent] = [undefined, true, "", study.revision ? "Saved" : ""];
  $("game").replaceChildren();
  study.games.forEach((each, index) => add($("game"), "option", { value: index }, titleOf(each, index)));
  $("game-field").hidden = study.games.length < 2;
  await showStudy();
}

/** @param {Game} game */
const endOf = (game) => game.root.line().at(-1) ?? game.root;

/** @type {(game: Game, index: number) => string} */
const titleOf = ({ info }, index) => [`${index + 1}.`, info.players?.filter(Boolean).join(" – "), info.event].filter(Boolean).join(" ");

function showAddress() {
  const { study, game, node } = current();
  const way = node.path().flatMap((step) => step.parent?.children.indexOf(step) ?? []);
  const address = study.revision ? `${addressOf("analysis", study.id)}#${[study.games.indexOf(game), ...way].join(".")}` : addressOf("analysis");
  history.replaceState(null, "", address);
  keep("study", address);
  keep("terms", terms());
  field("game").value = String(study.games.indexOf(game));
}

async function showStudy() {
  const { study } = current();
  showAddress();
  if (document.activeElement !== $("name")) field("name").value = study.name;
  document.title = `${study.name} · Tengen`;
  const studies = await backend.listStudies();
  $("studies").replaceChildren();
  for (const { id, name } of study.revision ? studies : [{ id: study.id, name: "(not stored yet)" }, ...studies]) add($("studies"), "option", { value: id }, name);
  field("studies").value = current().study.id;
}

/** @type {(source: File | string, encoding: string) => Promise<void>} */
async function open(source, encoding) {
  // A file that cannot be read may only need another charset.
  if (source instanceof File) [file, $("encoding-field").hidden, field("encoding").value] = [source, false, encoding];
  const { games, warnings } = await backend.readGames(source, { ...terms(), encoding });
  const name = source instanceof File ? source.name : games[0].players?.filter(Boolean).join(" – ") || source.trim().slice(0, 24);
  const study = new Study(name, games);
  await study.edited();
  await enter(study);
  if (source instanceof File) [file, $("encoding-field").hidden] = [source, false];
  $("warnings").textContent = warnings.join("\n");
  if (warnings.length) report(new Error(warnings[0]));
}

async function start() {
  const handover = recall("handover", "");
  // The board of a release that had no studies.
  const earlier = recall("analysis", /** @type {{sheet: Sheet, game?: {sheet: Sheet}} | null} */ (null));
  const isNamed = Boolean(pageAt(location).id);
  const address = new URL(isNamed ? location.href : recall("study", ""), location.href);
  const { id } = pageAt(address);
  try {
    if (handover && !isNamed) await open(handover, "utf-8");
    else if (earlier && !isNamed) await adopt([earlier.game?.sheet ?? [], earlier.sheet].flat());
    else if (id) await enter(await Study.load(id), address.hash);
  } catch (error) {
    if (isNamed || handover) report(/** @type {Error} */ (error));
  }
  sessionStorage.removeItem("handover");
  if (!current()) await enter(emptyStudy());
}

/** @param {Sheet[]} sheets */
async function adopt(sheets) {
  const study = new Study("Earlier analysis", sheets.map(gameOfSheet));
  await study.edited();
  if (study.revision) keep("analysis", null);
  await enter(study);
}

offerRules();
whenMoved(showAddress);
offerOpen((source) => inTurn(() => open(source, "")));
offerSave((name) => backend.writeGames(current().study.games.map((game) => game.toJSON()), name));
onSubmit("paste", () => inTurn(() => open(field("text").value, "utf-8")));
onChange("encoding", async () => file && open(file, field("encoding").value));
$("game").addEventListener("change", () => {
  const [{ study }, index] = [current(), Number(field("game").value)];
  inTurn(() => show(study, study.games[index], endOf(study.games[index])));
});
$("studies").addEventListener("change", () => {
  const id = field("studies").value;
  inTurn(async () => enter(opened.find((study) => study.id === id && study.isUnsaved()) ?? (await Study.load(id))));
});
$("name").addEventListener("change", () => {
  const { study } = current();
  study.name = field("name").value.trim() || study.name;
  study.edited();
});
onPress("new", () => enter(emptyStudy()));
onPress("discard", async () => {
  const { study } = current();
  if (study.revision && !(await confirmed(`Delete the study "${study.name}", with all its games, for good?`, "Delete"))) return;
  await study.delete();
  await enter(emptyStudy());
});
addEventListener("beforeunload", (event) => opened.some((study) => study.isUnsaved()) && event.preventDefault());
inTurn(start);
