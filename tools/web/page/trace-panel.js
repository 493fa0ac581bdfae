// How a bare trace is drawn. It does not say what a heading is measured in, or how long a frame lasts.

/** @import {Game} from "games" */
import { ANY } from "games";

const FRAMES_A_SECOND = 60;

/** @type {Game} */
export const GAME = {
  ...ANY,
  isDrawn: (playback, slot) => ANY.axes.every((axis) => Number.isFinite(playback.field(slot, axis))),
  // Lines that are far apart are still shown at one a second.
  framesASecond: (playback) =>
    Math.max(FRAMES_A_SECOND / (playback.numberOf(playback.frame + 1) - playback.numberOf(playback.frame) || 1), 1),
  radius: (playback, slot) => playback.field(slot, "radius") || 0,
  heading: () => null,
};
