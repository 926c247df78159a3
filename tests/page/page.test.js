// What holds on every tab.

import assert from "node:assert/strict";
import { example, suite } from "./harness.js";

const on = await suite();

const SAMPLES = {
  minesweeper: { good: example("stuck.mine"), answer: "Best guess", bad: "1HH\n1%H\nHHH" },
  sudoku: {
    good: example("sudoku-stuck.txt"),
    answer: "One solution",
    bad: "1...\n..%.\n.3..\n...4",
  },
  oozplorer: { good: "..G\n...\n.P.", answer: "is a gamble", bad: "..G\n.%.\n..." },
};

for (const [name, { good, answer, bad }] of Object.entries(SAMPLES)) {
  async function works(tab) {
    await tab.paste(good);
    await tab.says("summary", answer);
    assert(await tab.part("input-error").isHidden());
  }

  on(name, "a malformed paste is pointed at, and the page goes on", async (tab) => {
    await tab.paste(bad);
    await tab.says("input-error", "Line 2");
    assert.equal(await tab.part("input-error").locator("mark").textContent(), "%");
    await works(tab);
  });

  on(name, "markup in a paste stays text, and the page goes on", async (tab, page) => {
    const markup = "<b>1</b>";
    await tab.paste(bad.replace("%", markup));
    await tab.says("input-error", markup);
    assert.equal(await page.locator("main b").count(), 0);
    await works(tab);
  });

  on(name, "an oversized request is refused, and the page goes on", async (tab) => {
    await tab.paste("1".repeat(3 << 20));
    await tab.says("input-error", "past the limit of 1 MiB");
    await works(tab);
  });

  on(name, "a reload keeps the board, the settings and the undo history", async (tab, page) => {
    await works(tab);
    await page.selectOption("#backend", "splr");
    await tab.part("show").check();
    const labels = await tab.labels();
    const asked = page.waitForRequest((it) => it.postDataJSON()?.backend === "splr");
    await Promise.all([asked, page.reload()]);
    await tab.says("summary", answer);
    assert.deepEqual(await tab.labels(), labels);
    assert.equal(await tab.part("text").inputValue(), good);
    assert(await tab.part("undo").isEnabled());
  });

  on(name, "it downloads DIMACS, and fits a phone", async (tab, page) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await works(tab);
    assert.match(await tab.download("dimacs"), /^p cnf [1-9]\d* [1-9]\d*$/m);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

on("sudoku", "a server that is gone is reported, and the page goes on", async (tab, page) => {
  await page.route("**/api/**", (route) => route.abort());
  await tab.part("new").click();
  await tab.says("setup-error", "does not answer");
  await page.unrouteAll();
  await tab.part("new").click();
  await tab.says("summary", "One solution");
});
