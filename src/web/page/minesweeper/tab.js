// The Minesweeper tab: what clicks and keys do, and what is asked after each.

import { attempt, busy, Channel, OUT_OF_TIME, Refusal, randomSeed } from "../api.js";
import { Board } from "../board.js";
import { button, element, fill, input } from "../dom.js";
import { download, offerDimacs } from "../files.js";
import { offerSteps } from "../player.js";
import { History } from "../store.js";
import { blank, clicked, fileOf, isClosed, markAt, marked, sizeOf, unflagged } from "./position.js";
import { offerSetup } from "./setup.js";
import { draw } from "./view.js";

/** @import { Cell } from "../board.js" */
/** @import { Position, State } from "./position.js" */
/** @import { Analysis, Why } from "./view.js" */

/** @type {State} */
const FIRST = { position: blank(16, 16, 40), game: { board: null, state: "playing" } };
const NO_BOARD = "No board without guesses was found: try fewer mines, or a longer --timeout.";

const history = new History("minesweeper", FIRST, refresh);
const channels = { analysis: new Channel(), why: new Channel(), move: new Channel() };
const slot = element("minesweeper-error");
const board = new Board(element("minesweeper-board"), {
  select: explain,
  press,
  drag: paint,
  alternate: flag,
  type,
});

/** @type {{analysis: Analysis | null, why: Why | null}} */
const answers = { analysis: null, why: null };
/** Settles when the newest analysis has come or failed. */
let analyzed = Promise.resolve(true);
/** The moves that wait for the server, so that quick clicks all count, and in order. */
let queue = { last: Promise.resolve(true) };

const redraw = () => draw(board, history.now, answers, history.canUndo);

/** A player's flags may be wrong, and a wrong flag would make a mine look safe. */
function trusted() {
  const { position, game } = history.now;
  return game || !input("minesweeper-trust").checked ? unflagged(position) : position;
}

function isOpenToAnalysis() {
  const { game } = history.now;
  return !game || (game.board !== null && game.state === "playing");
}

/** Until the new analysis comes the old one stays, and fades if that takes long. */
export function refresh() {
  channels.analysis.cancel();
  if (!isOpenToAnalysis()) answers.analysis = null;
  analyzed = attempt(slot, async () => {
    if (!isOpenToAnalysis()) return;
    const asked = channels.analysis.ask("minesweeper/analyze", { position: trusted() });
    answers.analysis = await busy(element("minesweeper"), asked).catch((error) => {
      if (error instanceof Refusal) answers.analysis = null;
      redraw();
      throw error;
    });
    redraw();
  });
  // The server works while this is drawn.
  answers.why = null;
  explain();
  redraw();
}

function explain() {
  channels.why.cancel();
  fill(element("minesweeper-why-error"));
  if (answers.why) {
    answers.why = null;
    redraw();
  }
  const cell = board.selected;
  if (!cell || !isOpenToAnalysis() || !isClosed(history.now.position, cell)) return;
  attempt(element("minesweeper-why-error"), async () => {
    answers.why = await channels.why.ask("minesweeper/why", { position: trusted(), cell });
    redraw();
  });
}

/** @param {() => Promise<unknown>} move */
function enqueue(move) {
  const own = queue;
  own.last = own.last.then(() => own === queue && attempt(slot, move));
  return own.last;
}

/**
 * Drops the moves under way, and then makes a change that they would overwrite.
 * @param {() => void} change
 */
function interrupt(change) {
  stopAutoplay();
  queue = { last: Promise.resolve(true) };
  channels.move.cancel();
  answers.analysis = null;
  change();
}

/**
 * @param {Position} position
 * @param {Cell[]} cells
 */
async function open(position, cells) {
  const { game } = history.now;
  if (game?.state !== "playing") return;
  let layout = game.board;
  if (!layout) {
    if (cells.length === 0) return;
    const order = {
      ...sizeOf(position),
      mines: position.mines,
      start: cells[0],
      seed: randomSeed(),
    };
    const asked = channels.move.ask("minesweeper/generate", { ...order, no_guess: game.noGuess });
    layout = (await busy(element("minesweeper"), asked)).board;
    if (!layout) throw new Refusal(NO_BOARD);
  }
  const after = await channels.move.ask("minesweeper/open", { board: layout, position, cells });
  const { state, hit, mines } = after;
  history.push({ position: after.position, game: { ...game, board: layout, state, hit, mines } });
}

/** Flags the proven mines, and opens every safe cell or else the best guess. Says whether it could. */
async function playBest() {
  const { position, game } = history.now;
  const { width, height } = sizeOf(position);
  if (game?.state !== "playing") return false;
  if (!game.board) {
    await open(position, [{ row: (height >> 1) + 1, col: (width >> 1) + 1 }]);
    return true;
  }
  if (!(await analyzed)) refresh();
  if (!(await analyzed) || history.now.position !== position) return false;
  const { status, safe = [], mines = [], best } = answers.analysis ?? {};
  if (status === "unknown" && !best) throw new Refusal(OUT_OF_TIME);
  await open(marked(position, mines, "F"), safe.length === 0 && best ? [best] : safe);
  return true;
}

/** The value of the chosen tool, among those for a game or for painting. */
function tool() {
  const name = history.now.game ? "tool" : "brush";
  return (
    document.querySelector(`[name=minesweeper-${name}]:checked`)?.getAttribute("value") ?? "why"
  );
}

/** @param {Cell} cell */
function press(cell) {
  if (!history.now.game) paint(cell);
  else if (tool() === "flag") flag(cell);
  else if (tool() === "open")
    enqueue(() => open(history.now.position, clicked(history.now.position, cell)));
}

/**
 * @param {Cell} cell
 * @param {string} mark
 */
function paint(cell, mark = tool()) {
  const { position, game } = history.now;
  if (!game && mark !== "why") history.push({ position: marked(position, [cell], mark), game });
}

/** @param {Cell} cell */
function flag(cell) {
  enqueue(async () => {
    const { position, game } = history.now;
    if (game && (game.state !== "playing" || !isClosed(position, cell))) return;
    history.push({
      position: marked(position, [cell], markAt(position, cell) === "F" ? "H" : "F"),
      game,
    });
  });
}

/**
 * @param {Cell} cell
 * @param {string} key
 */
function type(cell, key) {
  if (/^f$/i.test(key)) flag(cell);
  else if (/^[0-8]$/.test(key)) paint(cell, key);
  else if (/^(h|delete|backspace)$/i.test(key)) paint(cell, "H");
  else return false;
  return true;
}

const stopAutoplay = offerSteps("minesweeper", async () => {
  let hasMoved = false;
  await enqueue(async () => {
    hasMoved = await playBest();
  });
  return hasMoved && history.now.game?.state === "playing";
});

/** @param {State} state */
function begin(state) {
  interrupt(() => {
    board.deselect();
    // So that a first click on a position that was pasted asks about it, and does not alter it.
    input("minesweeper-brush-why").checked = state.position.rows.some((row) => /[^H]/.test(row));
    input("minesweeper-brush-1").checked = !input("minesweeper-brush-why").checked;
    input("minesweeper-tool-open").checked = true;
    history.push(state);
    refresh();
  });
}

offerSetup(begin);
offerDimacs("minesweeper", () => ({ position: trusted() }));
button("minesweeper-undo").addEventListener("click", () => interrupt(() => history.undo()));
button("minesweeper-edit").addEventListener("click", () => begin({ ...history.now, game: null }));
button("minesweeper-save").addEventListener("click", () =>
  download("position.mine", fileOf(history.now.position)),
);
input("minesweeper-trust").addEventListener("change", refresh);
input("minesweeper-show").addEventListener("change", redraw);
input("minesweeper-total").addEventListener("change", () => {
  const total = input("minesweeper-total");
  const mines = total.value === "" ? null : total.valueAsNumber;
  if (total.reportValidity())
    history.push({ position: { ...history.now.position, mines }, game: null });
});
