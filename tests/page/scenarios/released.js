// What the pages of earlier releases stored, saved and linked, with what they showed of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** @import { Tab } from "../tab.js" */

/**
 * The digits, flags and ooze on a board, with ' after an entry; or else a tab's text.
 * @param {Tab} tab
 */
export async function contentsOf(tab) {
  await tab.settled();
  if (["logic", "coloring"].includes(tab.name)) return tab.part("text").inputValue();
  const signs = await tab.cells("").evaluateAll((cells) =>
    cells.map((cell) => {
      if (cell.matches(".entry")) return `${cell.textContent}'`;
      if (cell.matches(".open, .given")) return cell.textContent;
      return cell.matches(".flag") ? "F" : cell.matches(".ooze") ? "@" : ".";
    }),
  );
  return signs.join(" ");
}

/** @type {import("../suite.js").Scenario[]} */
export const released = ["c304731", "a97b15d"].map((commit) => ({
  tab: "minesweeper",
  only: "served",
  title: `what ${commit} stored, saved and linked opens whole`,
  async run(first, page, { address }) {
    const path = new URL(`../released/${commit}.json`, import.meta.url);
    const { stored, controls, says, boards, given } = JSON.parse(readFileSync(path, "utf8"));
    await page.goto(`${address}icon.svg`);
    await page.evaluate((stored) => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      for (const [key, text] of Object.entries(stored)) localStorage.setItem(key, text);
    }, stored);
    await page.goto(address);

    const state = (control) =>
      control.open ?? (/radio|checkbox/.test(control.type) ? control.checked : control.value);
    for (const [name, history] of Object.entries(boards)) {
      const tab = await first.visit(name);
      for (const [id, value] of Object.entries(controls)) {
        const isHere = [name, "opener"].includes(id.split("-")[0]) || !id.includes("-");
        if (isHere) assert.equal(await page.locator(`#${id}`).evaluate(state), value, id);
      }
      for (const [part, words] of Object.entries(says[name] ?? {})) await tab.says(part, words);
      for (const board of history) {
        assert.equal(await contentsOf(tab), board);
        await tab.click("undo");
      }
      assert.equal(await tab.part("undo").getAttribute("aria-disabled"), "true");
    }

    for (const { tab: name, link, file, contents, summary } of given) {
      const tab = await first.visit(name);
      await (link ? tab.paste(link) : tab.drop("saved", file));
      assert.equal(await contentsOf(tab), contents);
      if (summary) await tab.says("summary", summary);
    }
  },
}));
