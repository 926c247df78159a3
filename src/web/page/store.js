// Keeps the page's state in the browser, so that a reload loses nothing.

const PREFIX = "deduce.1.";
const MOST_UNDOS = 200;
/** Browsers allow a few million characters for all keys together. */
const MOST_CHARACTERS = 500_000;

/**
 * @param {string} key
 * @returns {any} `null` if nothing is stored.
 */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Says whether there was room. Where storage is full or forbidden, the page works without it.
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    const text = JSON.stringify(value);
    if (text.length > MOST_CHARACTERS) return false;
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** Restores every field and disclosure, and saves those that have changed when the page is left. */
export function keepControls() {
  const controls = document.querySelectorAll(
    ":is(input:not([type=file]), select, textarea, details)[id]",
  );
  for (const control of controls) {
    const isTicked = control.matches("[type=checkbox], [type=radio]");
    const property = control.matches("details") ? "open" : isTicked ? "checked" : "value";
    const restored = load(control.id) ?? Reflect.get(control, property);
    Reflect.set(control, property, restored);
    addEventListener("pagehide", () => {
      const value = Reflect.get(control, property);
      if (value !== restored) save(control.id, value);
    });
  }
}

/**
 * A stored state with those that came before it. States are never changed in place.
 * @template State
 */
export class History {
  #key;
  #onChange;
  /** @type {State[]} */
  #states;

  /**
   * @param {string} key
   * @param {State} first
   * @param {() => void} onChange
   */
  constructor(key, first, onChange) {
    this.#key = key;
    this.#onChange = onChange;
    this.#states = load(key) ?? [first];
  }

  get now() {
    return this.#states[this.#states.length - 1];
  }

  get canUndo() {
    return this.#states.length > 1;
  }

  /** @param {State} state */
  push(state) {
    if (JSON.stringify(state) === JSON.stringify(this.now)) return;
    this.#become([...this.#states.slice(-MOST_UNDOS), state]);
  }

  undo() {
    if (this.canUndo) this.#become(this.#states.slice(0, -1));
  }

  /** @param {State[]} states */
  #become(states) {
    this.#states = states;
    let kept = states.length;
    while (kept > 0 && !save(this.#key, states.slice(-kept))) kept >>= 1;
    this.#onChange();
  }
}
