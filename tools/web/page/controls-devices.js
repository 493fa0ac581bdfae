// The keyboard and the gamepads.

/** @import {Controls} from "controls" */
/** @import {LiveTransport} from "live-transport" */

/** The standard gamepad's buttons, in order. A stick's own click has no name. */
const BUTTONS = "A B X Y LB RB LT RT Select Start - - Up Down Left Right".split(" ").map((name) => `Pad${name}`);
/** The two ends of each of its axes. */
const STICKS = ["Stick", "RightStick"].flatMap((stick) => [
  [`${stick}Left`, `${stick}Right`],
  [`${stick}Up`, `${stick}Down`],
]);
/** A stick at rest is seldom quite in the middle. */
const DEAD_ZONE = 0.25;

/** @param {KeyboardEvent} event @returns {boolean} */
function isForPage({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || (target instanceof HTMLInputElement && target.type !== "range");
}

/** While the game plays, its keys come before the viewer's. @param {Controls} controls @param {LiveTransport} transport @returns {void} */
export function listenToKeyboard(controls, transport) {
  /** @param {KeyboardEvent} event @returns {void} */
  const press = (event) => {
    const { code, repeat } = event;
    const trigger = controls.triggerOf(code);
    if (isForPage(event)) return;
    if (code === "KeyP" || (code === "Escape" && transport.isPlaying)) {
      if (!repeat) transport.toggle();
    } else if (trigger && (transport.isPlaying || transport.isStalled || trigger.holders.has(code))) {
      // A key that is still down when the game ends must not go on to step through it.
      if (!repeat) controls.hold(trigger, code, 1);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {KeyboardEvent} event @returns {void} */
  const release = (event) => {
    const trigger = controls.triggerOf(event.code);
    // Or Space would also press the button that has the focus.
    if (trigger?.holders.has(event.code)) event.preventDefault();
    controls.hold(trigger, event.code, 0);
    // macOS tells of no release while this is down.
    if (event.key === "Meta") controls.letGo();
  };
  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", release, { capture: true });
  addEventListener("blur", () => controls.letGo());
}

export class Gamepads {
  isAnyConnected = false;
  /** @type {Map<string, number>} */
  #before = new Map();
  #controls;
  #transport;

  /** @param {Controls} controls @param {LiveTransport} transport */
  constructor(controls, transport) {
    this.#controls = controls;
    this.#transport = transport;
  }

  /** A gamepad has no events. Start pauses, unless the game has a use for it. @returns {void} */
  poll() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    /** @type {Map<string, number>} */
    const now = new Map();
    for (const { buttons, axes } of pads) {
      BUTTONS.forEach((key, at) => {
        if (buttons[at]?.pressed) now.set(key, 1);
      });
      STICKS.forEach((ends, at) => {
        const push = (Math.abs(axes[at] ?? 0) - DEAD_ZONE) / (1 - DEAD_ZONE);
        if (push > 0) now.set(ends[Number(axes[at] > 0)], Math.min(push, 1));
      });
    }
    for (const key of new Set([...this.#before.keys(), ...now.keys()])) {
      const [trigger, strength] = [this.#controls.triggerOf(key), now.get(key) ?? 0];
      if (strength === this.#before.get(key)) continue;
      if (key === "PadStart" && !trigger && strength > 0) this.#transport.toggle();
      this.#controls.hold(trigger, key, strength);
    }
    [this.#before, this.isAnyConnected] = [now, pads.length > 0];
  }
}
