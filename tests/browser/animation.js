// Makes docs/play.gif from the real page: the shooter is steered, its source is saved with an edit, and it plays on.
// After `tests/browser/run` has installed the packages, and with ImageMagick: node tests/browser/animation.js CAMWHEEL

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { serving } from "./playing.js";

const [camwheel, root] = [resolve(process.argv[2]), join(import.meta.dirname, "../..")];
const [BEFORE, AFTER] = ["ship.fire(Bullet, UP);", "for ray in -2..=2 {\n    ship.fire(Bullet, UP + ray * 0x900);\n}"];
/** The page's clock is ours, so that a slow machine makes the same film. */
const PICTURE_MS = 100;
const COLOURS = "48";

const folder = mkdtempSync(join(tmpdir(), "camwheel-"));
// The pool and the bullets' share of it are widened from the first, so that the edit is small.
const source = readFileSync(join(root, "corpus/programs/shooter.ctl"), "utf8")
  .replace("pool 32;", "pool 48;")
  .replace("Bullet = 0x13 max 4", "Bullet = 0x13 max 20");
writeFileSync(join(folder, "shooter.ctl"), source);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 960, height: 640 }, reducedMotion: "reduce" });
const pictures = [];

async function film(count, key) {
  if (key) await page.keyboard.down(key);
  for (let taken = 0; taken < count; taken++) {
    await page.clock.runFor(PICTURE_MS);
    pictures.push(join(folder, `${pictures.length}.png`));
    await page.screenshot({ path: pictures.at(-1), animations: "disabled" });
  }
  if (key) await page.keyboard.up(key);
}

/** The editor is not in the picture, so a caption says what is done in it. */
const caption = (text) =>
  page.evaluate((words) => {
    document.querySelector("#caption")?.remove();
    const box = Object.assign(document.createElement("pre"), { id: "caption", textContent: words });
    box.style = "position:fixed;right:20px;bottom:70px;padding:14px;background:#fff;color:#111;border-radius:6px";
    if (words) document.body.append(box);
  }, text);

try {
  await page.clock.install({ time: 0 });
  await serving(camwheel, folder, "shooter.ctl", async (address) => {
    await page.goto(address);
    await page.waitForFunction(() => Number(document.querySelector("#scrubber").value) >= 260);
    await page.fill("#filter", "explosion");
    await page.click("#fit");
    await page.mouse.move(0, 0);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 500);
    await film(6, "ArrowLeft");
    await film(10, "ArrowRight");
    await caption(`In an editor, shooter.ctl is saved:\n- ${BEFORE}\n+ ${AFTER.replaceAll("\n", "\n+ ")}`);
    await film(12);
    writeFileSync(join(folder, "shooter.ctl"), source.replace(BEFORE, AFTER));
    while (!(await page.locator(".live-reloaded").count())) await film(1);
    await film(8);
    await caption("");
    await film(7, "ArrowLeft");
    await film(7, "ArrowRight");
    await film(10);
  });
  const [convert, palette] = [process.env.CONVERT ?? "convert", join(folder, "palette.png")];
  execFileSync(convert, [...pictures.slice(-26, -23), "-append", "+dither", "-colors", COLOURS, palette]);
  const optimised = ["+dither", "-remap", palette, "-layers", "Optimize"];
  execFileSync(convert, ["-delay", String(PICTURE_MS / 10), ...pictures, ...optimised, join(root, "docs/play.gif")]);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
