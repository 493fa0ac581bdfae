import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { test } from "node:test";
import { CAMWHEEL, folder, frame, program, settle, text, viewing } from "./harness.js";

const address = async (page) => {
  await settle(page);
  return new URLSearchParams(new URL(await page.locator("#link").evaluate((link) => link.href)).hash.slice(1));
};

/** A hare in slot 1 from frame 2 to 20, and then a snail. */
const race = `${program(
  "race.ctl",
  `entity { x: i32, y: i32 }
  controller Judge { state S {
    if frame == 2 { let _ = spawn(Hare); }
    if frame == 25 { let snail = spawn(Snail) else { return; }; snail.x = -500; }
  } }
  controller Hare { state Run { self.x = 10 * frame; self.y = 100 - (frame - 12) * (frame - 12); if frame == 20 { release(self); } } }
  controller Snail { state Creep { self.y += 1; } }
  start { let _ = spawn(Judge); }`,
)} --frames 40`;

test("the selection, its plot and the camera stay with an entity when its slot is reused", () =>
  viewing(race, "#frame=19&slot=1&plot=y&follow", async (page) => {
    const centre = (await address(page)).get("centre");
    assert.equal(centre, "190_51");
    await page.fill("#scrubber", "30");
    assert.match(await text(page, "#selection"), /^Slot 1: Hare/);
    assert.match(await text(page, "#absence"), /released in frame 20.*values in frame 19.*Snail in slot 1/s);
    assert.equal(await text(page, "#hint"), "Hare in slot 1 was released in frame 20.");
    assert.match(await text(page, "#fields"), /x\s+190/);
    assert.match(await text(page, "#plot-caption"), /y, frames 2 to 19/);
    assert.equal((await address(page)).get("centre"), centre);
    assert.equal(await page.locator(".cell.selected").count(), 0);

    await page.waitForURL(/frame=30/);
    await page.reload();
    await page.waitForSelector("#slots .cell");
    assert.match(await text(page, "#selection"), /^Slot 1: Hare/);
    await page.keyboard.press("Home");
    assert.match(await text(page, "#absence"), /not spawned until frame 2/);
    await page.keyboard.press("End");
    await page.click("#absence >> text=Snail in slot 1");
    assert.match(await text(page, "#selection"), /^Slot 1: Snail/);
    assert.equal(await text(page, "#absence"), "");
  }));

test("a plot gives its peak's frame, and a click on it seeks", () =>
  viewing(race, "#frame=5&slot=1&plot=y", async (page) => {
    await page.click("#plot-caption >> text=peak 100 at frame 12");
    assert.equal(await frame(page), 12);
    const { width } = await page.locator("#plot").boundingBox();
    for (const [x, expected] of [
      [2, 2],
      [width - 2, 19],
      [width / 2 - 4, 10],
    ]) {
      await page.click("#plot", { position: { x, y: 20 } });
      assert.equal(await frame(page), expected);
    }
  }));

test("a series finds the extremes of every span, also once its frames are replaced", () =>
  viewing(race, "", async (page) => {
    const wrong = await page.evaluate(async () => {
      const [{ Playback }, { Series }] = [await import("playback"), await import("series")];
      const frames = (count, seed) =>
        Array.from({ length: count }, (_, at) => [[0, ((at * at * seed) % 23) - 11], [], []]);
      const playback = new Playback({ words: 1, fields: [], frames: frames(70, 5) });
      const series = new Series(playback, 0, "i32");
      series.catchUp();
      playback.splice(37, frames(30, 7));
      series.forget(37);
      series.catchUp();
      const values = playback.recording.frames.map((_, at) => {
        playback.seek(at);
        return playback.state[0];
      });
      const spans = values.flatMap((_, last) => values.slice(0, last + 1).map((_, first) => [first, last]));
      return spans.filter(([first, last]) => {
        const part = values.slice(first, last + 1);
        const expected = [Math.min, Math.max].map((pick) => first + part.indexOf(pick(...part)));
        return String(series.extremes(first, last)) !== String(expected);
      });
    });
    assert.deepEqual(wrong, []);
  }));

test("a finding opens on its entity though that is released, and each on its own line", () => {
  const source = resolve("../../corpus/faulty/reuse.ctl");
  const { stdout } = spawnSync(CAMWHEEL, ["fuzz", source, "--runs", "64", "--json"], { cwd: folder });
  return viewing(JSON.parse(stdout).findings[0].replay, "", async (page) => {
    assert.equal(await frame(page), 2);
    assert.match(await text(page, "#findings"), /stale ref/);
    assert.equal(await text(page, "#selection"), "Slot 2: Missile, state Chase");
    assert.equal(await text(page, "#fields .stale"), "stale, was slot 1");
    assert.match(await text(page, "#source .faulty"), /self\.target\.x/);
    await page.click("#findings button:nth-child(2)");
    assert.match(await text(page, "#source .faulty"), /release\(self\.target\)/);
    await page.waitForURL(/finding=1/);
    await page.reload();
    await page.waitForSelector("#slots .cell");
    assert.match(await text(page, "#source .faulty"), /release\(self\.target\)/);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await text(page, "#order .reused"), "1");
  });
});

test("a fault in a helper opens at its line, however far that is from the state", () => {
  const far = program(
    "far.ctl",
    `fn share(ways: i32) -> i32 { return 12 / ways; }${"\n".repeat(500)}
    entity { x: i32 } controller A { state S { self.x = share(3 - frame); } } start { let _ = spawn(A); }`,
  );
  return viewing(far, "", async (page) => {
    assert.equal(await text(page, "#source-name"), "far.ctl:1");
    const [line, source] = await Promise.all(
      ["#source .faulty", "#source"].map((one) => page.locator(one).boundingBox()),
    );
    assert.ok(line.y >= source.y && line.y + line.height <= Math.min(source.y + source.height, 860));
    await page.keyboard.press("ArrowLeft");
    assert.equal(await text(page, "#source-name"), "far.ctl:502");
  });
});

test("a link keeps the zoom, the centre and the filter, and nonsense in one is passed over", () =>
  viewing(race, "#frame=10", async (page) => {
    const picture = () => settle(page).then(() => page.locator("#map").evaluate((map) => map.toDataURL()));
    const whole = await picture();
    await page.click("#zoom-in");
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(364, 332);
    await page.mouse.up();
    await page.fill("#filter", "hare & slot 1");
    const moved = await address(page);
    assert.equal(moved.get("zoom"), "1.5");
    await page.waitForURL(/filter=/);
    await page.reload();
    await page.waitForSelector("#slots .cell");
    assert.equal(String(await address(page)), String(moved));
    assert.ok(moved.has("centre") && (await picture()) !== whole);
    assert.equal(await page.inputValue("#filter"), "hare & slot 1");
    await page.evaluate(() => location.assign("#frame=10&zoom=-1&centre=x_1&slot=99999&occupant=-2&finding=7"));
    await page.waitForURL(/#frame=10$/);
    assert.equal(await picture(), whole);
  }));

test("the map fits the cast and not its stray shots, unless the shots are most of what there is", async () => {
  const range = (every) =>
    program(
      "range.ctl",
      `entity { x: i32, y: i32 }
      controller Gun { state S { if frame % ${every} == 0 { let _ = spawn(Shot); } } }
      controller Shot { state S { self.x += 1000; if self.x > 9000 { release(self); } } }
      start { for at in 0..2 { let gun = spawn(Gun) else { return; }; gun.x = 100 * at; gun.y = 100 * at; } }`,
    );
  for (const [every, middle] of [
    [30, "50_50"],
    [1, "4500_50"],
  ]) {
    await viewing(`${range(every)} --frames 60`, "", async (page) => {
      await page.focus("#map");
      for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
      assert.equal((await address(page)).get("centre"), middle);
    });
  }
});
