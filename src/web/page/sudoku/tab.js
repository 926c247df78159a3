// The Sudoku tab: what clicks and keys do, and what is asked after each.

import { attempt, busy, Channel, OUT_OF_TIME, Refusal, randomSeed } from "../api.js";
import { Board } from "../board.js";
import { button, element, input, onSubmit } from "../dom.js";
import { acceptInput, download, offerDimacs } from "../files.js";
import { History, load, save } from "../store.js";
import { draw } from "./view.js";

/** @import { Cell } from "../board.js" */
/** @import { Hint, State, Verdict } from "./view.js" */

const MOST_SIDE = 64;

const history = new History("sudoku", emptyGrid(3, 3), () => {
  setHint(null);
  refresh();
});
const channels = { verdict: new Channel(), hint: new Channel(), setup: new Channel() };
const board = new Board(element("sudoku-board"), {
  select: () => {
    typed = 0;
  },
  type,
});

/** @type {{verdict: Verdict | null, hint: Hint | null}} */
const answers = { verdict: null, hint: load("sudoku-steps") };
/** The number just typed into the selected cell, which another digit may continue. */
let typed = 0;

const redraw = () => draw(board, history.now, answers, history.canUndo);
const question = () => ({ box: history.now.box, puzzle: history.now.values });

/**
 * @param {number} width
 * @param {number} height
 * @returns {State}
 */
function emptyGrid(width, height) {
  const values = Array.from({ length: width * height }, () => Array(width * height).fill(0));
  return { box: `${width}x${height}`, givens: values, values };
}

export function refresh() {
  answers.verdict = null;
  redraw();
  attempt(element("sudoku-error"), async () => {
    answers.verdict = await channels.verdict.ask("sudoku/solve", question());
    redraw();
  });
}

/** @param {Hint | null} hint */
function setHint(hint) {
  channels.hint.cancel();
  answers.hint = hint;
  save("sudoku-steps", hint);
}

/**
 * @param {Cell} cell
 * @param {number} value 0 empties the cell.
 */
function write({ row, col }, value) {
  const values = history.now.values.map((cells) => [...cells]);
  values[row - 1][col - 1] = value;
  channels.setup.cancel();
  history.push({ ...history.now, values });
}

/**
 * @param {Cell} cell
 * @param {string} key
 */
function type(cell, key) {
  const side = history.now.values.length;
  if (/^\d$/.test(key)) {
    const value = [10 * typed + Number(key), Number(key)].find((it) => it <= side);
    if (value === undefined) return true;
    typed = value;
  } else if (/^(\.|Delete|Backspace)$/.test(key)) typed = 0;
  else return false;
  write(cell, typed);
  return true;
}

/** Shows the next step, or fills in the cell that the step on show has proved. */
async function advance() {
  const { hint } = answers;
  const placement = hint?.steps[hint.at]?.placement;
  if (placement) return write(placement, placement.value);
  if (hint && hint.at < hint.steps.length) setHint({ ...hint, at: hint.at + 1 });
  else {
    const asked = channels.hint.ask("sudoku/hint", question());
    const { status, end, candidates, steps } = await busy(button("sudoku-hint"), asked);
    setHint({ status, end, candidates, steps, at: 0 });
  }
  redraw();
}

/** @param {{box: string, puzzle: number[][] | null}} answer */
function begin({ box, puzzle }) {
  if (!puzzle) throw new Refusal(OUT_OF_TIME);
  history.push({ box, givens: puzzle, values: puzzle });
}

/** The grid with lines between its boxes, from which its shape can be read back. */
function fileOf() {
  const { box, values } = history.now;
  const [width, height] = box.split("x").map(Number);
  const digits = `${values.length}`.length;
  /** @type {(value: number, col: number) => string} */
  const written = (value, col) =>
    `${col && col % width === 0 ? "| " : ""}${`${value || "."}`.padStart(digits)}`;
  const lines = values.map((row) => row.map(written).join(" "));
  const rule = lines[0].replace(/[^|]/g, "-").replaceAll("|", "+");
  return lines
    .map((line, row) => `${row && row % height === 0 ? `${rule}\n` : ""}${line}\n`)
    .join("");
}

onSubmit("sudoku-setup", ({ submitter }) => {
  const [width, height] = ["width", "height"].map((name) => input(`sudoku-${name}`).valueAsNumber);
  attempt(element("sudoku-setup-error"), async () => {
    channels.setup.cancel();
    if (width * height > MOST_SIDE) throw new Refusal(`a box has at most ${MOST_SIDE} cells`);
    if (submitter?.id === "sudoku-blank") return history.push(emptyGrid(width, height));
    const order = { box: `${width}x${height}`, seed: randomSeed() };
    begin(await busy(button("sudoku-new"), channels.setup.ask("sudoku/generate", order)));
  });
});
acceptInput("sudoku", async ({ text }) => {
  const chosen = `${input("sudoku-width").value}x${input("sudoku-height").value}`;
  const box = input("sudoku-use-box").checked ? chosen : null;
  begin(await channels.setup.ask("sudoku/read", { text, box }));
});
offerDimacs("sudoku", question);
button("sudoku-hint").addEventListener("click", () => attempt(element("sudoku-error"), advance));
button("sudoku-undo").addEventListener("click", () => history.undo());
button("sudoku-save").addEventListener("click", () => download("sudoku.txt", fileOf()));
input("sudoku-show").addEventListener("change", redraw);
element("sudoku-pad").addEventListener("click", ({ target }) => {
  if (board.selected && target instanceof HTMLButtonElement)
    write(board.selected, Number(target.value));
});
