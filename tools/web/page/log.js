// The events near this frame that pass the filter.

/** @import {Choose} from "types" */
/** @import {Playback} from "playback" */
import { button, find, make, part, redraw } from "dom";
import { showEvent } from "recording";
import { countBefore } from "sorted";

/** Rows on each side of the present. */
const REACH = 60;

export class Log {
  /** @type {{frame: number, text: string}[]} */
  shown = [];
  /** @type {{frame: number, text: string}[]} */
  #all = [];
  /** @type {(row: {text: string}) => boolean} */
  #passes = () => true;
  #playback;
  #choose;

  /** @param {Playback} playback @param {Choose} choose */
  constructor(playback, choose) {
    this.#playback = playback;
    this.#choose = choose;
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    for (const rows of [this.#all, this.shown]) rows.length = countBefore(rows, index);
  }

  /** @returns {void} */
  learn() {
    const { recording, frame } = this.#playback;
    for (const event of recording.frames[frame][1]) {
      const row = { frame, text: showEvent(recording, event) };
      this.#all.push(row);
      if (this.#passes(row)) this.shown.push(row);
    }
  }

  /** Keeps the events that have every word of the filter, and none that follows a minus. @returns {void} */
  filter() {
    const words = find("filter", HTMLInputElement).value.toLowerCase().match(/\S+/g) ?? [];
    this.#passes = ({ text }) =>
      words.every((word) =>
        /^-\D/.test(word) ? !text.toLowerCase().includes(word.slice(1)) : text.toLowerCase().includes(word),
      );
    this.shown = this.#all.filter(this.#passes);
  }

  /** @returns {void} */
  draw() {
    const [log, now] = [part("log"), this.#playback.frame];
    const past = countBefore(this.shown, now + 1);
    const first = Math.max(past - REACH, 0);
    const rows = this.shown.slice(first, past + REACH).map(({ frame, text }) => {
      const tense = ["", "current", "future"][Math.sign(frame - now) + 1];
      return button(
        `row ${tense}`,
        () => this.#choose({ frame }),
        make("span", "label", String(this.#playback.numberOf(frame))),
        make("span", "", text),
      );
    });
    redraw(log, rows);
    const present = log.children[past - first - 1];
    log.scrollTop = (present instanceof HTMLElement ? present.offsetTop : 0) - log.clientHeight * 0.7;
  }
}
