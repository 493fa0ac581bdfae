// What the timeline's buttons, scrubber and keys drive.

/** @import {Viewer} from "viewer" */

/**
 * It counts in frames' numbers, not their indices. It has the viewer `choose` whatever is to be shown.
 * @typedef {object} Transport
 * @property {number} first
 * @property {number} last
 * @property {boolean} isPlaying
 * @property {(number: number) => void} seek It may be asked for a frame beyond either end.
 * @property {() => void} toggle Plays or pauses.
 * @property {(by: number) => void} step Pauses, and moves by some frames.
 */

/** A tab that was hidden goes on from where it was. */
const LONGEST_TICK_MS = 250;

/** Plays the recording that a viewer shows. @implements {Transport} */
export class RecordedTransport {
  isPlaying = false;
  #viewer;
  #request = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  get first() {
    return this.#viewer.playback.numberOf(0);
  }

  get last() {
    return this.#viewer.playback.numberOf(this.#viewer.playback.lastFrame);
  }

  /** @param {number} number @returns {void} */
  seek(number) {
    this.#viewer.choose({ frame: this.#viewer.playback.frameAt(number) });
  }

  /** @param {number} by @returns {void} */
  step(by) {
    if (this.isPlaying) this.toggle();
    this.#viewer.choose({ frame: this.#viewer.playback.frame + by });
  }

  /** @returns {void} */
  toggle() {
    const { playback, choose } = this.#viewer;
    this.isPlaying = !this.isPlaying;
    cancelAnimationFrame(this.#request);
    choose({ frame: this.isPlaying && playback.frame === playback.lastFrame ? 0 : playback.frame });
    let [then, owed] = [performance.now(), 0];
    /** @param {number} now @returns {void} */
    const tick = (now) => {
      owed += (Math.min(Math.max(now - then, 0), LONGEST_TICK_MS) / 1000) * this.#viewer.framesASecond();
      then = now;
      if (owed >= 1) choose({ frame: playback.frame + Math.floor(owed) });
      owed %= 1;
      if (playback.frame === playback.lastFrame) this.toggle();
      else this.#request = requestAnimationFrame(tick);
    };
    if (this.isPlaying) this.#request = requestAnimationFrame(tick);
  }
}
