// Starts the page: its tabs, its theme and the choice of backend.

import { button, element, select } from "./dom.js";
import * as minesweeper from "./minesweeper/tab.js";
import * as oozplorer from "./oozplorer/tab.js";
import { keepControls } from "./store.js";
import * as sudoku from "./sudoku/tab.js";

/** @type {Record<string, {refresh: () => void}>} */
const TABS = { minesweeper, sudoku, oozplorer };

const currentTab = () =>
  Object.keys(TABS).find((tab) => location.hash === `#/${tab}`) ?? "minesweeper";

function showTab() {
  for (const tab of Object.keys(TABS)) {
    element(tab).hidden = tab !== currentTab();
    element(`${tab}-link`).ariaCurrent = tab === currentTab() ? "page" : null;
  }
  TABS[currentTab()].refresh();
}

function showTheme() {
  document.documentElement.style.colorScheme = select("theme").value;
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, [type=number]");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || isTyping) return;
  event.preventDefault();
  button(`${currentTab()}-undo`).click();
}

keepControls();
showTheme();
showTab();
addEventListener("hashchange", showTab);
addEventListener("keydown", undoByKey);
select("backend").addEventListener("change", showTab);
select("theme").addEventListener("change", showTheme);
