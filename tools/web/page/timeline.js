// Play, pause, speed, the scrubber with its marks, and the keys.

/** @import {Choose} from "types" */
/** @import {Game} from "games" */
/** @import {Playback} from "playback" */
import { colour, find, freshCanvas, part } from "dom";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export class Timeline {
  isPlaying = false;
  /** The frames that have an event which the log's filter lets through. @type {number[]} */
  marked = [];
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  #playback;
  #game;
  #choose;
  #request = 0;

  /** @param {Playback} playback @param {Game} game @param {Choose} choose */
  constructor(playback, game, choose) {
    this.#game = game;
    this.#playback = playback;
    this.#choose = choose;
    this.#scrubber.max = String(playback.lastFrame);
    this.#scrubber.oninput = () => choose({ frame: this.#scrubber.valueAsNumber });
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), false, speed === 1)));
    part("play").onclick = () => this.toggle();
    part("back").onclick = () => this.#pauseAt(playback.frame - 1);
    part("forward").onclick = () => this.#pauseAt(playback.frame + 1);
  }

  /** Whether it was one of its keys. @param {KeyboardEvent} event @returns {boolean} */
  press({ key, shiftKey }) {
    const { frame, lastFrame } = this.#playback;
    const stride = shiftKey ? 10 : 1;
    const target = new Map([
      ["ArrowLeft", frame - stride],
      ["ArrowRight", frame + stride],
      ["Home", 0],
      ["End", lastFrame],
      ["[", this.marked.findLast((marked) => marked < frame) ?? frame],
      ["]", this.marked.find((marked) => marked > frame) ?? frame],
    ]).get(key);
    if (target !== undefined) this.#pauseAt(target);
    else if (key === " ") this.toggle();
    else if (key === "+" || key === "=")
      this.#speed.selectedIndex = Math.min(this.#speed.selectedIndex + 1, SPEEDS.length - 1);
    else if (key === "-") this.#speed.selectedIndex = Math.max(this.#speed.selectedIndex - 1, 0);
    else return false;
    return true;
  }

  /** @param {number} frame @returns {void} */
  #pauseAt(frame) {
    if (this.isPlaying) this.toggle();
    this.#choose({ frame });
  }

  /** @returns {void} */
  toggle() {
    const playback = this.#playback;
    this.isPlaying = !this.isPlaying;
    cancelAnimationFrame(this.#request);
    this.#choose({ frame: this.isPlaying && playback.frame === playback.lastFrame ? 0 : playback.frame });
    let [then, owed] = [performance.now(), 0];
    /** @param {number} now @returns {void} */
    const tick = (now) => {
      const framesASecond = this.#game.framesASecond(playback);
      // A tab that was hidden goes on from where it was.
      owed += (Math.min(Math.max(now - then, 0), 250) / 1000) * framesASecond * Number(this.#speed.value);
      then = now;
      if (owed >= 1) this.#choose({ frame: playback.frame + Math.floor(owed) });
      owed %= 1;
      if (playback.frame === playback.lastFrame) this.toggle();
      else this.#request = requestAnimationFrame(tick);
    };
    if (this.isPlaying) this.#request = requestAnimationFrame(tick);
  }

  /** @returns {void} */
  draw() {
    this.#scrubber.value = String(this.#playback.frame);
    part("play").textContent = this.isPlaying ? "Pause" : "Play";
  }

  /** @returns {void} */
  drawMarks() {
    const [pen, width, height] = freshCanvas("marks");
    const { lastFrame, recording } = this.#playback;
    /** @param {number} frame @returns {number} */
    const column = (frame) => Math.floor((frame / Math.max(lastFrame, 1)) * (width - 2));
    const counts = new Uint32Array(Math.max(width, 0));
    for (const frame of this.marked) counts[column(frame)]++;
    const most = Math.max(...counts, 3);
    pen.fillStyle = colour("dim");
    counts.forEach((count, x) => {
      if (count > 0) pen.fillRect(x, height, 1, -3 - ((height - 3) * count) / most);
    });
    pen.fillStyle = colour("bad");
    for (const { incident } of recording.findings) pen.fillRect(column(incident.frame) - 1, 0, 3, height);
  }
}
