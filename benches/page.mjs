// Times the page, served and as a static site: from a click on a Minesweeper cell until the new
// analysis has been drawn, and from one on a large Slitherlink until its mark has. It also weighs
// the site.
//
//     cargo build --release && bindings/wasm/build && npm ci --prefix tests/page
//     node benches/page.mjs

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BROWSERS, HOSTS, SITE } from "../tests/page/browsers.js";
import { Tab } from "../tests/page/tab.js";

/** Each target is for the 95th percentile, in milliseconds. */
const LEVELS = [
  { width: 30, height: 16, mines: 99, games: 5, target: 50 },
  { width: 100, height: 100, mines: 2000, games: 2, target: 150 },
];
const CLICKS_A_GAME = 40;
const LOOP = { width: 30, height: 45, target: 50 };
const MARKS = 400;
const MAX_SITE_BYTES = 2_000_000;

/** Runs in the page. Gives the milliseconds taken, or `null` if the game is over. */
async function timeClick() {
  const section = document.getElementById("minesweeper");
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const settled = () =>
    new Promise((resolve) => {
      const check = () => section.ariaBusy === "false" && resolve(observer.disconnect());
      const observer = new MutationObserver(check);
      observer.observe(section, { attributeFilter: ["aria-busy"] });
      check();
    });
  // This brings a safe cell or the best guess into view.
  const show = section.querySelector("#minesweeper-summary button");
  if (!show) return null;
  show.click();
  await settled();
  await frame();
  const cell = section.querySelector("[aria-selected]");
  const { x, y } = cell.getBoundingClientRect();
  const start = performance.now();
  cell.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: x + 9, clientY: y + 9 }));
  await settled();
  await frame();
  return section.querySelector("#minesweeper-summary button") && performance.now() - start;
}

/** A Slitherlink whose loop goes round a comb, with a clue in every other cell. */
function comb({ width, height }) {
  const isIn = (row, col) =>
    row >= 0 &&
    col >= 0 &&
    row < height &&
    col < width &&
    (row === 0 || (col % 2 === 0 && row < height - (col % 7)));
  const clue = (row, col) =>
    [
      [-1, 0],
      [1, 0],
      [0, -1],
      [0, 1],
    ].filter(([down, right]) => isIn(row + down, col + right) !== isIn(row, col)).length;
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, col) => ((row + col) % 2 ? "." : clue(row, col))).join(" "),
  );
  return `slitherlink ${width}x${height}\n${rows.join("\n")}`;
}

/**
 * The time of each of many clicks on the sides in view, with the pointer's own events.
 * @param {Tab} tab
 */
async function timeMarks(tab) {
  await tab.paste(comb(LOOP));
  await tab.page.evaluate(() => {
    window.times = [];
    addEventListener("pointerup", ({ timeStamp }) => {
      requestAnimationFrame(() =>
        setTimeout(() => window.times.push(performance.now() - timeStamp)),
      );
    });
  });
  const places = Array.from({ length: MARKS }, (_, at) => [
    2 * (at % 20) + 3,
    2 * Math.floor(at / 20),
  ]);
  for (const [at, point] of (await tab.points(...places)).entries()) {
    await tab.page.mouse.click(...point);
    await tab.page.waitForFunction((count) => window.times.length > count, at);
  }
  assert.equal(await tab.part("overlay").locator(".mark").count(), MARKS);
  return tab.page.evaluate(() => window.times);
}

/** @type {(host: string, board: string, times: number[], target: number) => object} */
function rowOf(host, board, times, target) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  const [median, high, longest] = [0.5, 0.95, 1].map(
    (share) => sorted[Math.ceil(share * times.length) - 1],
  );
  return { host, board, clicks: times.length, median, "95th": high, longest, target };
}

const [served, site, browser] = await Promise.all([
  HOSTS.served(),
  HOSTS.static(),
  BROWSERS.chromium(),
]);
const rows = [];
for (const [host, { address }] of Object.entries({ served, static: site })) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const tab = new Tab(page, "minesweeper");
  await page.goto(address);
  for (const { games, target, ...level } of LEVELS) {
    const times = [];
    for (let seed = 0; seed < games; seed++) {
      const data = { ...level, start: { row: 4, col: 4 }, seed };
      const reply = await page.request.post(`${served.address}api/minesweeper/generate`, { data });
      await tab.paste((await reply.json()).board);
      for (let click = 0; click < CLICKS_A_GAME; click++) {
        const time = await page.evaluate(timeClick);
        if (time === null) break;
        times.push(time);
      }
    }
    rows.push(rowOf(host, `${level.width}x${level.height}`, times, target));
  }
  const marks = await timeMarks(await tab.visit("puzzles"));
  rows.push(rowOf(host, `Slitherlink ${LOOP.width}x${LOOP.height}`, marks, LOOP.target));
  await page.close();
}
await Promise.all([browser.close(), served.stop(), site.stop()]);

const paths = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
const files = paths.filter((path) => statSync(path).isFile());
const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
console.table(rows);
console.log(`The site is ${(bytes / 1e6).toFixed(2)} MB with gzip.`);
process.exitCode = bytes < MAX_SITE_BYTES && rows.every((row) => row["95th"] < row.target) ? 0 : 1;
