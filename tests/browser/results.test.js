import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  CAMWHEEL,
  camwheel,
  folder,
  frame,
  resize,
  screenshot,
  settle,
  text,
  viewing,
  visiting,
  WIDTHS,
} from "./harness.js";
import { serving } from "./playing.js";

const write = (name, contents) => writeFileSync(join(folder, name), contents);
const squeezed = (words) => words.replace(/\s+/g, " ").trim();
const goTo = (page, number) => page.fill("#scrubber", String(number)).then(() => settle(page));

/** Of each kind that has a heading, the mean cosine between that and its motion; and the game's rate. */
const survey = (page) =>
  page.evaluate(async () => {
    const [{ Playback }, { GAME }, { unpack, kindName }] = await Promise.all(
      ["playback", "panel", "recording"].map((name) => import(name)),
    );
    const playback = new Playback(await unpack(document.querySelector("#recording").textContent));
    const [places, sums] = [new Map(), {}];
    for (let index = 0; index <= playback.lastFrame; index++) {
      playback.seek(index);
      for (const slot of playback.live().filter((one) => GAME.isDrawn(playback, one))) {
        const [serial, heading] = [playback.word(slot, 0), GAME.heading(playback, slot)];
        const [x, y] = GAME.axes.map((axis) => playback.field(slot, axis));
        const [oldX, oldY] = places.get(serial) ?? [x, y];
        places.set(serial, [x, y]);
        if (heading === null || (x === oldX && y === oldY)) continue;
        const kind = kindName(playback.recording, playback.word(slot, 1));
        const [sum, count] = sums[kind] ?? [0, 0];
        sums[kind] = [sum + Math.cos(heading - Math.atan2(x - oldX, y - oldY)), count + 1];
      }
    }
    const means = Object.entries(sums).map(([kind, [sum, count]]) => [kind, sum / count]);
    return { alignments: Object.fromEntries(means), rate: GAME.framesASecond(playback) };
  });

/** The tables that `run` prints, each line without its padding. */
function printedLines(target) {
  const sections = camwheel("run", target).split("\n\n").slice(1);
  const shown = sections.filter((section) => !/^(known quirks|--full)/.test(section));
  assert.notEqual(shown.length, 0, `${target} prints no table`);
  return shown.flatMap((section) => section.trim().split("\n")).map(squeezed);
}

const DEMO_MOVERS =
  `Kamikaze Werebull MethugSoldier MethugCommander Cyclops BladderBeast Arachnoid Reptiloid HermitCrabuloid
  Bolt Rocket Cannonball`.split(/\s+/);

// A vehicle skids and a mech's torso twists, so the bar is not high. A mirrored or a constant heading is far below it.
for (const [target, result, rate, movers] of [
  ["duel", "blue wins", 10, ["Bullet"]],
  ["herc-battle", "blue wins, with 3 of 3 HERCs left", 10, ["Herc", "Bullet", "Rocket"]],
  ["football", "blue wins, 1602 to -4638", 32, ["Vehicle"]],
  ["mech-fight", "mech 1 wins", 32, ["Mech", "Projectile"]],
  ["mech-battle", "blue wins, with 2 of 2 mechs left", 32, ["Projectile"]],
  ["demo", "the player finishes the level, with a score of 34000", 20, DEMO_MOVERS],
  ["arena", "player 3 wins, with 5 kills", 60 / 7, []],
  ["shooter", "Outcome: won", 60, ["Drone", "Diver", "Missile", "Bomb"]],
  ["fountain", "Outcome: the frame limit", 60, []],
]) {
  test(`${target} shows at once what run prints, points where it goes and has its own rate`, () =>
    viewing(target, "", async (page) => {
      assert.equal(await text(page, "#result"), result);
      const shown = squeezed(await text(page, "#tables"));
      for (const line of printedLines(target)) assert.ok(shown.includes(line), `no "${line}" in "${shown}"`);
      await page.keyboard.press("End");
      for (const width of WIDTHS) {
        await resize(page, width);
        const { y } = await page.locator("#tables .title").first().boundingBox();
        assert.ok(y < 250, `the first table is ${y} pixels down`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await screenshot(page, `results-${target}-${width}`);
      }
      const found = await survey(page);
      assert.ok(Math.abs(found.rate - rate) < 1e-9, `${found.rate} frames a second`);
      for (const kind of movers) assert.ok(found.alignments[kind] > 0.6, JSON.stringify(found.alignments));
    }));
}

test("a player who walks forward and turns points where it goes", () =>
  viewing("demo --frames 20 --input move=1 --input turn=1", "", async (page) => {
    assert.ok((await survey(page)).alignments.Player > 0.95);
  }));

test("the duel's gauges lose each part in the frame that its log does, by the same name", () =>
  viewing("duel", "", async (page) => {
    const lost = () => page.locator(".gauge:has(> :text-is('lost')) .label").allInnerTexts();
    await page.fill("#filter", "detached");
    await settle(page);
    const rows = (await page.locator("#log .row").allInnerTexts()).map((row) => {
      const [, number, section] = row.match(/^(\d+)\s+detached\(herc: red badger 2.*section: ([A-Z_\d]+)\)/);
      return [Number(number), section.toLowerCase().replaceAll("_", " ")];
    });
    assert.deepEqual(rows[0], [35, "weapon 0"]);
    for (const number of new Set(rows.flatMap(([one]) => [one - 1, one]))) {
      await goTo(page, number);
      const told = rows.filter(([one]) => one <= number).map(([, section]) => section);
      assert.deepEqual((await lost()).sort(), told.sort(), `in frame ${number}`);
    }
  }));

test("football has team totals, a score below zero goes left, and names link to their players", () =>
  viewing("football", "#frame=2880", async (page) => {
    assert.equal(squeezed(await text(page, ".totals")), "blue team 1602 red team -4638");
    const bars = await page.$$eval("#gauges .gauge", (gauges) =>
      gauges.map((gauge) => {
        const [track, bar] = [".bar", ".bar div"].map((one) => gauge.querySelector(one).getBoundingClientRect());
        const middle = track.left + track.width / 2;
        return [Number(gauge.lastChild.textContent), (bar.left + bar.right - 2 * middle) / (track.width / 2)];
      }),
    );
    assert.equal(bars.length, 8);
    for (const [score, reach] of bars) assert.ok(Math.abs(reach - score / 4638) < 0.02, `${score} reaches ${reach}`);

    await page.click("#tables tr:has-text('-2729') button");
    assert.match(await text(page, "#selection"), /red crusher/);
    await page.focus("#gauges button:text-is('blue runner')");
    await page.keyboard.press("Enter");
    assert.match(await text(page, "#selection"), /blue runner/);
    await page.keyboard.press("Home");
    await settle(page);
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "blue runner");
    await assertAccessible(page);
  }));

test("a link goes to the last frame if its entity is not in this one, and an outcome stays text", () => {
  const markup = "<img src=x onerror=console.log(1)>";
  write(
    "heir.ctl",
    `global heir: ref; start { let _ = spawn(Elder); let _ = spawn(Clock); }
    controller Elder { state S { release(self); } }
    controller Heir { state S { if frame == 9 { stop "${markup}"; } } }
    controller Clock { state S { if frame == 3 { heir = spawn(Heir); } } }`,
  );
  return viewing("heir.ctl", "", async (page) => {
    assert.equal(await text(page, "#result"), `Outcome: ${markup}`);
    assert.equal(await page.locator("img").count(), 0);
    await page.click("#tables button");
    assert.equal(await frame(page), 9);
    assert.match(await text(page, "#selection"), /Heir/);
  });
});

test("a game that goes on keeps its tables shut, and updates them under the focus", () =>
  viewing("football --frames 40", "", async (page) => {
    await page.evaluate(async () => {
      const [{ Viewer }, { unpack }] = await Promise.all([import("viewer"), import("recording")]);
      const recording = await unpack(document.querySelector("#recording").textContent);
      window.viewer = new Viewer({ ...recording, outcome: null, result: null });
    });
    assert.equal(await text(page, "#result"), "Results so far");
    assert.equal(await page.isVisible("#tables"), false);
    await page.click("#results summary");
    await page.evaluate(() => viewer.choose({}));
    await settle(page);
    const link = await page.locator("#tables button").first().elementHandle();
    await link.focus();
    await page.evaluate(() => {
      const { lines, links } = viewer.playback.recording.tables[1];
      lines.push(...lines.splice(1, 1));
      lines.at(-1)[2] = "-12345";
      for (const one of links) one[0] = one[0] - 1 || links.length;
      viewer.splice(1, []);
    });
    assert.match(await text(page, "#tables tr:has(:focus)"), /-12345/);
    assert.ok(await link.evaluate((element) => element === document.activeElement));
    assert.doesNotMatch(await text(page, "#tables"), /scored/, "the events of dropped frames are no longer counted");
  }));

/** Where the map draws its first body, and where on the page the line of its heading points. */
async function drawnBody(page, number) {
  await goTo(page, number);
  return page.evaluate(() => window.body);
}

function watchTheMap() {
  const { arc, lineTo } = CanvasRenderingContext2D.prototype;
  let centre = null;
  CanvasRenderingContext2D.prototype.arc = function (x, y, ...rest) {
    if (this.canvas.id === "map") centre = [x, y];
    arc.call(this, x, y, ...rest);
  };
  CanvasRenderingContext2D.prototype.lineTo = function (x, y) {
    if (centre) window.body = { centre, angle: Math.atan2(y - centre[1], x - centre[0]) };
    centre = null;
    lineTo.call(this, x, y);
  };
}

// Each goes 2 to the right and 1 up the page in a frame, which is 26.565 degrees anticlockwise from the right.
for (const [name, fields, values, step, view] of [
  ["math", "x: i16, y: i16, heading: u16", "heading: 4836", "self.x += 2; self.y += 1;", ""],
  ["math on a screen", "x: i16, y: i16, heading: u16", "heading: 60700", "self.x += 2; self.y -= 1;", "y_down = true"],
  [
    "a compass",
    "east: i16, south: i16, bearing: i16",
    "bearing: 63",
    "self.east += 2; self.south -= 1;",
    "x = 'east'\ny = 'south'\ny_down = true\nheading = 'bearing'\nturn = 360\nzero = 'up'\nclockwise = true",
  ],
  [
    "radians from below",
    "x: i16, y: i16, heading: fixed",
    "heading: 2.0344",
    "self.x += 2; self.y += 1;",
    "turn = 6.283185\nzero = 'down'\nclockwise = false",
  ],
  [
    "a byte from the left",
    "x: i16, y: i16, heading: u8",
    "heading: 109",
    "self.x += 2; self.y += 1;",
    "turn = 256\nzero = 'left'\nclockwise = true",
  ],
]) {
  test(`a heading in ${name} is drawn along the motion`, () => {
    // A counter called `ticks` is no clock.
    write(
      "mover.ctl",
      `entity { ${fields} } global ticks: u8; start { ticks = 9; let _ = spawn(Mover { ${values} }); }
      controller Mover { state Going { ${step} } }`,
    );
    write("mover.toml", `controllers = 'mover.ctl'\nframes = 20\n[view]\n${view}\n`);
    return viewing("mover.toml", "", async (page) => {
      await page.evaluate(watchTheMap);
      const [from, to] = [await drawnBody(page, 5), await drawnBody(page, 15)];
      const motion = Math.atan2(to.centre[1] - from.centre[1], to.centre[0] - from.centre[0]);
      for (const angle of [motion, to.angle]) assert.ok(Math.abs(angle + Math.atan(0.5)) < 0.02, `${angle} radians`);
      assert.equal((await survey(page)).rate, 60);
    });
  });
}

test("a live game's winner and tables show when it ends", () =>
  serving(CAMWHEEL, folder, "duel --ticks 64 --input cease_fire=true", (address) =>
    visiting(address, async (page) => {
      await page.selectOption("#speed", { index: (await page.locator("#speed option").count()) - 1 });
      await page.locator("#result", { hasText: "blue wins" }).waitFor();
      assert.match(await text(page, "#tables"), /red badger 2/);
    }),
  ));
