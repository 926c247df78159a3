// Finds and makes elements. Text only ever enters the page as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => typed(id, HTMLElement);
/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => typed(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => typed(id, HTMLSelectElement);
/** @param {string} id */
export const textarea = (id) => typed(id, HTMLTextAreaElement);

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {Element} parent
 * @param {...Child} children Those that are false or missing are left out.
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} selector A tag and its classes, like `p.faint`.
 * @param {...Child} children
 */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  fill(made, ...children);
  return made;
}

/**
 * A numbered list of sentences, or a paragraph if there is only one.
 * @param {string[]} sentences
 */
export function argument(sentences) {
  if (sentences.length <= 1) return make("p", ...sentences);
  return make("ol", ...sentences.map((sentence) => make("li", sentence)));
}

/**
 * Calls `action` in place of sending the form, if its fields are valid.
 * @param {string} id
 * @param {(event: SubmitEvent) => void} action
 */
export function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action(event);
  });
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * What is not certain never reads as 0 or 100.
 * @param {number} chance
 */
export const wholePercent = (chance) => `${Math.min(99, Math.max(1, Math.round(100 * chance)))}`;

/**
 * Likewise, with a decimal and the sign.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (chance < 0.0005) return "<0.1%";
  return chance < 0.9995 ? `${(100 * chance).toFixed(1)}%` : ">99.9%";
}
