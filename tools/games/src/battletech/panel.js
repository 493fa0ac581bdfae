// How the viewer draws BattleTech.

/** @import {Game} from "games" */
/** @import {Playback} from "playback" */
import { ANY, angleOf, kindOf, percent, TURN } from "games";

/** The kind of its fighting machine. */
const MACHINE = 0x100;
const [PROJECTILE, REPLICANT, AMBIENT_KELVIN, HOTTEST_KELVIN, ZONE_COUNT, MECH_RADIUS] = [0x103, 4, 300, 600, 8, 4];
/** @param {Playback} playback @param {number} slot @returns {boolean} */
const isMaster = (playback, slot) =>
  kindOf(playback, slot) === MACHINE && (playback.field(slot, "instance") & REPLICANT) === 0;

/** @type {Game} */
export const GAME = {
  ...ANY,
  isDrawn: (playback, slot) => isMaster(playback, slot) || kindOf(playback, slot) === PROJECTILE,
  framesASecond: (playback) => 1 / (playback.global("dt") || 1),
  radius: (playback, slot) => (isMaster(playback, slot) ? MECH_RADIUS : 0),
  heading: (playback, slot) =>
    isMaster(playback, slot) ? TURN / 4 - angleOf(playback, slot) - playback.field(slot, "twist") : null,
  beams: (playback) =>
    playback
      .events("shot", ["shooter", "target"])
      .filter((ends) => !ends.includes(-1))
      .map((ends) => ends.flatMap((slot) => [playback.field(slot, "x"), playback.field(slot, "y")])),
  title: "Heat and charge",
  gauges(playback, slot) {
    if (!isMaster(playback, slot)) return [];
    const kelvin = playback.field(slot, "temperature");
    const zones = Array.from({ length: ZONE_COUNT }, (_, zone) => playback.field(slot, "zone_levels", zone));
    return [
      {
        label: "heat",
        share: (kelvin - AMBIENT_KELVIN) / (HOTTEST_KELVIN - AMBIENT_KELVIN),
        text: `${Math.round(kelvin)} K`,
        tone: "warn",
      },
      percent("charge", playback.field(slot, "charge"), "accent"),
      percent("coolant", playback.field(slot, "coolant"), "good"),
      percent("worst zone", Math.max(...zones), "bad"),
    ];
  },
};
