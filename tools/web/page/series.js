// One word's value in every frame. Its extremes over any span are found quickly, however long the recording.

/** @import {Playback} from "playback" */
import { quantity } from "recording";

export class Series {
  /** @type {number[]} */
  #words = [];
  /** For the least and the most: by level, the extreme's frame in each block of 2, 4, 8… frames. @type {number[][][]} */
  #extremes = [[], []];
  #playback;

  /** @param {Playback} playback @param {number} word @param {string} type */
  constructor(playback, word, type) {
    this.#playback = playback;
    this.word = word;
    this.type = type;
  }

  /** NaN where a trace gives no number. @param {number} frame @returns {number} */
  at(frame) {
    return quantity(this.#words[frame], this.type);
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    this.#words.length = Math.min(this.#words.length, index);
    for (const levels of this.#extremes) {
      for (const [level, blocks] of levels.entries()) blocks.length = this.#words.length >> (level + 1);
    }
  }

  /** Takes up the frames that it has yet to see. @returns {void} */
  catchUp() {
    const words = this.#words;
    while (words.length <= this.#playback.lastFrame) {
      words.push(((words.at(-1) ?? 0) + this.#playback.change(words.length, this.word)) | 0);
      this.#extremes.forEach((levels, side) => {
        for (let level = 0; words.length % (2 << level) === 0; level++) {
          const halves = level === 0 ? [words.length - 2, words.length - 1] : levels[level - 1].slice(-2);
          levels[level] ??= [];
          levels[level].push(this.#better(side, halves[0], halves[1]));
        }
      });
    }
  }

  /** @param {number} side @param {number} early @param {number} late @returns {number} */
  #better(side, early, late) {
    const [one, other] = [this.at(early), this.at(late)];
    return Number.isNaN(one) || (side === 0 ? other < one : other > one) ? late : early;
  }

  /** The first frames in which it is least and most, from one frame to another. @param {number} first @param {number} last @returns {number[]} */
  extremes(first, last) {
    return this.#extremes.map((levels, side) => {
      let best = first;
      for (let frame = first; frame <= last; ) {
        let level = 0;
        while (frame % (2 << level) === 0 && frame + (2 << level) <= last + 1) level++;
        best = this.#better(side, best, level === 0 ? frame : levels[level - 1][frame >> level]);
        frame += 1 << level;
      }
      return best;
    });
  }
}
