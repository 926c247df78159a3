import assert from "node:assert/strict";
import { example, suite } from "./harness.js";

const on = (await suite()).bind(null, "minesweeper");

on("autoplay wins a game without guesses", async (tab) => {
  await tab.part("level").selectOption("Beginner");
  await tab.part("no-guess").check();
  await tab.part("new").click();
  await tab.part("autoplay").click();
  await tab.says("summary", "Won");
  assert.equal(await tab.cells(".open").count(), 71);
});

on("a dropped board is played, lost, and won after undo", async (tab) => {
  await tab.drop("row.mbf", [4, 1, 0, 1, 1, 0]);
  await tab.says("facts", "4 × 1");
  await tab.cell("r1c4").click();
  await tab.cell("r1c1").click({ button: "right" });
  await tab.cell("r1c1: a wrong flag").waitFor();
  await tab.cell("r1c2: mine").click();
  await tab.says("summary", "Lost");
  await tab.part("undo").click();
  await tab.part("step").click();
  await tab.says("summary", "Won");
});

on("a position is painted and explained by keyboard, and saved", async (tab, page) => {
  await tab.drop("wide.txt", Buffer.from("\ufeff3x2x2\r\nHHH\r\nHHH", "utf16le"));
  await tab.says("facts", "3 × 2");
  await tab.cell("r1c1").focus();
  for (const key of ["1", "ArrowRight", "2", "ArrowRight", "1", "ArrowDown", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await tab.says("why", "r2c2 is safe");
  await tab.cell("r2c1: mine").waitFor();
  assert((await tab.cells(".clue").count()) > 0);
  assert.equal(await tab.download("save"), "3x2x2\n121\nHHH\n");
});

on("a brush paints, and an impossible position names its fault", async (tab) => {
  await tab.part("blank").click();
  await tab.part("brush-8").check();
  await tab.cell("r1c1").click();
  await tab.says("summary", "Impossible");
  await tab.cell("r1c1: 8, at fault").waitFor();
});

on("the best guess is marked, and the odds follow the mine total", async (tab) => {
  await tab.paste(example("stuck.mine"));
  await tab.says("summary", "Best guess");
  const [name] = (await tab.cells(".best").getAttribute("aria-label")).split(":");
  await tab.says("summary", `Best guess: ${name}`);
  await tab.part("total").fill("");
  await tab.part("total").blur();
  await tab.says("summary", "With no mine total");
});

on("a slow answer never overwrites a newer one", async (tab, page) => {
  // The first analysis arrives whole but late, as if it could no longer be called off.
  await page.evaluate(() => {
    const { fetch } = window;
    window.fetch = async (url, options) => {
      if (!url.endsWith("analyze")) return fetch(url, options);
      window.fetch = fetch;
      const answer = await (await fetch(url, { ...options, signal: null })).json();
      await new Promise((resolve) => Object.assign(window, { release: resolve }));
      return { ok: true, json: async () => answer };
    };
  });
  await tab.paste("2x1x1\n8H");
  await page.waitForFunction(() => "release" in window);
  await tab.paste(example("stuck.mine"));
  await tab.says("summary", "Best guess");
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 0, window.release())));
  assert.match(await tab.part("summary").textContent(), /Best guess/);
});

on("the tooltip under the pointer follows the analysis", async (tab) => {
  await tab.paste("4x1x1\nHHHH");
  await tab.cell("r1c2: 25.0%").hover();
  assert.match(await tab.cell("r1c2").getAttribute("title"), /25\.0%/);
  await tab.paste("4x1x2\nHHHH");
  assert.match(await tab.cell("r1c2: 50.0%").getAttribute("title"), /50\.0%/);
});
