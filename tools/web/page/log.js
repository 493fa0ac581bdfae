// The events that pass the filter.

/** @import {Lazy} from "dom" */
/** @import {Lives} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Choose, View} from "types" */
/** @import {Piece} from "wording" */
import { button, find, make, part, write } from "dom";
import { readFilter } from "filter";
import { LongList } from "long-list";
import { countBefore } from "sorted";
import { asNode, asText, eventPieces, whoAt } from "wording";

/** @typedef {{frame: number, order: number, text?: string}} Row Its text is kept once a filter has needed it. */

/** How far down the view the present is kept. */
const PRESENT_SHARE = 0.7;

export class Log {
  /** @type {Row[]} */
  shown = [];
  /** @type {Row[]} */
  #all = [];
  #filter = "";
  /** @type {ReturnType<typeof readFilter>} */
  #passes = null;
  #list = new LongList(part("log"), (index) => this.#row(this.shown[index]));
  /** The frame to which the list was last scrolled. */
  #followed = -1;
  #isStale = true;
  #isPressed = false;
  #playback;
  #choose;
  #lives;

  /** @param {Playback} playback @param {Choose} choose @param {Lives} lives */
  constructor(playback, choose, lives) {
    this.#playback = playback;
    this.#choose = choose;
    this.#lives = lives;
    const box = find("filter", HTMLInputElement);
    box.oninput = () => choose({ filter: box.value });
    // A row stays under the finger while the game plays on.
    part("log").onpointerdown = () => (this.#isPressed = true);
    for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => (this.#isPressed = false));
    new ResizeObserver(() => this.#follow()).observe(part("log"));
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    for (const rows of [this.#all, this.shown]) rows.length = countBefore(rows, index);
    this.#list.length = this.shown.length;
    if (index <= this.#followed) this.#followed = -1;
    this.#isStale = true;
  }

  /** @returns {void} */
  learn() {
    const { recording, frame } = this.#playback;
    for (const order of recording.frames[frame][1].keys()) {
      const row = { frame, order };
      this.#all.push(row);
      if (this.#isShown(row)) this.shown.push(row);
    }
  }

  /** @param {Row} row @returns {Piece[]} */
  #pieces({ frame, order }) {
    const { recording } = this.#playback;
    return eventPieces(recording, recording.frames[frame][1][order], whoAt(this.#lives, frame, order));
  }

  /** @param {Row} row @returns {boolean} */
  #isShown(row) {
    if (!this.#passes) return true;
    row.text ??= this.#pieces(row).map(asText).join("");
    return this.#passes(row.text);
  }

  /** @param {View} view @returns {void} */
  draw({ filter }) {
    if (filter !== this.#filter) {
      [this.#filter, this.#passes, this.#followed] = [filter, readFilter(filter), -1];
      this.shown = this.#all.filter((row) => this.#isShown(row));
      const box = find("filter", HTMLInputElement);
      if (box.value !== filter) box.value = filter;
    }
    const [shown, all] = [this.shown, this.#all].map(({ length }) => length.toLocaleString("en"));
    write(part("log-count"), this.#passes ? `${shown} of ${all}` : all);
    const why = this.#all.length === 0 ? "Nothing has happened." : `No event matches “${filter.trim()}”.`;
    write(part("log-empty"), this.shown.length === 0 ? why : "");
    this.#list.length = this.shown.length;
    if (this.#followed !== this.#playback.frame && !this.#isPressed) this.#follow();
    else if (this.#isStale) this.#list.draw();
    this.#isStale = false;
  }

  /** @returns {void} */
  #follow() {
    this.#followed = this.#playback.frame;
    this.#list.length = this.shown.length;
    this.#list.place(countBefore(this.shown, this.#followed + 1), part("log").clientHeight * PRESENT_SHARE);
  }

  /** @param {Row} row @returns {Lazy} */
  #row(row) {
    const tense = ["", "current", "future"][Math.sign(row.frame - this.#playback.frame) + 1];
    return { key: `${row.frame} ${row.order}`, from: [row, tense], make: () => this.#makeRow(row, tense) };
  }

  /** @param {Row} row @param {string} tense @returns {HTMLElement} */
  #makeRow(row, tense) {
    const { frame } = row;
    /** The list does not move from under a row that is chosen. @type {Choose} */
    const visit = (change) => {
      [this.#followed, this.#isStale] = [frame, true];
      this.#choose(change);
    };
    const number = String(this.#playback.numberOf(frame));
    const seek = button("label", () => visit({ frame }), number);
    seek.ariaLabel = `Go to frame ${number}`;
    const words = make("span", "", ...this.#pieces(row).map((piece) => asNode(piece, visit, frame)));
    const made = make("div", `row ${tense}`, seek, words);
    made.onclick = ({ target }) => target instanceof HTMLButtonElement || visit({ frame });
    return made;
  }
}
