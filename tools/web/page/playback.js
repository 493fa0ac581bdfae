// The state at any frame: the live count, the order of the slots, the slots, the globals, then the scenery.

/** @import {Frame, Recording, Variable} from "types" */
import { Happening, quantity } from "recording";
import { countWhile } from "sorted";
import { showTraced } from "traced";

/** The first words of a slot. The serial number is 0 in a free one. */
export const SlotWord = { serial: 0, kind: 1, state: 2 };
/** The names of a struct that says where an entity is. */
const PLACES = ["position", "pos", "at"];

/** With no `x` and `y`, those of a struct such as `position` go by these names too. @param {Variable[]} variables @returns {Map<string, Variable>} */
function byName(variables) {
  const fields = new Map(variables.map((field) => [field.name, field]));
  const place = PLACES.find((name) => fields.has(`${name}.x`));
  for (const axis of ["x", "y"]) {
    const field = fields.get(axis) ?? fields.get(`${place}.${axis}`);
    if (field) fields.set(axis, field);
  }
  return fields;
}

export class Playback {
  state = new Int32Array();
  /** An index into the recording's frames. */
  frame = -1;
  /** The fields of every entity. @type {Map<string, Variable>} */
  fields = new Map();
  /** Each controller's own, with those. @type {Map<string, Map<string, Variable>>} */
  fieldsOfControllers = new Map();

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.load(recording);
  }

  /** Goes to before the first frame of a recording. @param {Recording} recording @returns {void} */
  load(recording) {
    this.recording = recording;
    this.state = new Int32Array(recording.words);
    this.frame = -1;
    const own = Object.entries(recording.ownFields ?? {});
    this.fields = byName(recording.fields);
    this.fieldsOfControllers = new Map(own.map(([name, fields]) => [name, byName([...recording.fields, ...fields])]));
  }

  /** Replaces the frames from an index on, having gone back to before them. @param {number} index @param {Frame[]} frames @returns {void} */
  splice(index, frames) {
    const { recording } = this;
    while (this.frame >= index) this.#apply(this.frame--, -1);
    recording.frames.length = index;
    for (const frame of frames) recording.frames.push(frame);
    if (recording.words <= this.state.length) return;
    const longer = new Int32Array(recording.words);
    longer.set(this.state);
    this.state = longer;
  }

  get lastFrame() {
    return this.recording.frames.length - 1;
  }

  /** Whether any entity can have a field. @param {string} name @returns {boolean} */
  hasField(name) {
    return [this.fields, ...this.fieldsOfControllers.values()].some((fields) => fields.has(name));
  }

  /** The field of this name that a slot's occupant has. @param {number} slot @param {string} name @returns {Variable | undefined} */
  fieldOf(slot, name) {
    const controller = this.recording.controllers[this.word(slot, SlotWord.kind)];
    return (this.fieldsOfControllers.get(controller) ?? this.fields).get(name);
  }

  /** The number that a frame goes by, which need not be its index. @param {number} frame @returns {number} */
  numberOf(frame) {
    return this.recording.trace?.frames[frame] ?? (this.recording.firstFrame ?? 0) + frame;
  }

  /** The last frame whose number is not above this. @param {number} number @returns {number} */
  frameAt(number) {
    const { trace, firstFrame = 0 } = this.recording;
    return trace ? countWhile(trace.frames, (own) => own <= number) - 1 : number - firstFrame;
  }

  /** Whether this frame says which entities are live. @returns {boolean} */
  hasEntities() {
    return !this.recording.trace?.withoutEntities.includes(this.frame);
  }

  /** A slot's number or, in a trace that is read by a key, its entity's key. @param {number} slot @returns {string} */
  label(slot) {
    const key = this.recording.trace?.key;
    const field = typeof key === "string" && this.fields.get(key);
    return field ? showTraced(this.word(slot, field.word)) : String(slot);
  }

  /** @param {number} frame @returns {void} */
  seek(frame) {
    const wanted = Math.max(0, Math.min(frame, this.lastFrame));
    while (this.frame < wanted) this.#apply(++this.frame, 1);
    while (this.frame > wanted) this.#apply(this.frame--, -1);
  }

  /** @param {number} frame @param {number} sign @returns {void} */
  #apply(frame, sign) {
    const [changes] = this.recording.frames[frame];
    for (let at = 0, word = 0; at < changes.length; at += 2) {
      word += changes[at];
      this.state[word] += sign * changes[at + 1];
    }
  }

  /** What a frame adds to a word. @param {number} frame @param {number} wanted @returns {number} */
  change(frame, wanted) {
    const [changes] = this.recording.frames[frame];
    for (let at = 0, word = 0; at < changes.length && word <= wanted; at += 2) {
      word += changes[at];
      if (word === wanted) return changes[at + 1];
    }
    return 0;
  }

  /** The live slots, in the order in which they are updated. @returns {number[]} */
  live() {
    return Array.from(this.state.subarray(1, 1 + this.state[0]));
  }

  /** Where a slot begins in the state. @param {number} slot @returns {number} */
  base(slot) {
    return 1 + this.recording.slots + slot * this.recording.slotWords;
  }

  /** @param {number} slot @param {number} word @returns {number} */
  word(slot, word) {
    return this.state[this.base(slot) + word];
  }

  /** A global's or an input's quantity, or 0. @param {string} name @returns {number} */
  global(name) {
    const global = this.recording.globals.find((known) => known.name === name);
    return global ? quantity(this.state[global.word], global.type) : 0;
  }

  /** This frame's events of one name, each as the quantities of some parameters. @param {string} name @param {string[]} wanted @returns {number[][]} */
  events(name, wanted) {
    const id = this.recording.events.findIndex((event) => event.name === name);
    const parameters = this.recording.events[id]?.parameters ?? [];
    const places = wanted.map((one) => parameters.findIndex((parameter) => parameter.name === one));
    const events = this.recording.frames[this.frame][1].filter(([type]) => id >= 0 && type === Happening.declared + id);
    return events.map(([, ...words]) => places.map((at) => quantity(words[at], parameters[at].type)));
  }

  /** A field's quantity, or 0 if the entity has no such field. @param {number} slot @param {string} name @param {number} index @returns {number} */
  field(slot, name, index = 0) {
    const field = this.fieldOf(slot, name);
    return field ? quantity(this.word(slot, field.word + index), field.type) : 0;
  }
}
