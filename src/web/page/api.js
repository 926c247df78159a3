// Asks the server, and shows its refusals.

import { capitalized, fill, make, select } from "./dom.js";

/** @typedef {"satisfiable" | "unsatisfiable" | "unknown"} Status */

export const OUT_OF_TIME = "Time ran out. Start the server with a longer --timeout to allow more.";

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string[]} [excerpt] The line at fault: before the fault, the fault, and after it.
   */
  constructor(message, excerpt) {
    super(message);
    this.excerpt = excerpt;
  }
}

/** Questions of which only the newest matters. */
export class Channel {
  #controller = new AbortController();

  /** Makes the question in flight end with an `AbortError`, even if its answer is on its way. */
  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * @param {string} route
   * @param {object} question
   * @returns {Promise<any>}
   */
  async ask(route, question) {
    this.cancel();
    const { signal } = this.#controller;
    const body = JSON.stringify({ ...question, backend: select("backend").value });
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`/api/${route}`, { method: "POST", headers, body, signal })
      .then(async (response) => ({ ok: response.ok, answer: await response.json() }))
      .catch(() => null);
    signal.throwIfAborted();
    if (!reply) throw new Refusal("the server does not answer: is deduce serve still running?");
    if (!reply.ok) throw new Refusal(reply.answer.error, reply.answer.excerpt);
    return reply.answer;
  }
}

/**
 * Does `action`, and shows any refusal in `slot`. Says whether it went through.
 * @param {HTMLElement} slot
 * @param {() => Promise<unknown>} action
 */
export async function attempt(slot, action) {
  fill(slot);
  try {
    await action();
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    if (!(error instanceof Refusal)) throw error;
    const [before, fault, after] = error.excerpt ?? [];
    const excerpt = error.excerpt && make("pre", before, make("mark", fault || " "), after);
    fill(slot, make("p", capitalized(error.message)), excerpt);
    return false;
  }
}

const PATIENCE_MS = 300;

/** @type {WeakMap<Element, Promise<unknown>>} */
const awaited = new WeakMap();

/**
 * Marks `region` as busy until the newest work for it is done, and as overdue if that takes long.
 * @template T
 * @param {Element} region
 * @param {Promise<T>} work
 */
export async function busy(region, work) {
  awaited.set(region, work);
  region.ariaBusy = "true";
  const timer = setTimeout(() => region.classList.add("overdue"), PATIENCE_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (awaited.get(region) === work) {
      region.ariaBusy = "false";
      region.classList.remove("overdue");
    }
  }
}

export const randomSeed = () => Math.floor(Math.random() * 1e9);
