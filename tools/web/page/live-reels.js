// The session's past: recordings that follow one another. The page keeps only those that the server does.

/** @import {Update} from "live-types" */
/** @import {Recording} from "types" */
/** @import {Viewer} from "viewer" */

export class Reels {
  /** By id, the oldest first. @type {Map<number, Recording>} */
  #reels = new Map();

  /** The number of the oldest frame. */
  get first() {
    return [...this.#reels.values()][0]?.firstFrame ?? 0;
  }

  get last() {
    const newest = [...this.#reels.values()].at(-1);
    return newest ? (newest.firstFrame ?? 0) + newest.frames.length - 1 : 0;
  }

  /** The reel that has a frame. Where two meet, it is the later. @param {number} number @returns {Recording} */
  at(number) {
    const reels = [...this.#reels.values()];
    return reels.findLast(({ firstFrame = 0 }) => firstFrame <= number) ?? reels[0];
  }

  /** The reel that a viewer shows is changed through it. @param {Update} update @param {Viewer} [viewer] @returns {void} */
  take({ reels, kept }, viewer) {
    for (const { id, header, at, frames, texts, threads, ...rest } of reels) {
      if (header) this.#reels.set(id, { ...header, frames: [], texts: [], threads: [], scripts: {} });
      const reel = this.#reels.get(id);
      if (!reel) continue;
      Object.assign(reel, rest, { scripts: rest.scripts ?? reel.scripts });
      for (const text of texts) reel.texts.push(text);
      for (const thread of threads) reel.threads.push(thread);
      if (reel === viewer?.playback.recording) viewer.splice(at, frames);
      else reel.frames = reel.frames.slice(0, at).concat(frames);
    }
    for (const id of this.#reels.keys()) if (!kept.includes(id)) this.#reels.delete(id);
  }
}
