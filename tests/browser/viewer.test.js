import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { camwheel, folder, frame, screenshot, settle, text, viewing } from "./harness.js";

test("it plays, pauses, scrubs, obeys keys and links to a frame", () =>
  viewing("fountain", "", async (page) => {
    await page.click("#play");
    await page.waitForFunction(() => document.querySelector("#scrubber").valueAsNumber > 3);
    await page.keyboard.press(" ");
    assert.equal(await text(page, "#play"), "Play");
    await page.fill("#scrubber", "100");
    for (const key of ["Shift+ArrowRight", "ArrowLeft", "+"]) await page.keyboard.press(key);
    assert.equal(await frame(page), 109);
    assert.equal(await page.inputValue("#speed"), "2");
    await page.waitForURL(/#frame=109$/);
    await page.reload();
    await page.waitForSelector("#slots .cell");
    assert.equal(await frame(page), 109);

    await page.fill("#filter", "SPLASH");
    await settle(page);
    const rows = await page.locator("#log .row").allInnerTexts();
    assert.ok(rows.length > 20 && rows.every((row) => row.includes("splash(x: ")));
    await page.locator("#log .future").first().click();
    assert.match(await text(page, "#log .current"), /splash/);
  }));

test("a clicked entity shows the trace's values, its source and a plot", () =>
  viewing("fountain", "#frame=300", async (page) => {
    camwheel("run", "fountain", "--frames", "45", "--trace", "trace");
    const spark = JSON.parse(readFileSync(join(folder, "trace"), "utf8").trim().split("\n").at(-1)).entities.at(-1);
    await page.evaluate((slot) => location.assign(`#frame=45&slot=${slot}&follow`), spark.slot);
    await settle(page);
    await page.keyboard.press("Escape");
    assert.equal(await text(page, "#selection"), "Globals");
    await page.click("#map");
    assert.match(await text(page, "#selection"), new RegExp(`Slot ${spark.slot}: Spark, state Fly`));
    assert.match(await text(page, "#fields"), new RegExp(`life\\s+${spark.life}\\s`));
    assert.match(await text(page, "#source .current"), /state Fly/);
    const picture = () => settle(page).then(() => page.evaluate(() => document.querySelector("#plot").toDataURL()));
    const blank = await picture();
    await page.click("#fields .row:has-text('vy')");
    assert.notEqual(await picture(), blank);
  }));

test("enums and flags are shown and filtered by name", () => {
  writeFileSync(
    join(folder, "named.ctl"),
    `flags Body: i8 { SOLID, HIT } enum Cause: u8 { FALL, RAM } entity { body: Body } event hurt(cause: Cause);
    start { let e = spawn(A) else { return; }; e.body = -125 as Body; }
    controller A { state S { if frame < 4 { emit hurt(frame - 1); } } }`,
  );
  return viewing("named.ctl", "#frame=3&slot=0", async (page) => {
    assert.match(await text(page, "#fields"), /body\s+SOLID \| HIT \| 0x80/);
    assert.match(await text(page, "#log"), /cause: FALL.*cause: RAM.*cause: 2/s);
    await page.fill("#filter", "cause: ram");
    assert.match(await text(page, "#log"), /^2\s+hurt\(cause: RAM\)\s*$/);
  });
});

test("an entity shows its own controller's fields, and each pool has its own row", () => {
  writeFileSync(
    join(folder, "kinds.ctl"),
    `use math; pool 3; pool Shots 2; enum Mood { CALM, CROSS } entity { position: Vec2 }
    controller Turret { packed fields { health: i8, is_hot: bool } fields { mood: Mood } }
    controller Shot in Shots { fields { owner: ref Turret } }
    start {
      release(spawn(Turret) else { return; });
      let turret = spawn(Turret { health: -2, is_hot: true, mood: Mood.CROSS });
      let _ = spawn(Shot { owner: turret });
    }`,
  );
  return viewing("kinds.ctl", "#frame=1&slot=0", async (page) => {
    assert.match(await text(page, "#fields"), /position\.y\s+0\s+health\s+-2\s+is_hot\s+true\s+mood\s+CROSS\s*$/);
    assert.match(await text(page, "#slots"), /default: 1 of 3\s+0\s+1\s+2\s+Shots: 1 of 2\s+3\s+4/);
    assert.match(await text(page, "#hint"), /Click to select/);
    await page.click("#slots .cell:text-is('3')");
    assert.match(await text(page, "#fields"), /position\.y\s+0\s+owner\s+Turret in slot 0\s*$/);
  });
});

test("each thread shows its place in its script, and a fault its instruction", () => {
  const markup = [..."<img src=x>"].map((letter) => letter.charCodeAt(0));
  writeFileSync(
    join(folder, "scripts.ctl"),
    `data Rom = [1, 3, 2, 5, 3, ${markup}, 0, 1, 4, 2, 5, 4, 0] at 0x8000;
    data Tune = [7, 8, 9];
    script Walk in Rom max 10 {
      thread self.walk;
      op 1 step(by: i8) { self.x += by; }
      op 2 rest(frames: u8) { yield for frames; }
      op 3 say(text: [u8; until 0 max 20]) {}
      op 4 share(ways: u8) { self.x /= ways; }
    }
    script Play in Tune max 10 { thread(voice: u8) voices[voice]; op _ note { yield for 100; } }
    global voices: [Play; 2];
    entity { x: i32, y: i32 }
    controller Walker { fields { walk: Walk } state Walking { let _ = Walk.run(); let _ = Play.run(1); } }
    start { let walker = spawn(Walker) else { return; }; walker.Walk.start(Rom.start); Play.start(1, 0); }`,
  );
  return viewing("scripts.ctl", "", async (page) => {
    assert.match(await text(page, "#findings"), /division by zero.*in script Walk at 0x8015: share ways=0/s);
    assert.match(await text(page, "#threads .faulty"), /^0x8015\s+share ways=0$/);
    await page.fill("#scrubber", "2");
    assert.match(await text(page, "#threads .current"), /^0x8004\s+say/);
    assert.match(await text(page, "#threads"), /^Walker 0, walk\s+0x8000\s+step by=3.*voices\[1\]\s+0x0001\s+note/s);
    assert.equal(await page.locator("#threads .instruction").count(), 6);
    assert.ok((await text(page, "#threads")).includes("<img src=x>"));
    assert.equal(await page.locator("img").count(), 0);
    await screenshot(page, "scripts");
    await page.click("#threads button:has-text('voices')");
    assert.match(await text(page, "#threads .current"), /^0x0001\s+note/);
    assert.doesNotMatch(await text(page, "#fields"), /is_busy/);
  });
});

test("names and messages stay text", () => {
  const markup = "</script><img src=x onerror=console.log(1)>";
  writeFileSync(
    join(folder, "<i>.ctl"),
    `start { let _ = spawn(A); }\ncontroller A { state S { assert(frame < 2, "${markup}"); } }`,
  );
  return viewing("<i>.ctl", "", async (page) => {
    for (const panel of ["#findings", "#source"]) assert.ok((await text(page, panel)).includes(markup));
    assert.equal(await text(page, "#title"), "<i>.ctl");
    assert.equal(await page.locator("img, i").count(), 0);
  });
});

for (const [scenario, address, panel, expected] of [
  ["demo", "#frame=3300&slot=14&plot=health&follow", "#threads", /script \d/],
  ["duel", "#frame=40&slot=16&plot=front_shield", "#gauges", /front shield.*%/s],
  ["herc-battle", "#frame=60&slot=16", "#gauges", /front shield/],
  ["football", "#frame=900", "#gauges", /blue runner\s+-?\d+/],
  ["mech-fight", "#frame=292", "#gauges", /heat\s+\d+ K\s+charge/],
  ["mech-battle", "#frame=500", "#gauges", /heat\s+\d+ K\s+charge/],
  ["shooter", "#frame=400", "#fields", /score/],
]) {
  test(`${scenario} has its panel, and is at most 5 MB`, () =>
    viewing(scenario, address, async (page) => {
      assert.ok(statSync(join(folder, "page.html")).size <= 5_000_000);
      assert.match(await text(page, panel), expected);
      await screenshot(page, scenario);
      for (const key of ["End", "Home"]) await page.keyboard.press(key).then(() => settle(page));
    }));
}

test("a port's sparse trace shows its own frames, values and events, and guesses nothing", () => {
  const markup = "<img src=x onerror=console.log(1)>";
  const lines = Array.from({ length: 40 }, (_, step) => ({
    frame: 100 + 5 * step,
    globals: { note: markup },
    events: step === 2 ? [{ name: markup, power: 0.25 }] : [],
    entities: [
      { slot: 3, x: step / 4, y: -(step ** 2) / 100, awake: true, target: null, trail: [step, "0xFFFE"] },
      ...(step < 3 ? [{ slot: 1, x: 4 }] : []),
    ],
  }));
  lines[4].entities = undefined;
  writeFileSync(join(folder, "port.jsonl"), lines.map((line) => JSON.stringify(line)).join("\r\n"));
  return viewing("port.jsonl", "#frame=112&slot=3&plot=y", async (page) => {
    assert.equal(await text(page, "#link"), "frame 110 of 295");
    assert.match(await text(page, "#selection"), /^Slot 3$/);
    const fields = 'x 0.5 y -0.04 awake true target null trail[0] 2 trail[1] "0xFFFE"';
    assert.equal((await text(page, "#fields")).replace(/\s+/g, " "), fields);
    assert.equal((await text(page, "#log .current")).replace(/\s+/g, " "), `110 ${markup}(power: 0.25)`);
    assert.ok(await page.isHidden("#source"));
    await screenshot(page, "trace");
    await page.keyboard.press("]");
    assert.match(await text(page, "#log .current"), /115\s+gone: entity in slot 1/);
    await page.waitForURL(/#frame=115&/);
    await page.keyboard.press("ArrowRight");
    assert.match(await text(page, "#pool-count"), /not in this line/);
    assert.match(await text(page, "#absence"), /It is not in this line/);
    await page.keyboard.press("Escape");
    assert.ok((await text(page, "#fields")).includes(markup));
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a trace with no slots is followed by its key", () => {
  const line = (frame, ...ids) => JSON.stringify({ frame, entities: ids.map((id) => ({ id, x: id, y: frame })) });
  writeFileSync(join(folder, "keyed"), [line(1, 70, 80), line(2, 80, 90)].join("\n"));
  return viewing("keyed --key id", "#frame=2", async (page) => {
    await settle(page);
    assert.deepEqual(await page.locator("#order .cell").allInnerTexts(), ["80", "90"]);
    assert.match(await text(page, "#log"), /gone: entity with id 70.*new: entity with id 90/s);
    await page.click("#order .cell");
    assert.match(await text(page, "#selection"), /^id 80/);
  });
});
