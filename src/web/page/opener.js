// The ways to bring work in: pasting or dropping anywhere, and the dialog with the recent work.

import { Refusal } from "./api.js";
import {
  action,
  button,
  dialog,
  element,
  fill,
  input,
  isTyping,
  make,
  onSubmit,
  select,
  textarea,
} from "./dom.js";
import { open, whole } from "./open.js";
import { boxesByRelease } from "./released.js";
import { sourceOf } from "./source.js";
import { forget, keepSetting, recentWork, setting } from "./store.js";
import { currentTab, showTab, TABS, tabNamed, titleOf } from "./tabs.js";
import { sentence } from "./words.js";

/** @import { Opened } from "./open.js" */
/** @import { Source } from "./source.js" */
/** @import { Tab } from "./tabs.js" */

/** A link to a puzzle is opened even if it is pasted into an editor. */
const LINK = /^https?:\/\/\S*(#\/\w+\/|puzz\.link|pzv\.jp|f-puzzles|sgtatham)\S*$/;

const opener = dialog("opener");
const box = textarea("opener-text");
const number = input("opener-number");
const dots = select("opener-dot");
const boxes = input("opener-box");

/** @type {File | string | null} A file of several puzzles, to take another from. */
let collection = null;

/**
 * @param {File | string} given
 * @param {Partial<Source>} [options]
 * @param {Tab} [chosen]
 */
export function take(given, options = {}, chosen = undefined) {
  opener.close();
  return currentTab().task("open", async (ask) => {
    const source = { ...(await sourceOf(given)), ...options };
    try {
      const opened = await open(source, ask, chosen);
      offerChoice(given, source.number ?? 1, opened.count ?? 1);
      await begin(opened);
    } catch (error) {
      if (!(error instanceof Refusal && error.fault && source.text)) throw error;
      offerChoice(given, 1, 1);
      box.value = source.text;
      showOpener(error);
    }
  });
}

/** @param {Opened} opened */
async function begin({ session, doc, notes = [], count = 1 }) {
  showTab(session);
  if (!(await session.start(() => doc))) return;
  const another = action("Choose another", () => showOpener());
  const place = count > 1 ? [`This is number ${number.value} of ${count}.`, another] : [];
  session.notices.tell(...notes.map(sentence), ...place);
}

/** @type {(given: File | string, chosen: number, count: number) => void} */
function offerChoice(given, chosen, count) {
  collection = count > 1 ? given : null;
  Object.assign(number, { max: count, value: chosen });
  element("opener-choice").hidden = !collection;
  element("opener-count").textContent = `of ${count}`;
}

/** @param {Refusal} [refusal] */
function showOpener(refusal) {
  box.value ||= setting(`${currentTab().tab}-text`) ?? "";
  box.ariaInvalid = `${Boolean(refusal)}`;
  fill(
    element("opener-fault"),
    refusal?.describe(),
    refusal && make("p", "Correct it, and press Open."),
  );
  for (const { history } of TABS) history.flush();
  listRecentWork();
  opener.showModal();
}

function listRecentWork() {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const items = recentWork().flatMap(({ tab, title, time, doc, key }) => {
    const session = tabNamed(tab);
    if (!session) return [];
    const reopen = action(title, () => {
      opener.close();
      // It comes back at the top of the list.
      forget(key);
      begin({ session, doc: whole(session, doc) });
    });
    const remove = action("Forget", () => {
      forget(key);
      listRecentWork();
    });
    const about = make("span.note", `${titleOf(session)}, ${when.format(time)}`);
    return make("li", make("div", reopen, about), remove);
  });
  fill(element("opener-recent"), ...items);
  element("opener-history").hidden = items.length === 0;
}

/**
 * Takes `given` as the dialog's fields say.
 * @param {File | string} given
 * @param {number} [number]
 */
function takeAsTold(given, number) {
  const options = { dot: dots.value, box: boxes.value.trim(), number };
  take(given, options, tabNamed(select("opener-tab").value));
}

function keepChoices() {
  dots.value = setting("minesweeper-dot") ?? "";
  boxes.value = setting("sudoku-boxes") ?? boxesByRelease(setting) ?? "";
  dots.addEventListener("change", () => keepSetting("minesweeper-dot", dots.value));
  boxes.addEventListener("input", () => keepSetting("sudoku-boxes", boxes.value));
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const text = data?.getData("text") ?? "";
  const isForField = isTyping(event) && (opener.open || !LINK.test(text.trim()));
  const given = data?.files[0] ?? (!isForField && text);
  if (!given) return;
  event.preventDefault();
  take(given);
}

export function offerOpening() {
  const chooser = input("opener-file");
  keepChoices();
  select("opener-tab").append(...TABS.map((session) => new Option(titleOf(session), session.tab)));
  for (const opens of document.querySelectorAll(".opens")) {
    opens.addEventListener("click", () => showOpener());
  }
  onSubmit("opener-form", () => takeAsTold(box.value));
  onSubmit("opener-choice", () => collection && takeAsTold(collection, number.valueAsNumber));
  box.addEventListener("input", () => keepSetting(`${currentTab().tab}-text`, box.value));
  button("opener-close").addEventListener("click", () => opener.close());
  button("opener-choose").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) takeAsTold(chooser.files[0]);
    chooser.value = "";
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
