import assert from "node:assert/strict";
import { suite } from "./harness.js";

const on = (await suite()).bind(null, "oozplorer");

on("the agent's knowledge is shown, and not the cave's secrets", async (tab) => {
  await tab.paste("..G\n...\n.P.");
  await tab.cell("(1,1): ooze, with a breeze").waitFor();
  await tab.cell("(2,1): 54.7% chance of a pit").waitFor();
  assert.equal(await tab.cells(":is(.pit, .gold)").count(), 0);
  await tab.part("show").check();
  await tab.cell("(3,3): the gold").waitFor();
});

on("a move of one's own is followed by the agent's, and undone", async (tab) => {
  await tab.paste("..G\n...\n.P.");
  await tab.says("summary", "is a gamble");
  await tab.cell("(1,2)").click();
  await tab.cell("(2,1): a proven pit").waitFor();
  await tab.part("step").click();
  await tab.says("log", "is proved safe");
  await tab.part("undo").click();
  await tab.part("log").locator("li").nth(1).waitFor({ state: "detached" });
});

on("the course strategy walks into a pit that the best one avoids", async (tab) => {
  await tab.part("seed").fill("6");
  await tab.part("new").click();
  await tab.page.locator("#oozplorer-undo:enabled").waitFor();
  await tab.part("autoplay").click();
  await tab.says("summary", "Pit found");
  await tab.part("restart").click();
  await tab.part("best").check();
  await tab.part("autoplay").click();
  await tab.says("summary", "Gold found");
});
