// How the viewer draws BattleTech.

/** @import {Game} from "games" */
/** @import {Playback} from "playback" */
import { ANY, angleOf, kindOf, percent, SIDE_COLOURS, TURN } from "games";

/** The kind of its fighting machine. */
const MACHINE = 0x100;
const [PROJECTILE, AMBIENT_KELVIN, HOTTEST_KELVIN, MECH_RADIUS] = [0x103, 300, 600, 4];
/** A master has neither `Instance.REPLICANT` nor `Instance.OTHER`. */
const COPY = 4 | 8;
const ZONES = ["head", "centre torso", "left torso", "right torso", "left arm", "right arm", "left leg", "right leg"];
/** @param {Playback} playback @param {number} slot @returns {boolean} */
const isMaster = (playback, slot) =>
  kindOf(playback, slot) === MACHINE && (playback.field(slot, "instance") & COPY) === 0;

const BEAM_WEAPONS = [0xbc8, 0xbd4];
/** Where its torso points, anticlockwise from +x. @param {Playback} playback @param {number} slot @returns {number} */
const facing = (playback, slot) => angleOf(playback, slot) + playback.field(slot, "twist");

/**
 * A beam goes where the torso points, as far as the target stands.
 * @param {Playback} playback @param {number} shooter @param {number} target @returns {number[]}
 */
function beam(playback, shooter, target) {
  const [x, y] = [playback.field(shooter, "x"), playback.field(shooter, "y")];
  const range = Math.hypot(playback.field(target, "x") - x, playback.field(target, "y") - y);
  const angle = facing(playback, shooter);
  return [x, y, x + range * Math.cos(angle), y + range * Math.sin(angle)];
}

/** @type {Game} */
export const GAME = {
  ...ANY,
  isDrawn: (playback, slot) => isMaster(playback, slot) || kindOf(playback, slot) === PROJECTILE,
  tint: (playback, slot) =>
    isMaster(playback, slot) && playback.fieldOf(slot, "side")
      ? SIDE_COLOURS[playback.field(slot, "side") % 2]
      : ANY.tint(playback, slot),
  radius: (playback, slot) => (isMaster(playback, slot) ? MECH_RADIUS : 0),
  heading: (playback, slot) =>
    isMaster(playback, slot) ? TURN / 4 - facing(playback, slot) : ANY.heading(playback, slot),
  beams: (playback) =>
    playback
      .events("shot", ["shooter", "target", "weapon"])
      .filter(([shooter, target, weapon]) => shooter !== -1 && target !== -1 && BEAM_WEAPONS.includes(weapon))
      .map(([shooter, target]) => beam(playback, shooter, target)),
  title: "Heat and charge",
  gauges(playback, slot) {
    if (!isMaster(playback, slot)) return [];
    const kelvin = playback.field(slot, "temperature");
    const zones = ZONES.map((_, zone) => playback.field(slot, "zone_levels", zone));
    const worst = Math.max(...zones);
    return [
      {
        label: "heat",
        share: (kelvin - AMBIENT_KELVIN) / (HOTTEST_KELVIN - AMBIENT_KELVIN),
        text: `${Math.round(kelvin)} K`,
        tone: "warn",
      },
      percent("charge", playback.field(slot, "charge"), "accent"),
      percent("coolant", playback.field(slot, "coolant"), "good"),
      percent(worst > 0 ? `${ZONES[zones.indexOf(worst)]} damage` : "damage", worst, "bad"),
    ];
  },
};
