// The events near this frame that pass the filter.

/** @import {Choose} from "types" */
/** @import {Playback} from "playback" */
import { button, find, make, part } from "dom";
import { showEvent } from "recording";

/** Rows on each side of the present. */
const REACH = 60;

export class Log {
  /** @type {{frame: number, text: string}[]} */
  shown = [];
  #all;
  #playback;
  #choose;

  /** @param {Playback} playback @param {Choose} choose */
  constructor(playback, choose) {
    const { recording } = playback;
    this.#all = recording.frames.flatMap(([, events], frame) =>
      events.map((event) => ({ frame, text: showEvent(recording, event) })),
    );
    this.#playback = playback;
    this.#choose = choose;
  }

  /** Keeps the events that have every word of the filter, and none that follows a minus. @returns {void} */
  filter() {
    const words = find("filter", HTMLInputElement).value.toLowerCase().match(/\S+/g) ?? [];
    this.shown = this.#all.filter(({ text }) =>
      words.every((word) =>
        /^-\D/.test(word) ? !text.toLowerCase().includes(word.slice(1)) : text.toLowerCase().includes(word),
      ),
    );
  }

  /** @returns {void} */
  draw() {
    const [log, now] = [part("log"), this.#playback.frame];
    const past = this.shown.findLastIndex(({ frame }) => frame <= now) + 1;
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
    log.replaceChildren(...rows);
    log.scrollTop = (rows[past - first - 1]?.offsetTop ?? 0) - log.clientHeight * 0.7;
  }
}
