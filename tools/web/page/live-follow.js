// Keeps the player in view, in a level that is too large to play as a whole.

/** @import {Playback} from "playback" */
/** @import {Viewer} from "viewer" */
import { GAME as game } from "panel";
import { SlotWord } from "playback";
import { outlineOf, readScenery } from "scenery";

/** What the controller of a person's own entity is likely to be called. */
const PLAYER = /^(player|hero|avatar)/i;
/** How much of the level is in view, in the player's radii. */
const REACH = 56;

/** @param {Playback} playback @returns {number | undefined} */
function findPlayer(playback) {
  const kindOf = (/** @type {number} */ slot) => playback.word(slot, SlotWord.kind);
  const isNamed = (/** @type {number} */ slot) => PLAYER.test(playback.recording.controllers[kindOf(slot)] ?? "");
  const live = playback.live();
  const named = live.filter(isNamed).sort((one, other) => kindOf(one) - kindOf(other) || one - other);
  return live.find((slot) => playback.field(slot, "is_player") !== 0) ?? named[0];
}

/** The longer side of the scenery, or 0. @param {Playback} playback @returns {number} */
function levelSize({ recording, state }) {
  const outline = outlineOf(readScenery([Int32Array.from(recording.backdrop), state.subarray(recording.sceneryWord)]));
  const sides = [0, 1].map((axis) => {
    const places = outline.flatMap((ends) => [ends[axis], ends[axis + 2]]).sort((one, other) => one - other);
    return (places.at(-1) ?? 0) - (places[0] ?? 0);
  });
  return Math.max(...sides);
}

export class PlayerFollower {
  #hasBegun = false;
  #isOnPlayer = false;

  /** It follows the player through a respawn or a restart, but leaves the view to a person who has changed it. @param {Viewer} viewer @returns {void} */
  look(viewer) {
    const { playback, view } = viewer;
    const slot = !this.#hasBegun || view.follows ? findPlayer(playback) : undefined;
    if (slot === undefined) return;
    if (!this.#hasBegun && view.slot === null) {
      const reach = REACH * game.radius(playback, slot);
      this.#isOnPlayer = reach > 0 && levelSize(playback) > reach;
      if (this.#isOnPlayer) viewer.zoomTo(reach);
    }
    this.#hasBegun = true;
    if (view.slot !== null) this.#isOnPlayer = view.slot === slot;
    else if (this.#isOnPlayer) viewer.choose({ slot, follows: true });
  }
}
