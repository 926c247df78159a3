// Draws a game of Oozplorer as the agent knows it.

import { button, counted, element, fill, input, make, percent, wholePercent } from "../dom.js";

/** @import { Board, Cell, Look } from "../board.js" */
/** @import { Child } from "../dom.js" */

/** @typedef {{x: number, y: number}} Square Counted from 1 at the bottom left. */
/** @typedef {Square & {explanation: string, because: Square[]}} Judged */

/**
 * @typedef {object} Game
 * @property {"playing" | "won" | "lost"} state
 * @property {string[][]} board Top row first: `P` is a pit and `G` the gold.
 * @property {boolean} breeze_at_start
 * @property {(Judged & {breeze: boolean})[]} moves
 * @property {{frontier: Judged[], next: Square, risks: number[][]} | null} knowledge
 */

/** @param {Square} square */
const nameOf = ({ x, y }) => `(${x},${y})`;

/**
 * @param {Game} game
 * @param {Cell} cell
 */
const squareAt = (game, { row, col }) => ({ x: col, y: game.board.length + 1 - row });

/**
 * @template {Square} T
 * @param {T[] | undefined} squares
 * @param {Square} square
 */
const find = (squares, { x, y }) => squares?.find((it) => it.x === x && it.y === y);

/**
 * @param {Game} game
 * @param {Cell} cell
 */
export const frontierAt = (game, cell) => find(game.knowledge?.frontier, squareAt(game, cell));

/**
 * @param {Board} board
 * @param {Game} game
 */
export function draw(board, game) {
  const { knowledge, moves } = game;
  const next = knowledge ? find(knowledge.frontier, knowledge.next) : undefined;
  const selected = board.selected ? frontierAt(game, board.selected) : undefined;
  const side = game.board.length;
  board.draw({ width: side, height: side, countsUpward: true }, looks(game, selected ?? next));
  fill(
    element("oozplorer-summary"),
    ...summary(game, next),
    selected && selected !== next && make("p", selected.explanation),
  );
  const log = element("oozplorer-log");
  fill(log, ...moves.map((move) => make("li", move.explanation)));
  log.scrollTop = log.scrollHeight;
  button("oozplorer-step").disabled = button("oozplorer-autoplay").disabled = !knowledge;
}

/**
 * @param {Game} game
 * @param {Judged | undefined} explained The square whose evidence is marked.
 * @returns {(cell: Cell) => Look}
 */
function looks(game, explained) {
  const held = [{ x: 1, y: 1, breeze: game.breeze_at_start }, ...game.moves];
  const isRevealed = !game.knowledge || input("oozplorer-show").checked;

  /**
   * @param {Cell} cell
   * @returns {Look}
   */
  function plain(cell) {
    const [tile, risk] = [game.board, game.knowledge?.risks].map(
      (it) => it?.[cell.row - 1][cell.col - 1],
    );
    const felt = find(held, squareAt(game, cell));
    if (isRevealed && tile === "P") return { label: "a pit", classes: ["pit", felt && "hit"] };
    if (isRevealed && tile === "G") return { label: "the gold", classes: ["gold", felt && "ooze"] };
    if (felt?.breeze) return { label: "ooze, with a breeze", classes: ["ooze breeze"] };
    if (felt) return { label: "ooze, with no breeze", classes: ["ooze calm"] };
    if (typeof risk !== "number") return { label: "empty", classes: [] };
    if (risk === 0) return { label: "safe", classes: ["safe"] };
    if (risk === 1) return { label: "a proven pit", classes: ["pit"] };
    return {
      label: `${percent(risk)} chance of a pit`,
      classes: ["odds"],
      text: `${wholePercent(risk)}%`,
      risk,
    };
  }

  return (cell) => {
    const [look, square] = [plain(cell), squareAt(game, cell)];
    const isNext = game.knowledge && find([game.knowledge.next], square);
    const marks = [
      frontierAt(game, cell) && "frontier",
      isNext && "best",
      find(explained?.because, square) && "clue",
    ];
    const label = `${nameOf(square)}: ${look.label}${isNext ? ", the next move" : ""}`;
    return { ...look, label, classes: [...look.classes, ...marks] };
  };
}

/**
 * @param {Game} game
 * @param {Judged | undefined} next
 * @returns {Child[]}
 */
function summary({ state, moves }, next) {
  if (next) return [make("h2", `Next move: ${nameOf(next)}`), make("p", next.explanation)];
  const after = `after ${counted(moves.length, "move")}.`;
  if (state === "won") return [make("h2.good", "Gold found"), make("p", `Oozplorer wins ${after}`)];
  return [make("h2.bad", "Pit found"), make("p", `Oozplorer loses ${after}`)];
}
