// How a game is drawn. `ANY` goes by the fields `x`, `y`, `radius` and `heading`, and a game's own panel builds on it.

/** @import {Playback} from "playback" */
import { SlotWord } from "playback";
import { kindColour } from "recording";

/** @typedef {{label: string, share: number, text: string, tone: string}} Gauge Its tone is a colour of the style sheet. */

/**
 * @typedef {object} Game
 * @property {[string, string]} axes The fields that go right and up.
 * @property {(playback: Playback, slot: number) => boolean} isDrawn
 * @property {(playback: Playback) => number} framesASecond
 * @property {(playback: Playback, slot: number) => string} tint
 * @property {(playback: Playback, slot: number) => number} radius
 * @property {(playback: Playback, slot: number) => number | null} heading In radians, clockwise from up.
 * @property {(playback: Playback) => number[][]} beams The two ends of each shot that took no time, in this frame.
 * @property {string} title Of its gauges.
 * @property {(playback: Playback, slot: number) => Gauge[]} gauges
 */

export const TURN = 2 * Math.PI;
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
  framesASecond: (playback) => 60 / Math.max(playback.global("ticks"), 1),
  tint: (playback, slot) => kindColour(kindOf(playback, slot)),
  radius: (playback, slot) => playback.field(slot, "radius"),
  heading: (playback, slot) => (playback.fieldOf(slot, "heading")?.type === "u16" ? angleOf(playback, slot) : null),
  beams: () => [],
  title: "",
  gauges: () => [],
};
