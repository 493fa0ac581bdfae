// Every entity of a recording, from its spawn to its release. A slot has one after another.

/** @import {Playback} from "playback" */
import { givenName } from "names";
import { SlotWord } from "playback";
import { Happening, kindName } from "recording";
import { countBefore, countWhile } from "sorted";

/**
 * @typedef {object} Life Its frames are indices.
 * @property {number} slot
 * @property {number} occupant How many had the slot before it.
 * @property {number} kind
 * @property {number} serial 0 if no frame ended with it.
 * @property {number} frame The one that spawned it.
 * @property {number} order The place of its spawn among that frame's events, or -1 if it has none.
 * @property {number} end The frame that released it, or Infinity.
 * @property {string} name The latest that the game gave it, or else its kind's.
 * @property {string} place Its slot in words or, in a trace that is read by a key, that key.
 */

/** @param {Life} life @returns {string} */
export const describe = ({ name, place }) => `${name} ${place.startsWith("slot ") ? "in" : "with"} ${place}`;

export class Lives {
  /** @type {Life[][]} */
  #bySlot = [];
  /** Those that were released, in order, so that a rewind finds them without a search. @type {{frame: number, life: Life}[]} */
  #ends = [];
  /** @type {Life[]} */
  #all = [];
  #playback;

  /** @param {Playback} playback */
  constructor(playback) {
    this.#playback = playback;
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    for (const { life } of this.#ends.splice(countBefore(this.#ends, index))) life.end = Infinity;
    for (const { slot } of this.#all.splice(countBefore(this.#all, index))) this.#bySlot[slot].pop();
  }

  /** @returns {void} */
  learn() {
    const playback = this.#playback;
    const { recording, frame } = playback;
    recording.frames[frame][1].forEach(([type, slot, kind], order) => {
      if (type === Happening.release) this.#end(slot);
      if (type === Happening.spawn) this.#begin(slot, kind, order);
    });
    for (const slot of playback.live()) {
      const [serial, known] = [playback.word(slot, SlotWord.serial), this.of(slot).at(-1)];
      // The entities of a saved state, and some of a trace's, come with no event.
      const isKnown = known?.end === Infinity && (known.serial === serial || known.serial === 0);
      const life = isKnown ? known : this.#begin(slot, playback.word(slot, SlotWord.kind), -1);
      const key = recording.trace?.key;
      life.serial = serial;
      life.name = givenName(playback, slot) ?? life.name;
      if (key) life.place = `${key} ${playback.label(slot)}`;
    }
  }

  /** @param {number} slot @param {number} kind @param {number} order @returns {Life} */
  #begin(slot, kind, order) {
    const { recording, frame } = this.#playback;
    this.#end(slot);
    this.#bySlot[slot] ??= [];
    const [name, place, occupant] = [kindName(recording, kind), `slot ${slot}`, this.#bySlot[slot].length];
    const life = { slot, occupant, kind, serial: 0, frame, order, end: Infinity, name, place };
    this.#bySlot[slot].push(life);
    this.#all.push(life);
    return life;
  }

  /** @param {number} slot @returns {void} */
  #end(slot) {
    const life = this.of(slot).at(-1);
    if (life?.end !== Infinity) return;
    life.end = this.#playback.frame;
    this.#ends.push({ frame: life.end, life });
  }

  /** All that a slot has had. @param {number} slot @returns {Life[]} */
  of(slot) {
    return this.#bySlot[slot] ?? [];
  }

  /**
   * A slot's latest occupant, which may be gone, at the end of a frame or at one of its events.
   * @param {number} slot @param {number} frame @param {number} order @returns {Life | null}
   */
  at(slot, frame, order = Infinity) {
    const lives = this.of(slot);
    const begun = countWhile(lives, (life) => life.frame < frame || (life.frame === frame && life.order <= order));
    return lives[begun - 1] ?? null;
  }

  /** The first of a kind that had a slot during a frame. @param {number} slot @param {number} frame @param {number | undefined} kind @returns {Life | null} */
  during(slot, frame, kind) {
    const lives = this.of(slot).filter((life) => life.frame <= frame && frame <= life.end);
    return lives.find((life) => life.kind === kind) ?? lives[0] ?? null;
  }

  /** Whether the frame on show has it. @param {Life} life @returns {boolean} */
  isPresent({ slot, frame, end, serial }) {
    const playback = this.#playback;
    return frame <= playback.frame && playback.frame < end && playback.word(slot, SlotWord.serial) === serial;
  }

  /** Why the frame on show does not have it, to follow its name. @param {Life} life @returns {string} */
  whyAbsent({ frame, end }) {
    const playback = this.#playback;
    const [begins, ends] = playback.recording.trace ? ["first seen", "gone"] : ["not spawned", "released"];
    if (playback.frame >= end) return `was ${ends} in frame ${playback.numberOf(end)}`;
    if (playback.frame >= frame) return "is not in this line";
    return `is ${begins} ${playback.recording.trace ? "in" : "until"} frame ${playback.numberOf(frame)}`;
  }
}
