// How the viewer draws Red Planet.

/** @import {Game, Gauge} from "games" */
/** @import {Playback} from "playback" */
import { ANY, kindOf, SIDE_COLOURS } from "games";
import { nameOf } from "names";

/** The kind of its fighting machine. */
const MACHINE = 0x100;
const TEAMS = ["blue", "red"];

/** @param {Playback} playback @returns {number[]} */
const players = (playback) => playback.live().filter((slot) => kindOf(playback, slot) === MACHINE);

/** Rounded as the scoreboard does, away from zero. @param {Playback} playback @param {number} slot @returns {number} */
function points(playback, slot) {
  const score = playback.field(slot, "score");
  return Math.sign(score) * Math.round(Math.abs(score));
}

/** @param {Playback} playback @param {number} team @returns {number} */
const total = (playback, team) =>
  players(playback)
    .filter((slot) => playback.field(slot, "team") === team)
    .reduce((sum, slot) => sum + points(playback, slot), 0);

/** All bars have one scale, and a score below zero goes left. @param {Playback} playback @param {string} label @param {number} team @param {number} score @returns {Gauge} */
function bar(playback, label, team, score) {
  const scores = [total(playback, 0), total(playback, 1), ...players(playback).map((slot) => points(playback, slot))];
  const share = score / Math.max(...scores.map(Math.abs), 1);
  return { label, share, isSigned: true, text: String(score), tone: ["accent", "bad"][team % 2] };
}

/** @type {Game} */
export const GAME = {
  ...ANY,
  isDrawn: (playback, slot) => playback.field(slot, "radius") > 0,
  tint: (playback, slot) =>
    kindOf(playback, slot) === MACHINE ? SIDE_COLOURS[playback.field(slot, "team") % 2] : ANY.tint(playback, slot),
  heading: (playback, slot) => (kindOf(playback, slot) === MACHINE ? ANY.heading(playback, slot) : null),
  beams: (playback) => playback.events("beam", ["from_z", "from_x", "to_z", "to_x"]),
  title: "Scores",
  totals: (playback) => TEAMS.map((name, team) => bar(playback, `${name} team`, team, total(playback, team))),
  gauges: (playback, slot) =>
    kindOf(playback, slot) === MACHINE
      ? [bar(playback, nameOf(playback, slot), playback.field(slot, "team"), points(playback, slot))]
      : [],
};
