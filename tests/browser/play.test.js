// Plays games in the page of `camwheel play`, as a person would. Every wait is for a state, and never for a time.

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
  text,
  visiting,
  WIDTHS,
} from "./harness.js";
import { serving } from "./playing.js";

const WALKER = `
flags Lamps: u8 { RED = 1, GREEN }
entity { x: i32, y: i32, spare: u8 }
input steer_x: i8;
input steer_y: fixed;
input fire: bool;
input weapon: u8;
input lamps: Lamps;
input heat: u16;
input pads: [bool; 2];
global across: i32;
global shots: u32;
global was_firing: bool;
global edition: u8;
start { spawn(Walker) else { return; }; }
controller Walker {
    state Walk {
        self.x += steer_x;
        across = self.x;
        if fire && !was_firing { shots += 1; }
        was_firing = fire;
        edition = 1;
    }
}`;
const PHONE = { viewport: { width: 390, height: 860 }, hasTouch: true, isMobile: true };

const save = (source) => writeFileSync(join(folder, "walker.ctl"), source);
const edit = (from, to) => save(WALKER.replace(from, to));
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const rowOf = (page, name) => page.locator("#fields .row", { has: page.getByText(name, { exact: true }) });
const shown = async (page, name) => (await rowOf(page, name).innerText()).replace(name, "").trim();
/** Waits until a global or a field has a value that matches. */
const reaches = (page, name, pattern) =>
  rowOf(page, name)
    .filter({ hasText: new RegExp(`${name.replace(/[[\]]/g, "\\$&")}\\s*(${pattern})$`) })
    .waitFor();
const lastFrame = async (page) => Number((await text(page, "#link")).split(" ")[3]);

async function playsOn(page, frames = 5) {
  const wanted = (await frame(page)) + frames;
  await page.waitForFunction((least) => Number(document.querySelector("#scrubber").value) >= least, wanted);
}

async function pause(page) {
  await page.keyboard.press("p");
  await sees(page, "#live-state", "Paused");
  // An order is answered after any frames that were on their way.
  await page.evaluate(() => (window.answers = 0));
  await page.waitForFunction(() => window.answers >= 2);
}

/** Opens a game's page once it plays. */
function opening(address, act, options) {
  const counting = async (page) => {
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (request) {
        window.answers++;
        send.call(this, request);
      };
    });
    await act(page);
  };
  return visiting(address, counting, options);
}

function playing(target, act, options) {
  save(WALKER);
  return serving(CAMWHEEL, folder, target, (address, stop) =>
    opening(address, (page) => playsOn(page, 1).then(() => act(page, stop)), options),
  );
}

test("keys steer, no tap is lost, and keys are let go with the focus", () =>
  playing("walker.ctl", async (page) => {
    assert.match(await text(page, "#controls"), /steer_x\s+-1\s+←\s+A\s+\+1\s+→\s+D/);
    await page.keyboard.down("ArrowRight");
    await reaches(page, "across", "\\d\\d+");
    await page.keyboard.down("a");
    await reaches(page, "steer_x", "0");
    await page.keyboard.up("ArrowRight");
    await reaches(page, "across", "-\\d+");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await reaches(page, "steer_x", "0");
    // Both taps fall between two frames.
    await page.evaluate(() => {
      for (const type of ["keydown", "keyup", "keydown", "keyup"]) {
        dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
      }
    });
    await reaches(page, "shots", "2");
    await page.keyboard.press("3");
    for (const key of ["r", "g", "ArrowUp"]) await page.keyboard.down(key);
    await reaches(page, "lamps", "RED \\| GREEN");
    await reaches(page, "steer_y", "1");
    assert.equal(await shown(page, "weapon"), "3");
    assert.match(await text(page, "#live-state"), /Playing/);
  }));

test("an input with no key is set on screen, and a field's keys are its own", () =>
  playing("walker.ctl", async (page) => {
    await page.getByText("More inputs").click();
    const field = page.getByLabel("The value of heat");
    await field.fill("");
    await field.pressSequentially("65535");
    await field.press("Enter");
    await reaches(page, "heat", "65535");
    await field.fill("65536");
    await field.press("Enter");
    await page.locator("#controls").getByRole("button", { name: "pads[1]" }).hover();
    await page.mouse.down();
    await reaches(page, "pads[1]", "true");
    assert.deepEqual([await shown(page, "heat"), await shown(page, "weapon")], ["65535", "0"]);
  }));

test("an edit changes the running game, with its report; an error leaves it playing", () =>
  playing("walker.ctl", async (page) => {
    await page.keyboard.press("Space");
    await reaches(page, "shots", "1");
    await page.keyboard.down("ArrowRight");
    save(WALKER.replace("edition = 1", "edition = 2").replace(", spare: u8", ""));
    await reaches(page, "edition", "2");
    await sees(page, "#live-report", "spare");
    assert.deepEqual([await shown(page, "shots"), await shown(page, "steer_x")], ["1", "1"]);

    edit("edition = 1;", 'edition = "<img src=x>";');
    await sees(page, "#live-error[role=alert]", '"<img src=x>"');
    assert.match(await text(page, "#live-error"), /walker\.ctl:22/);
    assert.equal(await page.locator("#live-cards img").count(), 0);
    await playsOn(page);
    assert.equal(await shown(page, "edition"), "2");

    edit("edition = 1", "edition = 3");
    await reaches(page, "edition", "3");
    assert.equal(await text(page, "#live-error"), "");
  }));

test("a fault pauses at its line, and plays on once it is mended", () =>
  playing("walker.ctl", async (page) => {
    edit("edition = 1;", 'edition = 2; assert(!fire, "a misfire");');
    await reaches(page, "edition", "2");
    await page.keyboard.down("Space");
    await sees(page, "#live-state", "Paused at a fault");
    await sees(page, "#findings", "a misfire");
    await sees(page, "#source .faulty", "assert(!fire");
    await page.keyboard.up("Space");
    await screenshot(page, "play-fault");
    const at = await frame(page);
    edit("edition = 1", "edition = 3");
    await sees(page, "#live-state", "P plays on");
    await page.keyboard.press("p");
    await playsOn(page);
    assert.ok((await frame(page)) > at);
    assert.equal(await text(page, "#findings"), "");
  }));

test("stepping, rewinding past an edit, playing on, saving and restarting", () =>
  playing("walker.ctl", async (page) => {
    await playsOn(page, 10);
    await page.keyboard.press("Space");
    await reaches(page, "shots", "1");
    edit("edition = 1", "edition = 2");
    await reaches(page, "edition", "2");
    await pause(page);
    const last = await lastFrame(page);
    await page.keyboard.press("ArrowRight");
    await sees(page, "#link", `frame ${last + 1} of ${last + 1}`);

    await page.locator("#scrubber").fill("3");
    await sees(page, "#live-state", "in the past");
    await page.click("#forward");
    assert.equal(await text(page, "#link"), `frame 4 of ${last + 1}`);
    assert.deepEqual([await shown(page, "edition"), await shown(page, "shots")], ["1", "0"]);
    await page.keyboard.press("p");
    await reaches(page, "edition", "2");
    await page.keyboard.down("ArrowLeft");
    await reaches(page, "across", "-\\d+");
    await page.keyboard.up("ArrowLeft");
    await pause(page);
    assert.equal(await shown(page, "shots"), "0");

    await page.click("#live-save");
    await sees(page, "#live-notice", "walker-1.replay");
    const { frames, globals } = JSON.parse(camwheel("replay", "walker-1.replay", "--json"));
    assert.deepEqual([frames, globals.across], [await frame(page), Number(await shown(page, "across"))]);

    await page.click("#live-restart");
    await sees(page, "#live-state", "Playing");
    await reaches(page, "across", "0");
  }));

test("a gamepad steers, by degrees, and Start pauses", () =>
  playing("walker.ctl", async (page) => {
    const hold = (axes, pressed) =>
      page.evaluate(
        (pad) => {
          navigator.getGamepads = () => [null, pad];
        },
        { axes, buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: at === pressed })) },
      );
    await hold([0.4, -0.625], 0);
    await reaches(page, "shots", "1");
    await reaches(page, "steer_y", "0\\.5");
    assert.equal(await shown(page, "steer_x"), "1");
    assert.match(await text(page, "#controls"), /Pad A/);
    await hold([0.1, 0.1], 14);
    await reaches(page, "steer_x", "-1");
    assert.equal(await shown(page, "steer_y"), "0");
    await hold([0, 0], 9);
    await sees(page, "#live-state", "Paused");
  }));

test("two fingers steer and fire", () =>
  playing(
    "walker.ctl",
    async (page) => {
      const screen = await page.context().newCDPSession(page);
      const middle = async (selector, id) => {
        const { x, y, width, height } = await page.locator(selector).boundingBox();
        return { x: x + width / 2, y: y + height / 2, id };
      };
      const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      const fire = await middle("#controls [title=fire]", 2);
      await touch("touchStart", await middle("#pad .ArrowRight", 1), fire);
      await reaches(page, "steer_x", "1");
      await reaches(page, "fire", "true");
      await touch("touchMove", await middle("#pad .ArrowUp", 1), fire);
      await reaches(page, "steer_y", "1");
      await reaches(page, "steer_x", "0");
      await touch("touchEnd");
      await reaches(page, "steer_y", "0");
      await reaches(page, "fire", "false");
      assert.equal(await shown(page, "shots"), "1");
    },
    PHONE,
  ));

test("a key takes the demo from the autopilot, and a button hands it back", () =>
  playing("demo", async (page) => {
    await sees(page, "#live-state", "The autopilot plays");
    await sees(page, "#selection", "Player");
    assert.ok(await page.locator("#live-autopilot").isHidden());
    await page.keyboard.down("ArrowRight");
    await sees(page, "#live-state", "Playing");
    await page.keyboard.up("ArrowRight");
    await page.click("#live-autopilot");
    await sees(page, "#live-state", "The autopilot plays");
    await playsOn(page, 3);
    assert.match(await text(page, "#live-state"), /The autopilot plays/);
  }));

test("a second tab watches or takes over, and a closed tab or server is told apart", () => {
  save(WALKER);
  return serving(CAMWHEEL, folder, "walker.ctl", (address, stop) =>
    opening(address, async (first) => {
      await playsOn(first);
      await opening(address, async (second) => {
        await sees(second, "#live-state", "Another tab");
        await playsOn(second);
        await second.click("#play");
        await sees(first, "#live-state", "Another tab");
        await second.keyboard.down("ArrowRight");
        await reaches(first, "steer_x", "1");
      });
      await sees(first, "#live-state", "Paused");
      await first.click("#play");
      // The key that was down as the tab closed does not stay down.
      await reaches(first, "steer_x", "0");
      await stop();
      await sees(first, "#live-state", "The server is gone");
      await first.locator("#scrubber").fill("2");
      assert.equal(await frame(first), 2);
    }),
  );
});

test("the ending is told", () =>
  playing("walker.ctl", async (page) => {
    edit("edition = 1;", 'stop "<b>won</b>";');
    await sees(page, "#live-state[role=status]", "ended: <b>won</b>");
    await page.keyboard.press("p");
    assert.equal(await text(page, "#play"), "Play");
  }));

test("the page is accessible, and fits, at each width", async () => {
  const check = async (page, name, widths) => {
    for (const width of widths) {
      await resize(page, width);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      await assertAccessible(page);
      await screenshot(page, `play-${name}-${width}`);
    }
  };
  await playing("walker.ctl", async (page) => {
    edit(", spare: u8", "");
    await sees(page, "#live-report", "spare");
    await pause(page);
    await check(page, "report", WIDTHS.slice(0, 1));
    edit("edition = 1", "edtion = 1");
    await sees(page, "#live-error", "edtion");
    await page.getByText("More inputs").click();
    await check(page, "error", WIDTHS);
  });
  await playing("demo", (page) => pause(page).then(() => check(page, "demo", WIDTHS.slice(1))));
  await playing("demo", (page) => pause(page).then(() => check(page, "touch", WIDTHS.slice(0, 1))), PHONE);
});
