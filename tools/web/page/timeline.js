// Play, pause, speed, the scrubber with its marks, and their keys.

/** @import {Log} from "log" */
/** @import {Playback} from "playback" */
/** @import {Transport} from "transport" */
import { colour, find, freshCanvas, part, write } from "dom";
import { countBefore } from "sorted";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export class Timeline {
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  #playback;
  #transport;
  #log;

  /** @param {Playback} playback @param {Transport} transport @param {Log} log */
  constructor(playback, transport, log) {
    this.#playback = playback;
    this.#transport = transport;
    this.#log = log;
    this.#scrubber.oninput = () => transport.seek(this.#scrubber.valueAsNumber);
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), false, speed === 1)));
    part("play").onclick = () => transport.toggle();
    part("back").onclick = () => transport.step(-1);
    part("forward").onclick = () => transport.step(1);
  }

  get speed() {
    return Number(this.#speed.value);
  }

  /** Whether it was one of its keys. @param {KeyboardEvent} event @returns {boolean} */
  press({ key, shiftKey }) {
    const [transport, stride, { frame }, { shown }] = [this.#transport, shiftKey ? 10 : 1, this.#playback, this.#log];
    if (key === "ArrowLeft") transport.step(-stride);
    else if (key === "ArrowRight") transport.step(stride);
    else if (key === "Home") this.pauseAt(transport.first);
    else if (key === "End") this.pauseAt(transport.last);
    else if (key === "[") this.pauseAt(this.#playback.numberOf(shown[countBefore(shown, frame) - 1]?.frame ?? frame));
    else if (key === "]") this.pauseAt(this.#playback.numberOf(shown[countBefore(shown, frame + 1)]?.frame ?? frame));
    else if (key === " ") transport.toggle();
    else if (key === "+" || key === "=")
      this.#speed.selectedIndex = Math.min(this.#speed.selectedIndex + 1, SPEEDS.length - 1);
    else if (key === "-") this.#speed.selectedIndex = Math.max(this.#speed.selectedIndex - 1, 0);
    else return false;
    return true;
  }

  /** @param {number} number @returns {void} */
  pauseAt(number) {
    if (this.#transport.isPlaying) this.#transport.toggle();
    this.#transport.seek(number);
  }

  /** @returns {void} */
  draw() {
    const { first, last, isPlaying } = this.#transport;
    const now = this.#playback.numberOf(this.#playback.frame);
    Object.assign(this.#scrubber, { min: first, max: last, value: now });
    write(part("play"), isPlaying ? "Pause" : "Play");
    write(part("link"), `frame ${now} of ${last}`);
    // So that the scrubber keeps its length as the number grows.
    part("link").style.minWidth = `${8 + 2 * String(last).length}ch`;
    this.#drawMarks();
  }

  /** The events that pass the log's filter, and the findings. @returns {void} */
  #drawMarks() {
    const [pen, width, height] = freshCanvas("marks");
    const [playback, { first, last }] = [this.#playback, this.#transport];
    const framesAColumn = Math.max(last - first, 1) / Math.max(width - 2, 1);
    /** @param {number} x @returns {number} */
    const leftOf = (x) => countBefore(this.#log.shown, playback.frameAt(Math.ceil(first + x * framesAColumn) - 1) + 1);
    const totals = Array.from({ length: width + 1 }, (_, x) => leftOf(x));
    const counts = totals.slice(1).map((total, x) => total - totals[x]);
    const most = Math.max(...counts, 3);
    pen.fillStyle = colour("dim");
    counts.forEach((count, x) => {
      if (count > 0) pen.fillRect(x, height, 1, -3 - ((height - 3) * count) / most);
    });
    pen.fillStyle = colour("bad");
    for (const { incident } of playback.recording.findings) {
      pen.fillRect((incident.frame - first) / framesAColumn - 1, 0, 3, height);
    }
  }
}
