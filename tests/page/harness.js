// Starts the server and a headless Chromium. DEDUCE and CHROMIUM name other programs to use.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");

export async function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "put chromium on the PATH, or set CHROMIUM");
  const program = process.env.DEDUCE ?? join(ROOT, "target/release/deduce");
  const server = spawn(program, ["serve", "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const browser = await chromium.launch({ executablePath, args: QUIET });
  const close = () => browser.close().finally(() => server.kill());
  return { address: JSON.parse(line).address, browser, close };
}

/** One tab of the page, as a user works it. */
export class Tab {
  constructor(page, name) {
    this.page = page;
    this.name = name;
  }

  part(id) {
    return this.page.locator(`#${this.name}-${id}`);
  }

  /** The cell with this name, and perhaps this start to its description. */
  cell(label) {
    return this.part("board").locator(
      `[aria-label^="${label.includes(":") ? label : `${label}:`}"]`,
    );
  }

  cells(kind) {
    return this.part("board").locator(`.cell${kind}`);
  }

  /** Waits until the part has the text. */
  says(id, text) {
    return this.part(id).filter({ hasText: text }).waitFor();
  }

  labels() {
    return this.cells("").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  drop(name, bytes) {
    const dispatch = ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    return this.page.evaluate(dispatch, [name, [...bytes]]);
  }

  async download(id) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.part(id).click()]);
    return readFileSync(await file.path(), "utf8");
  }
}

/**
 * Gives a function that declares a test on a fresh page. Such a test also fails on an uncaught
 * error, a breach of the content security policy, or a request to anywhere else.
 */
export async function suite() {
  const { address, browser, close } = await launch();
  after(close);
  return (name, title, body) =>
    test(`${name}: ${title}`, async (context) => {
      const [page, faults] = [await browser.newPage(), []];
      context.after(() => page.close());
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on(
        "console",
        (line) => /Content.Security/.test(line.text()) && faults.push(line.text()),
      );
      page.on("request", (it) => it.url().includes(address) || faults.push(it.url()));
      await page.goto(`${address}/#/${name}`);
      await body(new Tab(page, name), page);
      assert.deepEqual(faults, []);
    });
}
