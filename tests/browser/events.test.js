import assert from "node:assert/strict";
import { test } from "node:test";
import { frame, program, resize, settle, text, viewing } from "./harness.js";

const FRAMES = 1000;
const hits = program(
  "hits.ctl",
  `entity { x: i32, y: i32 }
  event hit(victim: ref, damage: fixed, splash_damage: i32, distance_from_the_muzzle: i32, time_of_the_impact: i32);
  controller Post { state Stand {
    if self.x == frame % 12 { emit hit(self, (frame % 4) as fixed / 2, 0, -frame, frame); }
  } }
  start { for at in 0..12 { let post = spawn(Post) else { return; }; post.x = at; } }`,
);
const target = `${hits} --frames ${FRAMES}`;

/** The frames of the rows that can be seen. */
const inView = async (page) => {
  await settle(page);
  return page.evaluate(() => {
    const { top, bottom } = document.querySelector("#log").getBoundingClientRect();
    const isSeen = (row) => row.getBoundingClientRect().bottom > top && row.getBoundingClientRect().top < bottom;
    return [...document.querySelectorAll("#log .row")].filter(isSeen).map((row) => Number(row.firstChild.textContent));
  });
};
const scroll = (page, share) =>
  page.locator("#log").evaluate((log, share) => log.scrollTo(0, share * log.scrollHeight), share);

test("every event can be reached, and read in full", () =>
  viewing(target, "#frame=500", async (page) => {
    assert.equal(await text(page, "#log-count"), "1,012");
    assert.ok((await inView(page)).includes(500));
    assert.ok((await page.locator("#log .row").count()) < 100);
    await scroll(page, 0);
    assert.match(await text(page, "#log .row"), /^0\s+spawn Post in slot 0$/);
    await scroll(page, 1);
    assert.equal((await inView(page)).at(-1), FRAMES);
    await scroll(page, 0.25);
    let seen = await inView(page);
    assert.ok(Math.abs(seen[0] - 250) < 25, `${seen}`);
    // Far enough for the rows in the page to be changed for others, and none may be jumped over.
    for (let turn = 0; turn < 12; turn++) {
      await page.locator("#log").evaluate((log) => log.scrollBy(0, 0.8 * log.clientHeight));
      const next = await inView(page);
      assert.ok(next[0] > seen[0] && next[0] <= seen.at(-1), `${seen} then ${next}`);
      seen = next;
    }
    await page.locator("#log button[tabindex='0']").focus();
    for (const [key, expected] of [
      ["End", FRAMES],
      ["Home", 0],
    ]) {
      await page.keyboard.press(key);
      assert.ok((await inView(page)).includes(expected));
    }
    assert.equal(await frame(page), 500);

    await resize(page, 390);
    await scroll(page, 1);
    await settle(page);
    const cut = (parts) =>
      parts.filter((part) => part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth)
        .length;
    assert.equal(await page.locator("#log .row, #log .row > span").evaluateAll(cut), 0);
  }));

test("the filter takes numbers and phrases whole, and says when nothing matches", () =>
  viewing(target, "", async (page) => {
    const count = async (filter) => {
      await page.fill("#filter", filter);
      return Number((await text(page, "#log-count")).split(" ")[0].replace(",", ""));
    };
    // Slot 1 is spawned, and hit in every twelfth frame. Slots 10 and 11 are others.
    assert.equal(await count("slot 1"), 85);
    // Not a damage of 0.5, nor a `splash_damage` of 0.
    for (const filter of ["damage: 0", "DAMAGE:0", "damage 0"]) assert.equal(await count(filter), 250);
    assert.equal(await count("damage: 0.5"), 250);
    assert.equal(await count("spa slot 1"), 1);
    assert.equal(await count("spawn -slot 1"), 11);
    assert.equal(await count("distance_from_the_muzzle: -7"), 1);
    assert.equal(await count("time_of_the_impact: 7"), 1);
    assert.equal(await count('"spawn post"'), 12);
    assert.equal(await count("hit( -"), FRAMES);
    assert.equal(await text(page, "#log-empty"), "");
    assert.equal(await count("<b>[*"), 0);
    assert.equal(await text(page, "#log-empty"), "No event matches “<b>[*”.");
  }));

test("an event links to the entity that had the slot then", () => {
  const relay = program(
    "relay.ctl",
    `event met(who: ref); entity { x: i32 }
    controller First { state S { if frame == 2 { emit met(self); release(self); let next = spawn(Second) else { return; }; emit met(next); } } }
    controller Second {} controller Third {}
    start { let _ = spawn(First); let _ = spawn(Third); }`,
  );
  return viewing(`${relay} --frames 5`, "#frame=4", async (page) => {
    const log = await text(page, "#log");
    assert.match(log, /met\(who: First in slot 0\).*met\(who: Second in slot 0\)/s);
    assert.match(log, /release First in slot 0; Third in slot 1 moves up in the live order/);
    await page.click("#log .row:has-text('met') >> text=First in slot 0");
    assert.equal(await frame(page), 2);
    assert.match(await text(page, "#selection"), /^Slot 0: First/);
  });
});
