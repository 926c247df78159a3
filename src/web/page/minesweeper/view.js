// Draws a Minesweeper position with what the server has said of it.

import { OUT_OF_TIME } from "../api.js";
import { among, nameOf } from "../board.js";
import {
  argument,
  button,
  counted,
  element,
  fill,
  input,
  make,
  percent,
  wholePercent,
} from "../dom.js";
import { markAt, sizeOf } from "./position.js";

/** @import { Status } from "../api.js" */
/** @import { Board, Cell, Look } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { State } from "./position.js" */

/**
 * @typedef {object} Analysis
 * @property {Status} status
 * @property {(number | null)[][] | null} probability
 * @property {boolean} exact
 * @property {number | null} assumed_density
 * @property {Cell[]} safe
 * @property {Cell[]} mines
 * @property {Cell | null} best
 * @property {{reason: string, guesses: {cell: Cell, risk: number}[]} | null} advice
 * @property {{clues: Cell[], flags: Cell[], steps: string[]} | null} conflict
 */

/**
 * @typedef {object} Why
 * @property {Status} status
 * @property {Cell} cell
 * @property {boolean | null} mine
 * @property {Cell[]} clues
 * @property {string[]} steps
 */

/** @typedef {{analysis: Analysis | null, why: Why | null}} Answers */

/**
 * @param {Board} board
 * @param {State} state
 * @param {Answers} answers
 * @param {boolean} canUndo
 */
export function draw(board, state, answers, canUndo) {
  const isShown = input("minesweeper-show").checked;
  const shown = isShown ? answers : { analysis: null, why: null };
  board.draw(sizeOf(state.position), looks(state, shown));
  drawControls(state, canUndo);
  const hidden = [make("h2", "Analysis is hidden"), make("p", "You are on your own.")];
  fill(
    element("minesweeper-summary"),
    ...(progress(state) ?? (isShown ? summary(shown.analysis) : hidden)),
  );
  fill(element("minesweeper-why"), ...reason(state, shown));
  element("minesweeper-why").hidden = !shown.analysis || shown.analysis.status === "unsatisfiable";
}

/**
 * @param {State} state
 * @param {boolean} canUndo
 */
function drawControls({ position, game }, canUndo) {
  const { width, height } = sizeOf(position);
  const flags = position.rows.join("").split("F").length - 1;
  const mines = position.mines === null ? "mine total unknown" : counted(position.mines, "mine");
  element("minesweeper").dataset.mode = game ? "play" : "paint";
  element("minesweeper-facts").textContent =
    `${width} × ${height} · ${mines} · ${counted(flags, "flag")}`;
  button("minesweeper-undo").disabled = !canUndo;
  button("minesweeper-step").disabled = button("minesweeper-autoplay").disabled =
    game?.state !== "playing";
  const total = input("minesweeper-total");
  total.max = `${width * height}`;
  if (document.activeElement !== total) total.value = `${position.mines ?? ""}`;
}

/**
 * @param {Analysis | null} analysis
 * @param {Cell} cell
 */
const chanceAt = (analysis, { row, col }) => analysis?.probability?.[row - 1]?.[col - 1] ?? null;

/**
 * @param {State} state
 * @param {Answers} answers
 * @returns {(cell: Cell) => Look}
 */
function looks({ position, game }, { analysis, why }) {
  const [isSafe, isMine] = [among(analysis?.safe), among(game?.mines ?? analysis?.mines)];
  const [isClue, isHit] = [among(why?.clues), among(game?.hit && [game.hit])];
  const isAtFault = among(analysis?.conflict?.clues.concat(analysis.conflict.flags));
  const isGuess = among(analysis?.advice?.guesses.slice(0, 1).map((guess) => guess.cell));

  /**
   * @param {Cell} cell
   * @returns {Look}
   */
  function plain(cell) {
    const [mark, risk] = [markAt(position, cell), chanceAt(analysis, cell)];
    if (isHit(cell)) return { label: "the mine that was hit", classes: ["mine hit"] };
    if (mark === "F" && (isSafe(cell) || (game?.mines && !isMine(cell)))) {
      return { label: "a wrong flag", classes: ["flag wrong"] };
    }
    if (mark === "F") return { label: "flag", classes: ["flag"] };
    if (mark !== "H")
      return { label: mark, classes: [`open n${mark}`], text: mark === "0" ? "" : mark };
    if (isSafe(cell)) return { label: "safe", classes: ["safe"] };
    if (isMine(cell)) return { label: "mine", classes: ["mine"] };
    if (risk === null) return { label: "hidden", classes: [] };
    const label = `${percent(risk)} chance of a mine${isGuess(cell) ? ", the best guess" : ""}`;
    const classes = ["odds", isGuess(cell) && "best"];
    // With coarse shades, the hundreds of cells far from any clue are seldom restyled.
    return { label, classes, text: wholePercent(risk), risk: Math.round(risk * 10) / 10 };
  }

  return (cell) => {
    const look = plain(cell);
    const [mark, words] = isAtFault(cell)
      ? ["fault", ", at fault"]
      : isClue(cell)
        ? ["clue", ", a clue used"]
        : ["", ""];
    return {
      ...look,
      label: `${nameOf(cell)}: ${look.label}${words}`,
      classes: [...look.classes, mark],
    };
  };
}

/**
 * What to say of a game that has not begun, or is over.
 * @param {State} state
 * @returns {Child[] | null}
 */
function progress({ game }) {
  if (game?.state === "won") return [make("h2.good", "Won"), make("p", "Every safe cell is open.")];
  if (game?.hit) {
    return [
      make("h2.bad", "Lost"),
      make("p", `${nameOf(game.hit)} was a mine. Undo takes the move back.`),
    ];
  }
  if (!game || game.board) return null;
  const promise = game.noGuess ? ", and no guess will be needed after it" : "";
  return [make("h2", "Open any cell"), make("p", `The first is always safe${promise}.`)];
}

/**
 * @param {Analysis | null} analysis
 * @returns {Child[]}
 */
function summary(analysis) {
  if (!analysis) return [make("h2", "No analysis yet")];
  const { status, safe, mines, advice, conflict, assumed_density: density } = analysis;
  if (status === "unsatisfiable") {
    const lead = `No layout of mines fits this position.${conflict ? " The cells at fault are marked." : ""}`;
    return [make("h2.bad", "Impossible"), make("p", lead), conflict && argument(conflict.steps)];
  }
  const proved = `Proved: ${counted(safe.length, "safe cell")} and ${counted(mines.length, "mine")}.`;
  if (status === "unknown")
    return [make("h2", "Odds unknown"), make("p", OUT_OF_TIME), make("p", proved)];

  const [best, ...others] = advice?.guesses ?? [];
  const runnersUp = others.map(({ cell, risk }) => `${nameOf(cell)} (${percent(risk)})`).join(", ");
  const title =
    safe.length > 0 ? make("h2.good", "No need to guess") : make("h2", "Nothing left to open");
  return [
    best ? make("h2", `Best guess: ${nameOf(best.cell)}`) : title,
    make(
      "p",
      best
        ? `No cell is proved safe. This one has a risk of ${percent(best.risk)}. ${advice?.reason}`
        : proved,
    ),
    runnersUp && make("p.faint", `Next best: ${runnersUp}.`),
    !analysis.exact &&
      make("p.faint", "The odds are estimates from sampling, and more cells may be certain."),
    density !== null &&
      make(
        "p.faint",
        `With no mine total, the odds assume that ${percent(density)} of cells are mines.`,
      ),
  ];
}

/**
 * @param {State} state
 * @param {Answers} answers
 * @returns {Child[]}
 */
function reason({ position }, { analysis, why }) {
  if (!why)
    return [
      make(
        "p.faint",
        "To see why, move to a hidden cell with the arrow keys, or click it with the Why tool.",
      ),
    ];
  const name = nameOf(why.cell);
  if (why.status !== "satisfiable")
    return [make("h3", `${name} is unknown`), make("p", OUT_OF_TIME)];
  if (why.mine !== null)
    return [make("h3", `${name} is ${why.mine ? "a mine" : "safe"}`), argument(why.steps)];
  // The odds of a flag that is trusted say nothing about whether it is right.
  const risk = markAt(position, why.cell) === "H" ? chanceAt(analysis, why.cell) : null;
  const odds = risk === null ? "" : ` The chance of a mine is ${percent(risk)}.`;
  return [make("h3", `${name} may be either`), make("p", `The clues allow both.${odds}`)];
}
