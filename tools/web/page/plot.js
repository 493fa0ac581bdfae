// One word over time.

/** @import {Playback} from "playback" */
import { colour, freshCanvas } from "dom";
import { quantity, rounded } from "recording";

/** @typedef {{name: string, type: string, group?: number | null, word: number}} Plotted Its word is one of the state's. */

const MARGIN = 8;

export class Plot {
  /** @type {Map<number, Int32Array>} */
  #histories = new Map();
  #playback;

  /** @param {Playback} playback */
  constructor(playback) {
    this.#playback = playback;
  }

  /** @returns {void} */
  forget() {
    this.#histories.clear();
  }

  /** @param {number} word @returns {Int32Array} */
  #history(word) {
    const history = this.#histories.get(word) ?? this.#playback.history(word);
    this.#histories.set(word, history);
    return history;
  }

  /**
   * A field is drawn over the life of the entity whose serial number is at `serialWord`; a global, over the whole run.
   * @param {Plotted | undefined} plotted @param {number | null} serialWord @returns {void}
   */
  draw(plotted, serialWord) {
    const [pen, width, height] = freshCanvas("plot");
    const { frame, lastFrame, state } = this.#playback;
    pen.fillStyle = colour("dim");
    if (!plotted) {
      pen.fillText("Click a value to plot it.", MARGIN, height / 2);
      return;
    }
    const lives = serialWord === null ? null : { serials: this.#history(serialWord), now: state[serialWord] };
    const [first, last] = lives
      ? [lives.serials.indexOf(lives.now), lives.serials.lastIndexOf(lives.now)]
      : [0, lastFrame];
    const values = Array.from(this.#history(plotted.word).subarray(first, last + 1), (word) =>
      quantity(word, plotted.type),
    );
    // A trace may leave a value out, or give one that is no number.
    const numbers = values.filter(Number.isFinite);
    if (numbers.length === 0) {
      pen.fillText(`${plotted.name} is never a number.`, MARGIN, height / 2);
      return;
    }
    const [least, most] = [Math.min, Math.max].map((pick) => numbers.reduce((one, other) => pick(one, other)));
    const [from, to] = [first, last].map((end) => this.#playback.numberOf(end));
    /** @param {number} index @returns {number} */
    const x = (index) =>
      MARGIN + ((this.#playback.numberOf(first + index) - from) / Math.max(to - from, 1)) * (width - 2 * MARGIN);
    /** @param {number} value @returns {number} */
    const y = (value) => height - MARGIN - ((value - least) / (most - least || 1)) * (height - 3.5 * MARGIN);
    pen.fillText(`${plotted.name}: ${rounded(least)} to ${rounded(most)}, frames ${from} to ${to}`, MARGIN, 14);
    pen.fillRect(x(frame - first), 2.5 * MARGIN, 1, height);
    pen.fillStyle = colour("accent");
    for (const [index, value] of values.entries()) {
      if (Number.isFinite(values[index - 1])) pen.lineTo(x(index), y(value));
      else pen.moveTo(x(index), y(value));
      if (![values[index - 1], values[index + 1]].some(Number.isFinite)) pen.fillRect(x(index) - 1, y(value) - 1, 2, 2);
    }
    pen.strokeStyle = colour("accent");
    pen.lineWidth = 1.5;
    pen.stroke();
  }
}
