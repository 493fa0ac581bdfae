// How a game is drawn. `ANY` goes by the game's view, and a game's own panel builds on it.

/** @import {Playback} from "playback" */
/** @import {Recording} from "types" */
import { SlotWord } from "playback";
import { kindColour } from "recording";

/**
 * @typedef {object} Gauge
 * @property {string} label
 * @property {number} share From 0 to 1, or if it is signed from -1.
 * @property {string} text
 * @property {string} tone A colour of the style sheet.
 * @property {boolean} [isSigned] Whether its bar grows either way from the middle.
 */

/**
 * @typedef {object} Game
 * @property {[string, string]} axes The fields that go right and up.
 * @property {(playback: Playback, slot: number) => boolean} isDrawn
 * @property {(playback: Playback) => number} framesASecond
 * @property {(playback: Playback, slot: number) => string} tint
 * @property {(playback: Playback, slot: number) => number} radius
 * @property {(playback: Playback, slot: number) => number | null} heading In radians, from +y toward +x.
 * @property {(playback: Playback) => number[][]} beams The two ends of each shot that took no time, in this frame.
 * @property {string} title Of its gauges.
 * @property {(playback: Playback, slot: number) => Gauge[]} gauges
 * @property {(playback: Playback) => Gauge[]} [totals] The gauges of no one entity.
 */

export const TURN = 2 * Math.PI;
const USUAL_RATE = 60;
export const SIDE_COLOURS = ["#58a6ff", "#ff7b72"];

/** @param {Playback} playback @param {number} slot @returns {number} */
export const kindOf = (playback, slot) => playback.word(slot, SlotWord.kind);
/** @param {Playback} playback @param {number} slot @returns {number} */
export const angleOf = (playback, slot) => (playback.field(slot, "heading") / 65536) * TURN;
/** @param {string} label @param {number} share @param {string} tone @returns {Gauge} */
export const percent = (label, share, tone) => ({ label, share, text: `${Math.round(100 * share)}%`, tone });

/** @type {Game} */
export const ANY = {
  axes: ["x", "y"],
  isDrawn: () => true,
  framesASecond(playback) {
    const { clock, framesASecond = USUAL_RATE } = playback.recording.drawing ?? {};
    const length = clock ? playback.global(clock.input) / clock.aSecond : 0;
    return length > 0 ? 1 / length : framesASecond;
  },
  tint: (playback, slot) => kindColour(kindOf(playback, slot)),
  radius: (playback, slot) => playback.field(slot, playback.recording.drawing?.radius ?? "radius"),
  heading(playback, slot) {
    const heading = playback.recording.drawing?.heading;
    if (!heading || !playback.fieldOf(slot, heading.field)) return null;
    return TURN * (heading.zero + playback.field(slot, heading.field) / heading.turn);
  },
  beams: () => [],
  title: "",
  gauges: () => [],
};

/** It changes them in place, since every panel that builds on `ANY` shares its axes. @param {Recording} recording @returns {void} */
export function learnAxes({ drawing }) {
  Object.assign(ANY.axes, drawing?.axes ?? ["x", "y"]);
}
