// How the viewer draws Earthsiege.

/** @import {Game} from "games" */
import { ANY, angleOf, kindOf, percent, SIDE_COLOURS } from "games";

/** The kind of its fighting machine. */
const MACHINE = 0x100;
const [BULLET, ROCKET, BEAM_PICTURE] = [0x200, 0x201, 0x202];
/** @type {Record<number, number>} */
const PROJECTILE_RADII = { [BULLET]: 80, [ROCKET]: 200 };
/** Paler than the sides' own, so that a shot is not taken for a HERC. */
const PROJECTILE_COLOURS = ["#d6ecff", "#ffe0b3"];
const LEG_SECTIONS = ["upper leg", "lower leg", "foot", "rear upper", "rear lower", "rear foot"];
/** @param {string} part @returns {string[]} */
const pair = (part) => [`L ${part}`, `R ${part}`];
const SECTIONS = [
  "front cockpit",
  "rear cockpit",
  ...["bracket", "shoulder"].flatMap(pair),
  "torso",
  ...LEG_SECTIONS.flatMap(pair),
];
const [SECTION_COUNT, DESTROYED_GRADE, RATIO_A_SECOND, HERC_RADIUS] = [28, 256, 2560, 1300];

/** @type {Game} */
export const GAME = {
  ...ANY,
  isDrawn: (playback, slot) => kindOf(playback, slot) >= MACHINE && kindOf(playback, slot) !== BEAM_PICTURE,
  framesASecond: (playback) => RATIO_A_SECOND / Math.max(playback.global("ratio"), 1),
  tint(playback, slot) {
    const colours = kindOf(playback, slot) in PROJECTILE_RADII ? PROJECTILE_COLOURS : SIDE_COLOURS;
    return colours[playback.field(slot, "side") % 2];
  },
  radius: (playback, slot) => PROJECTILE_RADII[kindOf(playback, slot)] ?? HERC_RADIUS,
  heading: (playback, slot) => -angleOf(playback, slot),
  beams: (playback) => playback.events("shot", ["from_x", "from_y", "to_x", "to_y"]),
  title: "Shields and section damage",
  gauges(playback, slot) {
    if (kindOf(playback, slot) !== MACHINE) return [];
    const shields = ["front", "rear"].map((half) => {
      const charge = playback.field(slot, `${half}_shield`);
      return {
        label: `${half} shield`,
        share: (2 * charge) / playback.field(slot, "shield_capacity"),
        text: String(charge),
        tone: "accent",
      };
    });
    const sections = Array.from({ length: SECTION_COUNT }, (_, section) => {
      const share = playback.field(slot, "grades", section) / DESTROYED_GRADE;
      return percent(SECTIONS[section] ?? `weapon ${section - SECTIONS.length}`, share, share < 1 ? "warn" : "bad");
    });
    return [...shields, ...sections.filter(({ share }) => share !== 0)];
  },
};
