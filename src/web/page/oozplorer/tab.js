// The Oozplorer tab: what clicks and keys do, and what is asked after each.

import { attempt, busy, Channel, OUT_OF_TIME, Refusal, randomSeed } from "../api.js";
import { Board } from "../board.js";
import { button, element, input, onSubmit } from "../dom.js";
import { acceptInput, offerDimacs } from "../files.js";
import { offerSteps } from "../player.js";
import { History } from "../store.js";
import { draw, frontierAt } from "./view.js";

/** @import { Game, Square } from "./view.js" */

/** @typedef {{size: number, seed: number} | {text: string}} Cave */
/** @typedef {{cave: Cave, moves: Square[]}} State */

/** @type {State} */
const FIRST = { cave: { size: 6, seed: 2 }, moves: [] };

const history = new History("oozplorer", FIRST, refresh);
const channels = { game: new Channel(), setup: new Channel() };
const board = new Board(element("oozplorer-board"), {
  select: redraw,
  press: (cell) => move(() => game && frontierAt(game, cell)),
});

/** @type {Game | null} */
let game = null;
/** Settles when `game` has caught up with the history, or failed to. */
let played = Promise.resolve(true);
/** The moves that wait for the server, so that quick clicks all count, and in order. */
let queue = Promise.resolve(true);

function redraw() {
  if (game) draw(board, game);
}

/**
 * @param {Channel} channel
 * @param {State} state
 * @returns {Promise<Game>}
 */
async function play(channel, state) {
  const strategy = input("oozplorer-best").checked ? "best" : "course";
  const answer = await channel.ask("oozplorer/play", { ...state, strategy });
  if (answer.status === "unknown") throw new Refusal(OUT_OF_TIME);
  return answer;
}

export function refresh() {
  button("oozplorer-restart").disabled = history.now.moves.length === 0;
  button("oozplorer-undo").disabled = !history.canUndo;
  played = attempt(element("oozplorer-error"), async () => {
    game = await busy(element("oozplorer"), play(channels.game, history.now));
    redraw();
  });
}

/**
 * Says whether the game goes on.
 * @param {() => Square | null | undefined} choose Called once the game on show is up to date.
 */
function move(choose) {
  queue = queue.then(async () => {
    if (!(await played)) refresh();
    const square = (await played) && choose();
    if (!square) return false;
    history.push({ ...history.now, moves: [...history.now.moves, { x: square.x, y: square.y }] });
    return (await played) && game?.state === "playing";
  });
  return queue;
}

/**
 * A cave enters the history only if the server takes it.
 * @param {Cave} cave
 */
async function begin(cave) {
  stopAutoplay();
  await play(channels.setup, { cave, moves: [] });
  board.deselect();
  history.push({ cave, moves: [] });
}

const stopAutoplay = offerSteps("oozplorer", () => move(() => game?.knowledge?.next));

onSubmit("oozplorer-setup", ({ submitter }) => {
  if (submitter?.id === "oozplorer-random") input("oozplorer-seed").value = `${randomSeed()}`;
  const [size, seed] = ["size", "seed"].map((name) => input(`oozplorer-${name}`).valueAsNumber);
  attempt(element("oozplorer-setup-error"), () => begin({ size, seed }));
});
acceptInput("oozplorer", ({ text }) => begin({ text }));
offerDimacs("oozplorer", () => history.now);
element("oozplorer-strategy").addEventListener("change", refresh);
input("oozplorer-show").addEventListener("change", redraw);
button("oozplorer-restart").addEventListener("click", () => {
  stopAutoplay();
  history.push({ ...history.now, moves: [] });
});
button("oozplorer-undo").addEventListener("click", () => {
  stopAutoplay();
  history.undo();
});
