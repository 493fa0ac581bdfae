// How the viewer draws Red Planet.

/** @import {Game} from "games" */
import { ANY, angleOf, kindOf, SIDE_COLOURS, TURN } from "games";
import { rounded } from "recording";

/** The kind of its fighting machine. */
const MACHINE = 0x100;
const ROLES = ["Runner", "Crusher", "Blocker"];

/** @type {Game} */
export const GAME = {
  ...ANY,
  axes: ["z", "x"],
  isDrawn: (playback, slot) => playback.field(slot, "radius") > 0,
  framesASecond: () => 32,
  tint: (playback, slot) =>
    kindOf(playback, slot) === MACHINE ? SIDE_COLOURS[playback.field(slot, "team") % 2] : ANY.tint(playback, slot),
  heading: (playback, slot) => (kindOf(playback, slot) === MACHINE ? TURN / 4 - angleOf(playback, slot) : null),
  beams: (playback) => playback.events("beam", ["from_z", "from_x", "to_z", "to_x"]),
  title: "Scores",
  gauges(playback, slot) {
    if (kindOf(playback, slot) !== MACHINE) return [];
    const [team, score] = [playback.field(slot, "team"), playback.field(slot, "score")];
    const most = Math.max(...playback.live().map((other) => Math.abs(playback.field(other, "score"))), 1);
    const label = `${ROLES[playback.field(slot, "role")]}, team ${team}`;
    return [
      {
        label,
        share: Math.abs(score) / most,
        text: rounded(Math.round(score)),
        tone: score < 0 ? "dim" : ["accent", "bad"][team % 2],
      },
    ];
  },
};
