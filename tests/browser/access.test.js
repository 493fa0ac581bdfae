// The viewer by keyboard, by touch and at every width.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  folder,
  frame,
  program,
  resize,
  screenshot,
  settle,
  text,
  viewing,
  WIDTHS,
} from "./harness.js";

const crowd = `${program(
  "crowd.ctl",
  `entity { x: i32, y: i32, friend: ref, a: i32, steps_taken: i32, samples: [i32; 40] }
  global weights: [i32; 64]; event stepped(who: ref);
  controller Walker { state Walk { self.steps_taken += 1; if self.x == frame % 30 { emit stepped(self); } } }
  start { for at in 0..30 { let one = spawn(Walker) else { return; }; one.x = at; one.y = at % 5; one.friend = one; } }`,
)} --frames 1500`;

const focused = (page) =>
  settle(page).then(() =>
    page.evaluate(() => `${document.activeElement.closest("[id]")?.id} ${document.activeElement.textContent}`.trim()),
  );
const link = (page) => settle(page).then(() => page.locator("#link").evaluate((link) => link.hash));

test("each grid is one stop for Tab, and the focus lasts through Enter and play", () =>
  viewing(crowd, "#frame=10", async (page) => {
    let tabs = 0;
    for (; tabs < 30 && (await focused(page)) !== "slots 0"; tabs++) await page.keyboard.press("Tab");
    assert.ok(tabs <= 20, `${tabs} presses`);
    for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.equal(await focused(page), "slots 2");
    assert.match(await text(page, "#selection"), /^Slot 2/);
    assert.equal(await frame(page), 10);

    const { x } = await page.locator(":focus").boundingBox();
    for (const key of ["ArrowDown", " "]) await page.keyboard.press(key);
    const below = (await focused(page)).split(" ")[1];
    assert.ok(below > 3 && (await page.locator(":focus").boundingBox()).x === x);
    assert.match(await text(page, "#selection"), new RegExp(`^Slot ${below}:`));
    assert.equal(await text(page, "#play"), "Play");

    await page.locator("#play").press(" ");
    for (const [selector, expected] of [
      ["#slots .selected", `slots ${below}`],
      ["#fields [data-key=x] button", `fields x${below}`],
      ["#log [tabindex='0']", "log"],
    ]) {
      await page.locator(selector).evaluate((element) => element.focus());
      const before = await frame(page);
      await page.waitForFunction((before) => document.querySelector("#scrubber").valueAsNumber > before + 45, before);
      assert.ok((await focused(page)).startsWith(expected), await focused(page));
    }
  }));

test("the keys pan, zoom and select on the map, and are the page's again after a click", () =>
  viewing(crowd, "#frame=10", async (page) => {
    await page.focus("#map");
    for (const key of ["ArrowRight", "+", "Enter"]) await page.keyboard.press(key);
    assert.match(await link(page), /^#frame=10&slot=16&zoom=1\.5&centre=1[56]\.\d+_2$/);
    await page.click("#slots .cell:text-is('4')");
    await page.keyboard.press("ArrowRight");
    assert.match(await link(page), /^#frame=11&slot=4&/);

    // A press that is held while the game plays is still a click.
    await page.keyboard.press(" ");
    await page.click("#fields [data-key=steps_taken] button", { delay: 150 });
    assert.match(await text(page, "#plot-caption"), /^steps_taken/);
    assert.equal(await text(page, "#play"), "Pause");
  }));

test("a swipe scrolls and presses nothing, a pinch zooms, and buttons follow and fit", () =>
  viewing(
    crowd,
    "#frame=100",
    async (page) => {
      const device = await page.context().newCDPSession(page);
      /** Moves fingers, each given by its start and its end. */
      const touch = async (...fingers) => {
        for (let step = 0; step <= 5; step++) {
          const touchPoints = fingers.map(([x, y, toX, toY]) => ({
            x: x + ((toX - x) * step) / 5,
            y: y + ((toY - y) * step) / 5,
          }));
          await device.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
        }
        await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      };
      const [map, hint] = await Promise.all(["#map", "#hint"].map((one) => page.locator(one).boundingBox()));
      assert.ok(hint.y >= map.y + map.height);
      const y = map.y + map.height / 2;
      await touch([165, y, 105, y], [225, y, 285, y]);
      assert.match(await link(page), /&zoom=3&/);
      await page.tap("#fit");
      assert.equal(await link(page), "#frame=100");
      await page.tap("#slots .cell:text-is('4')");
      await page.tap("#follow");
      const following = await link(page);
      assert.match(following, /slot=\d+&follow=true&zoom=3/);

      for (const selector of ["#fields [data-key=x]", "#log .current", "#slots .cell"]) {
        await page
          .locator(selector)
          .first()
          .evaluate((element) => element.scrollIntoView({ block: "center" }));
        const box = await page.locator(selector).first().boundingBox();
        await touch([box.x + 8, box.y + 8, box.x + 8, box.y + 108]);
        assert.equal(await link(page), following);
      }
    },
    { viewport: { width: WIDTHS[0], height: 860 }, hasTouch: true, isMobile: true },
  ));

test("a value is nearer its own name than the next", () =>
  viewing(crowd, "#frame=100&slot=3", async (page) => {
    await settle(page);
    const pairs = await page
      .locator("#fields .row")
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll(".label, .value, .link")].map((one) => one.getBoundingClientRect().toJSON()),
        ),
      );
    const beside = pairs
      .slice(1)
      .flatMap(([next], at) => (next.top === pairs[at][0].top ? [[...pairs[at], next]] : []));
    assert.ok(beside.length > 10);
    for (const [name, value, next] of beside) assert.ok(2 * (value.left - name.right) < next.left - value.right);
  }));

const faulty = program(
  "faulty.ctl",
  `entity { x: i32, y: i32, prey: ref }
  controller Prey { state Run { self.x += 3; if frame == 3 { release(self); } } }
  controller Hunter { state Chase { if frame == 5 { self.x = self.prey.x; } self.y = 40 / (8 - frame); } }
  start { let prey = spawn(Prey); let hunter = spawn(Hunter) else { return; }; hunter.prey = prey; }`,
);
const lines = [1, 2, 3].map((frame) => JSON.stringify({ frame, entities: [{ slot: frame % 2, x: frame, y: 1 }] }));
writeFileSync(join(folder, "port.jsonl"), lines.join("\n"));

for (const [name, target, hash] of [
  ["demo", "demo --frames 400", "#frame=300&slot=14&plot=health"],
  ["duel", "duel", "#frame=40&slot=16&plot=front_shield"],
  ["finding", faulty, ""],
  ["trace", "port.jsonl", "#frame=2&slot=1&occupant=0&filter=nothing"],
]) {
  test(`the ${name}'s page fits every width, with no serious fault of access`, () =>
    viewing(target, hash, async (page) => {
      for (const width of WIDTHS) {
        await resize(page, width);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await assertAccessible(page);
        await screenshot(page, `${name}-${width}`);
      }
    }));
}
