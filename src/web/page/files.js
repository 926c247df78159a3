// Takes in what is pasted, dropped or chosen, and hands out downloads.

import { attempt, busy, Channel } from "./api.js";
import { button, element, input, onSubmit, textarea } from "./dom.js";

/** Enough to be past the server's limit, so that a huge file is refused without being read whole. */
const MOST_BYTES = 4 << 20;
/** A longer text would only make the text box slow. */
const MOST_SHOWN = 100_000;

/** @typedef {{text: string, mbf?: number[]}} Contents */

/**
 * @param {File} file
 * @returns {Promise<Contents>}
 */
async function contentsOf(file) {
  const start = file.slice(0, MOST_BYTES);
  if (/\.mbf$/i.test(file.name)) {
    return { text: "", mbf: [...new Uint8Array(await start.arrayBuffer())] };
  }
  // Unlike `Blob.text`, a reader heeds a UTF-16 byte-order mark.
  const reader = new FileReader();
  reader.readAsText(start);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return { text: `${reader.result ?? ""}` };
}

/**
 * Gives `use` whatever is typed into the tab's text box, chosen as a file, or pasted or dropped
 * anywhere while the tab shows. A fault is shown under the box.
 * @param {string} tab
 * @param {(contents: Contents) => Promise<void>} use
 */
export function acceptInput(tab, use) {
  const [box, chooser] = [textarea(`${tab}-text`), input(`${tab}-file`)];
  const slot = element(`${tab}-input-error`);

  /** @param {File | string} source */
  async function take(source) {
    const contents = typeof source === "string" ? { text: source } : await contentsOf(source);
    box.value = contents.text.length > MOST_SHOWN ? "" : contents.text;
    await attempt(slot, () => use(contents));
    box.ariaInvalid = `${slot.hasChildNodes()}`;
    if (!slot.hasChildNodes()) return;
    element(`${tab}-input`).toggleAttribute("open", true);
    slot.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(event, data) {
    const isTyping =
      event.target instanceof Element && event.target.matches("textarea, [type=number]");
    const source = data?.files[0] ?? (!isTyping && data?.getData("text"));
    if (element(tab).hidden || !source) return;
    event.preventDefault();
    take(source);
  }

  onSubmit(`${tab}-input-form`, () => take(box.value));
  button(`${tab}-choose`).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    chooser.value = "";
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Makes the tab's DIMACS button download the export of `question()`.
 * @param {string} tab
 * @param {() => object} question
 */
export function offerDimacs(tab, question) {
  const [trigger, channel] = [button(`${tab}-dimacs`), new Channel()];
  trigger.addEventListener("click", () =>
    attempt(element(`${tab}-save-error`), async () => {
      const { dimacs } = await busy(trigger, channel.ask(`${tab}/export`, question()));
      download(`${tab}.cnf`, dimacs);
    }),
  );
}
