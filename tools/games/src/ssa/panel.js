// How the viewer draws Serious Sam Advance.

/** @import {Game} from "games" */
import { ANY, kindOf, TURN } from "games";
import { nameOf } from "names";

/** The first and last kind of each sort. */
const [SHOTS, PLAYERS, ENEMIES] = [
  [0x64, 0x6b],
  [0xc9, 0xcc],
  [0xcd, 0xd8],
];
const FULL_HEALTH = 100;
/** @param {number} kind @param {number[]} sort @returns {boolean} */
const isAmong = (kind, [first, last]) => kind >= first && kind <= last;

/** @type {Game} */
export const GAME = {
  ...ANY,
  heading(playback, slot) {
    const [kind, facing] = [kindOf(playback, slot), ANY.heading(playback, slot) ?? 0];
    // An enemy's `facing` points backwards.
    if (isAmong(kind, ENEMIES)) return facing + TURN / 2;
    if (!isAmong(kind, SHOTS)) return isAmong(kind, PLAYERS) ? facing : null;
    // A shot keeps its `facing` when it bounces.
    const [vx, vy] = [playback.field(slot, "vx"), playback.field(slot, "vy")];
    return vx || vy ? Math.atan2(vx, vy) : facing;
  },
  title: "Health",
  gauges(playback, slot) {
    if (!isAmong(kindOf(playback, slot), PLAYERS)) return [];
    const health = Math.max(playback.field(slot, "health"), 0);
    return [{ label: nameOf(playback, slot), share: health / FULL_HEALTH, text: String(health), tone: "good" }];
  },
};
