// What the browser tests share: a browser, a scratch folder, and ways to open and read a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const { CHROMIUM, PAGES, SCREENSHOTS } = process.env;
export const { CAMWHEEL } = process.env;
/** A phone, half a screen and a whole one. */
export const WIDTHS = [390, 960, 1440];
const HEIGHT = 860;

export const folder = mkdtempSync(join(tmpdir(), "camwheel-"));
export const browser = await chromium.launch({ executablePath: CHROMIUM });
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

export const camwheel = (...words) => execFileSync(CAMWHEEL, words, { cwd: folder, encoding: "utf8" });
/** Waits for the page to be drawn. */
export const settle = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
export const text = (page, selector) => settle(page).then(() => page.locator(selector).first().innerText());
export const frame = async (page) => Number((await text(page, "#link")).split(" ")[1]);
export const resize = (page, width) => page.setViewportSize({ width, height: HEIGHT }).then(() => settle(page));

/** Leaves a picture of the page, if `run` was given a folder for them. */
export async function screenshot(page, name) {
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
}

/**
 * Runs `act` on a page, with Playwright's `options` for it. Any console message, error or request beyond the page's own
 * origin fails.
 */
export async function visiting(address, act, options = {}) {
  const page = await browser.newPage({ viewport: { width: WIDTHS.at(-1), height: HEIGHT }, ...options });
  const complaints = [];
  const isOwn = (url) => /^(file|data|blob):/.test(url) || url.startsWith(`${new URL(address).origin}/`);
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => isOwn(request.url()) || complaints.push(request.url()));
  try {
    await page.goto(address);
    await page.waitForSelector("#slots .cell");
    await act(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

/** Runs `act` on the page that `view` makes of a target, which it leaves in `page.html`. */
export function viewing(target, hash, act, options) {
  const write = (page) => camwheel("view", ...target.split(" "), "-o", page);
  // A bundled game takes seconds to record, so all the test files share its page.
  if (PAGES && /^[a-z-]+$/.test(target) && !existsSync(join(folder, target))) {
    if (!existsSync(join(PAGES, target))) write(join(PAGES, target));
    copyFileSync(join(PAGES, target), join(folder, "page.html"));
  } else write("page.html");
  return visiting(`file://${folder}/page.html${hash}`, act, options);
}

/** Fails if axe-core finds anything serious or critical in the page as it is now. */
export async function assertAccessible(page) {
  await settle(page);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = grave.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

/** Writes a program into the folder, and gives its name. */
export function program(name, source) {
  writeFileSync(join(folder, name), source);
  return name;
}
