// Turns what is pressed, on any device, into a word for each input that the person has taken.

/** @import {Action, Control} from "live-types" */

/** Presses and releases wait their turn, a frame each, so that none is lost. More than these would be felt as lag. */
const MOST_WAITING_CHANGES = 4;

/** One action, and what holds it down. */
export class Trigger {
  /** How far each key, finger or stick presses it, up to 1. @type {Map<string, number>} */
  holders = new Map();
  /** As the game last saw it. */
  isOn = false;
  waitingChanges = 0;
  /** How far it was last pressed. */
  strength = 0;
  /** Later presses have greater numbers. */
  order = 0;

  /** @param {Control} control @param {Action} action */
  constructor(control, action) {
    this.control = control;
    this.action = action;
  }
}

export class Controls {
  /** @type {Control[]} */
  all = [];
  /** @type {Trigger[]} */
  triggers = [];
  /** The word of each taken input while none of its keys is down. @type {Map<string, number>} */
  resting = new Map();
  /** @type {Map<string, Trigger>} */
  #byKey = new Map();
  #known = "";
  #presses = 0;
  #wordOf;
  #touched;

  /** @param {(name: string) => number} wordOf An input's word in the frame on show. @param {() => void} touched */
  constructor(wordOf, touched) {
    this.#wordOf = wordOf;
    this.#touched = touched;
  }

  /** An input that an edit has left alike stays taken, and held. @param {Control[]} controls @returns {void} */
  learn(controls) {
    const known = JSON.stringify(controls);
    if (known === this.#known) return;
    const before = new Map(this.all.map((control) => [JSON.stringify(control), control]));
    const all = controls.map((control) => before.get(JSON.stringify(control)) ?? control);
    for (const old of this.all.filter((control) => !all.includes(control) && this.resting.has(control.name))) {
      if (all.some(({ name }) => name === old.name)) this.resting.set(old.name, 0);
      else this.resting.delete(old.name);
    }
    const triggers = new Map(this.triggers.map((trigger) => [trigger.action, trigger]));
    this.triggers = all.flatMap((one) => one.actions.map((action) => triggers.get(action) ?? new Trigger(one, action)));
    this.#byKey = new Map(this.triggers.flatMap((trigger) => trigger.action.keys.map((key) => [key, trigger])));
    [this.all, this.#known] = [all, known];
  }

  /** @param {string} key @returns {Trigger | undefined} */
  triggerOf(key) {
    return this.#byKey.get(key);
  }

  /** A strength of 0 lets go. @param {Trigger | undefined} trigger @param {string} holder @param {number} strength @returns {void} */
  hold(trigger, holder, strength) {
    if (!trigger || (trigger.holders.get(holder) ?? 0) === strength) return;
    const { control, action, holders } = trigger;
    const wasDown = holders.size > 0;
    if (strength > 0) holders.set(holder, strength);
    else holders.delete(holder);
    if (holders.size > 0) trigger.strength = Math.max(...holders.values());
    if (wasDown === holders.size > 0) return;
    if (!control.latches) trigger.waitingChanges += trigger.waitingChanges < MOST_WAITING_CHANGES ? 1 : -1;
    if (wasDown) return;
    trigger.order = ++this.#presses;
    const resting = this.resting.get(control.name);
    const flips = control.shape === "button" || control.shape === "flags";
    if (!control.latches) this.set(control, resting ?? 0);
    else this.set(control, flips ? (resting ?? this.#wordOf(control.name)) ^ action.word : action.word);
  }

  /** @returns {void} */
  letGo() {
    for (const trigger of this.triggers) for (const holder of trigger.holders.keys()) this.hold(trigger, holder, 0);
  }

  /** Takes an input, and gives it a word until another is set. @param {Control} control @param {number} word @returns {void} */
  set(control, word) {
    this.resting.set(control.name, word);
    this.#touched();
  }

  /** Leaves every input to the autopilot or the scenario, until it is touched again. @returns {void} */
  giveBack() {
    this.letGo();
    for (const trigger of this.triggers) [trigger.isOn, trigger.waitingChanges] = [false, 0];
    this.resting.clear();
  }

  /** Takes over inputs from another tab, whose keys may have been down as it left. @param {string[]} inputs @returns {void} */
  inherit(inputs) {
    for (const { name, latches, actions } of this.all) {
      const isHeld = !latches && actions.length > 0 && inputs.includes(name.split("[")[0]);
      if (isHeld && !this.resting.has(name)) this.resting.set(name, 0);
    }
  }

  /** The words for the next frame. @returns {Record<string, number>} */
  sample() {
    for (const trigger of this.triggers.filter(({ waitingChanges }) => waitingChanges > 0)) {
      trigger.isOn = !trigger.isOn;
      trigger.waitingChanges--;
    }
    const taken = this.all.filter(({ name }) => this.resting.has(name));
    return Object.fromEntries(taken.map((control) => [control.name, this.#word(control)]));
  }

  /** @param {Control} control @returns {number} */
  #word(control) {
    const resting = this.resting.get(control.name) ?? 0;
    const on = this.triggers.filter((trigger) => trigger.control === control && trigger.isOn);
    if (on.length === 0) return resting;
    if (control.shape === "flags") return on.reduce((word, { action }) => word | action.word, resting);
    if (control.shape !== "axis") return on.reduce((one, other) => (one.order > other.order ? one : other)).action.word;
    // The least push of a stick still moves an axis that has only -1, 0 and 1.
    const pushes = on.map(({ action: { word }, strength }) => Math.sign(word) * Math.ceil(Math.abs(word) * strength));
    return Math.max(0, ...pushes) + Math.min(0, ...pushes);
  }
}
