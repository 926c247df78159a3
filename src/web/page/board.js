// A grid of cells for pointer, keyboard and screen reader. All three tabs draw on one.

import { fill, make } from "./dom.js";

/** @typedef {{row: number, col: number}} Cell Counted from 1 at the top left. */

/**
 * @typedef {object} Look
 * @property {string} label What a screen reader says, and the tooltip.
 * @property {(string | false | null | undefined)[]} classes
 * @property {string} [text]
 * @property {number} [risk] From 0 to 1, for the heat map.
 * @property {{text: string, kind: string}[]} [notes] Small marks in place of the text.
 */

/**
 * @typedef {object} Handlers
 * @property {(cell: Cell) => void} [select] The cursor has come to the cell.
 * @property {(cell: Cell) => void} [press] A click, Enter or Space.
 * @property {(cell: Cell) => void} [drag] The mouse has entered with its button down.
 * @property {(cell: Cell) => void} [alternate] A right click or a long press.
 * @property {(cell: Cell, key: string) => boolean} [type] Says whether it used the key.
 */

/** @param {Cell} cell */
export const nameOf = ({ row, col }) => `r${row}c${col}`;

/**
 * A quick test for being one of `cells`.
 * @param {Cell[] | null | undefined} cells
 * @returns {(cell: Cell) => boolean}
 */
export function among(cells) {
  const names = new Set(cells?.map(nameOf));
  return (cell) => names.size > 0 && names.has(nameOf(cell));
}

export class Board {
  /** @type {Cell | null} */
  selected = null;
  #root;
  #handlers;
  /** @type {HTMLElement[][]} */
  #rows = [];
  /** @type {WeakMap<Element, Cell>} */
  #places = new WeakMap();
  /** @type {WeakMap<Element, {label: string, className: string, risk: number, content: string}>} */
  #drawn = new WeakMap();
  /**
   * Only this cell has a tooltip, since the browser restyles every cell whose title changes.
   * @type {HTMLElement | null}
   */
  #hovered = null;

  /**
   * @param {HTMLElement} root
   * @param {Handlers} handlers
   */
  constructor(root, handlers) {
    this.#root = Object.assign(root, { role: "grid", ariaLabel: "Board" });
    this.#handlers = handlers;
    this.#on("focusin", (cell) => this.#select(cell));
    this.#on("click", (cell) => handlers.press?.(cell));
    this.#on("keydown", (cell, event) => this.#type(cell, event));
    this.#on("mouseover", ({ row, col }) => {
      this.#hovered?.removeAttribute("title");
      this.#hovered = this.#rows[row - 1][col - 1];
      this.#hovered.title = this.#hovered.ariaLabel ?? "";
    });
    this.#on("mouseout", (from, event) => {
      const to = this.#cellAt(event.relatedTarget);
      if (event.buttons === 1 && to) for (const cell of [from, to]) handlers.drag?.(cell);
    });
    this.#on("contextmenu", (cell, event) => {
      if (handlers.alternate) event.preventDefault();
      handlers.alternate?.(cell);
    });
  }

  /**
   * Touches only the cells whose look has changed.
   * @param {{width: number, height: number, countsUpward?: boolean}} size
   * @param {(cell: Cell) => Look} lookOf
   */
  draw({ width, height, countsUpward = false }, lookOf) {
    if (this.#rows.length !== height || this.#rows[0].length !== width) {
      this.#build(width, height, countsUpward);
    }
    this.#rows.forEach((cells, row) => {
      cells.forEach((cell, col) => {
        this.#paint(cell, lookOf({ row: row + 1, col: col + 1 }));
      });
    });
  }

  deselect() {
    this.#root.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    this.selected = null;
  }

  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(cell: Cell, event: HTMLElementEventMap[Type]) => void} handle
   */
  #on(type, handle) {
    this.#root.addEventListener(type, (event) => {
      const cell = this.#cellAt(event.target);
      if (cell) handle(cell, event);
    });
  }

  /** @param {EventTarget | null} target */
  #cellAt(target) {
    const cell = target instanceof Element && target.closest(".cell");
    return cell ? this.#places.get(cell) : undefined;
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} countsUpward
   */
  #build(width, height, countsUpward) {
    /** @param {number} number */
    const ruler = (number) =>
      Object.assign(make("span.ruler", `${number || ""}`), { ariaHidden: "true" });
    this.selected = null;
    this.#rows = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, col) => {
        const cell = Object.assign(make("div"), { role: "gridcell", tabIndex: row + col ? -1 : 0 });
        this.#places.set(cell, { row: row + 1, col: col + 1 });
        return cell;
      }),
    );
    const rows = this.#rows.map((cells, row) => {
      const number = ruler(countsUpward ? height - row : row + 1);
      return Object.assign(make("div", number, ...cells), { role: "row" });
    });
    const columns = make("div", ...Array.from({ length: width + 1 }, (_, col) => ruler(col)));
    fill(this.#root, ...(countsUpward ? [...rows, columns] : [columns, ...rows]));
    this.#root.style.setProperty("--columns", `${width}`);
    this.#root.style.setProperty("--rows", `${height}`);
  }

  /**
   * @param {HTMLElement} cell
   * @param {Look} look
   */
  #paint(cell, look) {
    const { label, classes, risk = 0, text = "", notes = [] } = look;
    const next = {
      label,
      className: `cell ${classes.filter(Boolean).join(" ")}`,
      risk,
      content: notes.length > 0 ? JSON.stringify([text, notes]) : text,
    };
    const drawn = this.#drawn.get(cell);
    this.#drawn.set(cell, next);
    if (drawn?.label !== label) cell.ariaLabel = label;
    if (cell === this.#hovered) cell.title = label;
    if (drawn?.className !== next.className) cell.className = next.className;
    if (drawn?.risk !== risk) cell.style.setProperty("--risk", `${risk}`);
    if (drawn?.content === next.content) return;
    fill(cell, text, ...notes.map(({ text, kind }) => make(`span.${kind}`, text)));
  }

  /** @param {Cell} cell */
  #select(cell) {
    this.deselect();
    this.#root.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    Object.assign(this.#rows[cell.row - 1][cell.col - 1], { tabIndex: 0, ariaSelected: "true" });
    this.selected = cell;
    this.#handlers.select?.(cell);
  }

  /**
   * @param {Cell} cell
   * @param {KeyboardEvent} event
   */
  #type(cell, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, col] = [cell.row - 1, cell.col - 1];
    /** @type {Record<string, HTMLElement | undefined>} */
    const targets = {
      ArrowUp: this.#rows[row - 1]?.[col],
      ArrowDown: this.#rows[row + 1]?.[col],
      ArrowLeft: this.#rows[row][col - 1],
      ArrowRight: this.#rows[row][col + 1],
      Home: this.#rows[row][0],
      End: this.#rows[row].at(-1),
    };
    if (event.key in targets) targets[event.key]?.focus();
    else if (event.key === "Enter" || event.key === " ") this.#handlers.press?.(cell);
    else if (!this.#handlers.type?.(cell, event.key)) return;
    event.preventDefault();
  }
}
