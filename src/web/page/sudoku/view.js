// Draws a Sudoku with its number of solutions, and a hint with its reason.

import { OUT_OF_TIME } from "../api.js";
import { among, nameOf } from "../board.js";
import { argument, button, capitalized, element, fill, input, make } from "../dom.js";

/** @import { Status } from "../api.js" */
/** @import { Board, Cell, Look } from "../board.js" */
/** @import { Child } from "../dom.js" */

/** @typedef {{box: string, givens: number[][], values: number[][]}} State 0 is a blank. */
/** @typedef {Cell & {value: number}} Candidate */

/**
 * @typedef {object} Verdict
 * @property {Status} status
 * @property {boolean | null} unique
 * @property {number[][] | null} solution
 * @property {Cell[] | null} [conflict]
 * @property {string | null} reason
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} conclusion
 * @property {string[]} reason
 * @property {Candidate | null} placement
 * @property {Candidate[]} eliminations
 * @property {Candidate[]} witnesses
 * @property {{rule: {corners?: Cell[]}, candidates: Candidate[]}[]} bases
 */

/**
 * @typedef {object} Hint The steps up to the next that fills a cell.
 * @property {Status} status
 * @property {string | null} end
 * @property {number[][][]} candidates The pencil marks before the first step.
 * @property {Step[]} steps
 * @property {number} at The step on show.
 */

/** @typedef {{verdict: Verdict | null, hint: Hint | null}} Answers */

/**
 * @param {Board} board
 * @param {State} state
 * @param {Answers} answers
 * @param {boolean} canUndo
 */
export function draw(board, state, answers, canUndo) {
  const side = state.values.length;
  const isFull = state.values.every((row) => row.every(Boolean));
  const step = answers.hint?.steps[answers.hint.at];
  board.draw({ width: side, height: side }, looks(state, answers));
  element("sudoku-board").style.setProperty("--notes", `${Math.ceil(Math.sqrt(side))}`);
  drawPad(side);
  fill(element("sudoku-summary"), ...summary(answers.verdict, isFull));
  fill(element("sudoku-why"), ...reason(answers.hint));
  button("sudoku-hint").textContent = step?.placement ? "Fill it in" : step ? "Next step" : "Hint";
  button("sudoku-hint").disabled = isFull || answers.verdict?.status === "unsatisfiable";
  button("sudoku-undo").disabled = !canUndo;
}

/** @param {number} side */
function drawPad(side) {
  const pad = element("sudoku-pad");
  if (pad.childElementCount === side + 1) return;
  /** @param {number} value */
  const key = (value) => Object.assign(make("button", `${value || "Erase"}`), { value });
  fill(pad, ...Array.from({ length: side }, (_, at) => key(at + 1)), key(0));
}

/**
 * Pencil marks, with those that the step on show rests on or removes picked out.
 * @param {Hint} hint
 * @param {number} side
 * @returns {(cell: Cell) => Look["notes"]}
 */
function pencilMarks({ candidates, steps, at }, side) {
  /** @param {Candidate[]} some */
  const setOf = (some) => new Set(some.map((it) => `${nameOf(it)}=${it.value}`));
  const gone = setOf(steps.slice(0, at).flatMap((step) => step.eliminations));
  const removed = setOf(steps[at].eliminations);
  const used = setOf(steps[at].bases.flatMap((base) => base.candidates));
  return (cell) =>
    Array.from({ length: side }, (_, index) => {
      const key = `${nameOf(cell)}=${index + 1}`;
      const isLeft = candidates[cell.row - 1][cell.col - 1].includes(index + 1) && !gone.has(key);
      const kind = removed.has(key) ? "removed" : used.has(key) ? "used" : "note";
      return { text: isLeft ? `${index + 1}` : "", kind };
    });
}

/**
 * @param {State} state
 * @param {Answers} answers
 * @returns {(cell: Cell) => Look}
 */
function looks({ box, givens, values }, { verdict, hint }) {
  const [width, height] = box.split("x").map(Number);
  const step = hint?.steps[hint.at];
  const [isAtFault, isWitness] = [among(verdict?.conflict), among(step?.witnesses)];
  const isProved = among(step?.placement && [step.placement]);
  // A single that needs no earlier step is clearer without pencil marks.
  const notesAt =
    hint && step && (hint.at > 0 || !step.placement) && pencilMarks(hint, values.length);
  const solution = input("sudoku-show").checked ? verdict?.solution : null;

  /** @param {Cell} cell */
  const isInBase = ({ row, col }) =>
    step?.bases.some(
      ({ rule: { corners: [from, to] = [] } }) =>
        from && from.row <= row && row <= to.row && from.col <= col && col <= to.col,
    );

  /**
   * @param {Cell} cell
   * @returns {Look}
   */
  function plain(cell) {
    const [value, given, solved] = [values, givens, solution].map(
      (it) => it?.[cell.row - 1][cell.col - 1],
    );
    if (value)
      return {
        label: `${value}`,
        text: `${value}`,
        classes: [value === given ? "given" : "entry"],
      };
    const proved = isProved(cell) && `${step?.placement?.value}`;
    if (proved) return { label: `must be ${proved}`, text: proved, classes: ["proved"] };
    if (notesAt) {
      const notes = notesAt(cell);
      const left = notes?.flatMap((note) => note.text || []).join(", ");
      return { label: `blank, may be ${left}`, notes, classes: ["notes"] };
    }
    if (solved)
      return { label: `blank, ${solved} in the solution`, text: `${solved}`, classes: ["solved"] };
    return { label: "blank", classes: [] };
  }

  return (cell) => {
    const look = plain(cell);
    const edges = [
      cell.col % width === 0 && "box-right",
      cell.row % height === 0 && "box-bottom",
      cell.col === 1 && "box-left",
      cell.row === 1 && "box-top",
    ];
    const marks = [
      isInBase(cell) && "house",
      isWitness(cell) && "clue",
      isAtFault(cell) && "fault",
    ];
    const label = `${nameOf(cell)}: ${look.label}${isAtFault(cell) ? ", at fault" : ""}`;
    return { ...look, label, classes: ["square", ...look.classes, ...edges, ...marks] };
  };
}

/**
 * @param {Verdict | null} verdict
 * @param {boolean} isFull
 * @returns {Child[]}
 */
function summary(verdict, isFull) {
  if (!verdict) return [make("h2.faint", "Checking…"), make("p.faint", "Looking for solutions.")];
  if (verdict.status === "unknown") return [make("h2", "Unknown"), make("p", OUT_OF_TIME)];
  if (verdict.status === "unsatisfiable") {
    const cause = verdict.reason?.replace("no solution: ", "") ?? "the values cannot all hold";
    return [make("h2.bad", "No solution"), make("p", `${capitalized(cause)}.`)];
  }
  if (isFull)
    return [make("h2.good", "Solved"), make("p", "Every row, column and box is complete.")];
  if (verdict.unique)
    return [make("h2.good", "One solution"), make("p", "Every blank cell is determined.")];
  return [
    make("h2", "Many solutions"),
    make("p", "Type more clues, paste a puzzle or generate one."),
  ];
}

/**
 * @param {Hint | null} hint
 * @returns {Child[]}
 */
function reason(hint) {
  if (!hint)
    return [make("p.faint", "Hint shows the easiest next step, and draws its reason on the grid.")];
  const step = hint.steps[hint.at];
  if (step) {
    const title = make("h3", `${capitalized(step.technique)}: ${step.conclusion}`);
    const place =
      hint.steps.length > 1 && make("p.faint", `Step ${hint.at + 1} of ${hint.steps.length}`);
    return [title, argument(step.reason), place];
  }
  if (hint.status === "unknown") return [make("h3", "No hint"), make("p", OUT_OF_TIME)];
  const isAmbiguous = hint.end === "several solutions";
  return [
    make("h3", "Nothing more follows"),
    isAmbiguous && make("p", "Each candidate left is in some solution."),
  ];
}
