// What the page knows of each game. Any other program is drawn by its fields `x`, `y`, `radius` and `heading`.

/** @import {Playback} from "playback" */
import { SlotWord } from "playback";
import { kindColour, rounded } from "recording";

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

const TURN = 2 * Math.PI;
/** In each of the three games that have one, the kind of its fighting machine. */
const MACHINE = 0x100;
const SIDE_COLOURS = ["#58a6ff", "#ff7b72"];

/** @param {Playback} playback @param {number} slot @returns {number} */
const kindOf = (playback, slot) => playback.word(slot, SlotWord.kind);
/** @param {Playback} playback @param {number} slot @returns {number} */
const angleOf = (playback, slot) => (playback.field(slot, "heading") / 65536) * TURN;
/** @param {string} label @param {number} share @param {string} tone @returns {Gauge} */
const percent = (label, share, tone) => ({ label, share, text: `${Math.round(100 * share)}%`, tone });

/** @type {Game} */
const ANY = {
  axes: ["x", "y"],
  isDrawn: () => true,
  framesASecond: (playback) => 60 / Math.max(playback.global("ticks"), 1),
  tint: (playback, slot) => kindColour(kindOf(playback, slot)),
  radius: (playback, slot) => playback.field(slot, "radius"),
  heading: (playback, slot) => (playback.fields.get("heading")?.type === "u16" ? angleOf(playback, slot) : null),
  beams: () => [],
  title: "",
  gauges: () => [],
};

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
const [SECTION_COUNT, DESTROYED_GRADE, RATIO_A_SECOND, HERC_RADIUS] = [28, 256, 2560, 400];

/** @type {Game} */
const EARTHSIEGE = {
  ...ANY,
  isDrawn: (playback, slot) => kindOf(playback, slot) >= MACHINE,
  framesASecond: (playback) => RATIO_A_SECOND / Math.max(playback.global("ratio"), 1),
  tint: (playback, slot) => SIDE_COLOURS[playback.field(slot, "side") % 2],
  radius: () => HERC_RADIUS,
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

const ROLES = ["Runner", "Crusher", "Blocker"];

/** @type {Game} */
const RED_PLANET = {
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

const [PROJECTILE, REPLICANT, AMBIENT_KELVIN, HOTTEST_KELVIN, ZONE_COUNT, MECH_RADIUS] = [0x103, 4, 300, 600, 8, 4];
/** @param {Playback} playback @param {number} slot @returns {boolean} */
const isMaster = (playback, slot) =>
  kindOf(playback, slot) === MACHINE && (playback.field(slot, "instance") & REPLICANT) === 0;

/** @type {Game} */
const BATTLETECH = {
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

/** @param {string} name @returns {Game} */
export function gameNamed(name) {
  return (
    new Map([
      ["earthsiege", EARTHSIEGE],
      ["red_planet", RED_PLANET],
      ["battletech", BATTLETECH],
    ]).get(name) ?? ANY
  );
}
