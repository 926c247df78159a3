// Times the page on expert boards: from a click on a cell until the new analysis has been drawn.
// It should take under 50 ms.
//
//     cargo build --release && npm ci --prefix tests/page && node benches/page.mjs

import { launch, Tab } from "../tests/page/harness.js";

const TARGET_MS = 50;
const GAMES = 5;
const CLICKS_A_GAME = 40;

/** Runs in the page. Gives the milliseconds taken, or `null` if the game is over. */
async function timeClick() {
  const section = document.getElementById("minesweeper");
  const step = document.getElementById("minesweeper-step");
  const cell = section.querySelector(".board .safe") ?? section.querySelector(".board .best");
  if (!cell) return null;
  const settled = new Promise((resolve) => {
    const observer = new MutationObserver((records) => {
      const isAnalyzed =
        records.some((it) => it.target === section) && section.ariaBusy === "false";
      if (isAnalyzed || step.disabled) resolve(observer.disconnect());
    });
    observer.observe(section, { attributeFilter: ["aria-busy"] });
    observer.observe(step, { attributeFilter: ["disabled"] });
  });
  const start = performance.now();
  cell.focus();
  cell.click();
  await settled;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return step.disabled ? null : performance.now() - start;
}

const { address, browser, close } = await launch();
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
const tab = new Tab(page, "minesweeper");
await page.goto(address);

const times = [];
for (let seed = 0; seed < GAMES; seed++) {
  const data = { width: 30, height: 16, mines: 99, start: { row: 4, col: 4 }, seed };
  const reply = await page.request.post(`${address}/api/minesweeper/generate`, { data });
  await tab.part("new").click();
  await tab.paste((await reply.json()).board);
  await tab.says("summary", /Proved|Best guess/);
  for (let click = 0; click < CLICKS_A_GAME; click++) {
    const time = await page.evaluate(timeClick);
    if (time === null) break;
    times.push(time);
  }
}
await close();

times.sort((a, b) => a - b);
const [median, high, most] = [0.5, 0.95, 1].map((it) => times[Math.ceil(it * times.length) - 1]);
console.log(`${times.length} clicks`);
console.table({ median, "95th percentile": high, longest: most });
process.exitCode = high < TARGET_MS ? 0 : 1;
