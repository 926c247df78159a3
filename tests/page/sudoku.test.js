import assert from "node:assert/strict";
import { example, suite } from "./harness.js";

const on = (await suite()).bind(null, "sudoku");

on("typing shows at once whether there is no, one or many solutions", async (tab, page) => {
  await tab.paste("1...\n..2.\n.3..\n...4");
  await tab.says("summary", "One solution");
  await tab.cell("r1c2").click();
  await page.keyboard.press("1");
  await tab.says("summary", "No solution");
  assert.equal(await tab.cells(".fault").count(), 2);
  await page.keyboard.press("Control+z");
  await tab.cell("r1c1").click();
  await tab.part("pad").getByText("Erase").click();
  await tab.says("summary", "Many solutions");
});

on("hints come one at a time, drawn on the grid, and outlast a reload", async (tab, page) => {
  await tab.paste(example("sudoku-stuck.txt"));
  await tab.says("summary", "One solution");
  await tab.part("hint").click();
  await tab.says("why", "Step 1 of");
  await page.reload();
  await tab.says("why", "Step 1 of");
  assert((await tab.part("board").locator(".removed").count()) > 0);
  while ((await tab.part("hint").textContent()) === "Next step") await tab.part("hint").click();
  const proved = await tab.cells(".proved").textContent();
  await tab.part("hint").click();
  assert.equal(await tab.cells(".entry").textContent(), proved);
  await tab.says("summary", "One solution");
});

on("a puzzle of any box shape is generated, saved and read back", async (tab) => {
  await tab.part("width").fill("2");
  await tab.part("new").click();
  await tab.says("summary", "One solution");
  const [labels, file] = [await tab.labels(), await tab.download("save")];
  assert.equal(labels.length, 36);
  await tab.part("blank").click();
  await tab.says("summary", "Many solutions");
  await tab.paste(file);
  await tab.says("summary", "One solution");
  assert.equal(await tab.download("save"), file);
});

on("two digits make one value on a large grid", async (tab, page) => {
  await tab.part("width").fill("4");
  await tab.part("blank").click();
  await tab.cell("r12c12").click();
  await page.keyboard.type("12");
  await tab.cell("r12c12: 12").waitFor();
});
