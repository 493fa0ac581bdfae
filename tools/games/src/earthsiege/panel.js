// How the viewer draws Earthsiege.

/** @import {Game} from "games" */
import { ANY, kindOf, SIDE_COLOURS } from "games";

/** The kind of its fighting machine. */
const MACHINE = 0x100;
const [BULLET, ROCKET, BEAM_PICTURE] = [0x200, 0x201, 0x202];
/** @type {Record<number, number>} */
const PROJECTILE_RADII = { [BULLET]: 80, [ROCKET]: 200 };
/** Paler than the sides' own, so that a shot is not taken for a HERC. */
const PROJECTILE_COLOURS = ["#d6ecff", "#ffe0b3"];
const [DESTROYED_GRADE, HERC_RADIUS] = [256, 1300];

/** @type {Game} */
export const GAME = {
  ...ANY,
  isDrawn: (playback, slot) => kindOf(playback, slot) >= MACHINE && kindOf(playback, slot) !== BEAM_PICTURE,
  tint(playback, slot) {
    const colours = kindOf(playback, slot) in PROJECTILE_RADII ? PROJECTILE_COLOURS : SIDE_COLOURS;
    return colours[playback.field(slot, "side") % 2];
  },
  radius: (playback, slot) => PROJECTILE_RADII[kindOf(playback, slot)] ?? HERC_RADIUS,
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
    const names = playback.recording.groups.find(({ name }) => name === "HercSection")?.members;
    const sections = Array.from({ length: playback.fieldOf(slot, "grades")?.words ?? 0 }, (_, section) => {
      const label = names?.[section]?.[0].toLowerCase().replaceAll("_", " ") ?? `section ${section}`;
      const share = playback.field(slot, "grades", section) / DESTROYED_GRADE;
      // One that is worn right through may still be attached, and is not lost until the log says `detached`.
      const isLost = share > 0 && ((playback.field(slot, "present") >>> section) & 1) === 0;
      if (isLost) return { label, share: 1, text: "lost", tone: "bad" };
      return { label, share, text: `${Math.floor(100 * share)}%`, tone: "warn" };
    });
    return [...shields, ...sections.filter(({ share }) => share !== 0)];
  },
};
