// Makes documents of what earlier releases stored and linked.
//
// They kept a list of states under a tab's name, those undone under `TAB-undone`, and each control
// under its own id.

import { namedIn } from "./board/cells.js";
import { isEmpty } from "./sudoku/grid.js";
import { applied } from "./sudoku/hint.js";

/** @typedef {(key: string) => any} Old Gives `null` if nothing is stored. */

/** @type {(old: Old, name: string, values: string[]) => string | undefined} */
const chosen = (old, name, values) => values.find((value) => old(`${name}-${value.toLowerCase()}`));

/** @param {string | null} text */
const number = (text) => (text ? Number(text) : undefined);

/** @param {{question?: string, query?: string, text?: string}} state */
function logic({ text, question, query = "" }) {
  const field = { equivalent: "other", why: "subject" }[question ?? ""] ?? "query";
  return { text, question, query: "", other: "", subject: "", [field]: query };
}

/** @type {Record<string, (state: any, old: Old) => object>} The fields that each state gives. */
const STATES = {
  minesweeper({ position, game, screenshot, review }, old) {
    const picture = old("minesweeper-picture");
    const address = screenshot && picture?.id === screenshot.id ? picture.address : null;
    // A total that was only usual for the picture's size was stored as if it were stated.
    const isAssumed = screenshot && [10, 40, 99].includes(position.mines);
    const total = isAssumed ? { mines: null, assumed_mines: position.mines } : {};
    const loss = screenshot?.notes.join().match(/lost at \w+/)?.[0] ?? "";
    return {
      work: -position.rows.join().length,
      position: { ...position, ...total, doubts: screenshot?.doubts },
      game,
      screenshot: screenshot ? { address, hit: namedIn(loss)[0] } : null,
      review: review ?? null,
      frame: review?.at ?? 0,
      noGuess: Boolean(game && !game.board ? game.noGuess : old("minesweeper-no-guess")),
    };
  },
  sudoku({ box, givens, values, marks, variant }) {
    // The first release let a given be written over, and such a one is a given no more.
    const kept = givens.map((/** @type {number[]} */ cells, /** @type {number} */ row) =>
      cells.map((given, col) => (given === values[row][col] ? given : 0)),
    );
    const fpuzzles = variant?.fpuzzles ?? null;
    const tool = fpuzzles || !isEmpty(values) ? "entry" : "given";
    return {
      work: -values.length,
      box,
      givens: kept,
      values,
      marks: marks ?? null,
      fpuzzles,
      tool,
      hint: false,
    };
  },
  oozplorer: ({ cave, moves }) => ({ cave, moves, size: cave.size ?? 6, seed: cave.seed ?? null }),
  logic,
  coloring: (state) => state,
};

/** @type {Record<string, (old: Old, now: any) => object>} The fields that the controls give. */
const CONTROLS = {
  minesweeper: (old) => ({
    tool: chosen(old, "minesweeper-tool", ["flag", "why"]),
    brush: chosen(old, "minesweeper-brush", [..."HF012345678"]),
    flags: old("minesweeper-trust") === false ? "ignore" : null,
    showsAnalysis: old("minesweeper-show"),
    width: number(old("minesweeper-width")),
    height: number(old("minesweeper-height")),
    mines: number(old("minesweeper-mines")),
  }),
  sudoku: (old, now) => ({
    tool: chosen(old, "sudoku-tool", ["pencil", "given"]),
    showsSolution: old("sudoku-show"),
    width: number(old("sudoku-width")),
    height: number(old("sudoku-height")),
    kind: old("sudoku-kind"),
    paper: old("sudoku-paper"),
    ...hinted(now, old("sudoku-steps")),
  }),
  oozplorer: (old) => ({
    strategy: chosen(old, "oozplorer", ["best"]),
    isRevealed: old("oozplorer-show"),
    showsLog: old("oozplorer-moves"),
  }),
  logic: () => ({}),
  coloring: (old) => ({ frame: old("coloring-frame") }),
};

/**
 * A hint was stored whole, and may be another browser tab's. It goes on from the step on show.
 * @param {import("./sudoku/grid.js").Doc} doc
 * @param {(import("./sudoku/hint.js").Hint & {at: number}) | null} hint
 */
function hinted(doc, hint) {
  const blanks = doc.values.flat().map((value) => value === 0);
  if (!hint || `${hint.candidates.flat().map((marks) => marks.length > 0)}` !== `${blanks}`)
    return {};
  const { candidates, steps, at } = hint;
  const eliminations = steps.slice(0, at).flatMap((step) => step.eliminations);
  return { ...(at > 0 && applied(doc, candidates, { eliminations })), hint: true };
}

/**
 * @param {string} tab
 * @param {Old} old
 */
export function storedByRelease(tab, old) {
  if (!STATES[tab]) return null;
  /** @param {string} key */
  const docs = (key) =>
    (old(key) ?? []).map((/** @type {object} */ state) => STATES[tab](state, old)).reverse();
  const [now, ...past] = docs(tab);
  const controls = Object.entries(CONTROLS[tab](old, now ?? { values: [] }));
  const set = Object.fromEntries(controls.filter(([, value]) => (value ?? null) !== null));
  // Without a state of its own, a browser tab has nothing that the latest work should yield to.
  if (!now && Object.keys(set).length === 0) return null;
  return { now: { ...now, ...set }, past, future: docs(`${tab}-undone`) };
}

/**
 * The shape of boxes that pasted Sudokus were to be read with, if there was one.
 * @param {Old} old
 */
export const boxesByRelease = (old) =>
  old("sudoku-use-box") ? `${old("sudoku-width") ?? 3}x${old("sudoku-height") ?? 3}` : null;

/**
 * The document in a link, or `null` if the link holds only the `text` of a file.
 * @param {string} tab
 * @param {Record<string, string>} fields
 */
export function linkedByRelease(tab, fields) {
  if (tab === "logic") return logic(fields);
  const { text, size, seed, moves = "", colors, assign, inference } = fields;
  if (tab === "coloring") return { text, colors, assign, inference };
  if (tab !== "oozplorer") return null;
  const cave = text ? { text } : { size: Number(size), seed: Number(seed) };
  const squares = [...moves.matchAll(/(\d+),(\d+)/g)].map(([, x, y]) => ({ x: +x, y: +y }));
  return STATES.oozplorer({ cave, moves: squares }, () => null);
}
