// The pool, as its slots and as its live order, with what this frame did to each.

/** @import {Choose, View} from "types" */
/** @import {Playback} from "playback" */
import { button, make, part, redraw } from "dom";
import { SlotWord } from "playback";
import { Happening, kindColour, kindName } from "recording";

/** The most cells in a row of a very large pool. */
const MOST_CELLS = 1000;

export class Pool {
  /** The frame in which each slot was first released. @type {Map<number, number>} */
  #firstFreed = new Map();
  #playback;
  #choose;

  /** @param {Playback} playback @param {Choose} choose */
  constructor(playback, choose) {
    this.#playback = playback;
    this.#choose = choose;
    const ofTurns = playback.recording.trace ? [] : ["moved", "skipped"];
    part("legend").append(
      ...["spawned", "reused", "released", ...ofTurns].map((mark) => make("span", `key ${mark}`, mark)),
    );
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    for (const [slot, frame] of this.#firstFreed) if (frame >= index) this.#firstFreed.delete(slot);
  }

  /** @returns {void} */
  learn() {
    const { recording, frame } = this.#playback;
    for (const [type, slot] of recording.frames[frame][1]) {
      if (type === Happening.release && !this.#firstFreed.has(slot)) this.#firstFreed.set(slot, frame);
    }
  }

  /** @returns {Map<number, string>} */
  #marks() {
    const { recording, frame } = this.#playback;
    const [marks, freed] = [new Map(), new Set()];
    for (const [type, slot, , mover] of recording.frames[frame][1]) {
      const isReused = freed.has(slot) || (this.#firstFreed.get(slot) ?? frame) < frame;
      if (type === Happening.spawn) marks.set(slot, isReused ? "reused" : "spawned");
      if (type === Happening.skippedTurn) marks.set(slot, "moved skipped");
      if (type === Happening.release) {
        marks.set(slot, "released").set(mover, marks.get(mover) ?? "moved");
        freed.add(slot);
      }
    }
    return marks;
  }

  /** @param {View} view @returns {void} */
  draw(view) {
    const [playback, marks, live] = [this.#playback, this.#marks(), this.#playback.live()];
    const { recording } = playback;
    /** @param {number} slot @returns {HTMLElement} */
    const cell = (slot) => {
      const [isLive, kind] = [playback.word(slot, SlotWord.serial) !== 0, playback.word(slot, SlotWord.kind)];
      const classes = ["cell", marks.get(slot), isLive && "live", slot === view.slot && "selected"].filter(Boolean);
      const made = button(classes.join(" "), () => this.#choose({ slot }), playback.label(slot));
      made.title = [isLive ? kindName(recording, kind) : "free", marks.get(slot)].filter(Boolean).join(", ");
      if (isLive) made.style.background = kindColour(kind);
      return made;
    };
    // A trace does not say how large its pool is.
    const capacity = recording.trace ? "" : ` of ${recording.slots}`;
    const pools = recording.pools ?? [{ name: "", first: 0, slots: recording.slots }];
    const cut = pools.some(({ slots }) => slots > MOST_CELLS) ? `; the first ${MOST_CELLS} are shown` : "";
    part("pool-count").textContent = playback.hasEntities()
      ? `${live.length}${capacity} live${cut}`
      : "the entities are not in this line of the trace";
    const rows = pools.map(({ name, first, slots }) => {
      const cells = Array.from({ length: Math.min(slots, MOST_CELLS) }, (_, at) => cell(first + at));
      const count = live.filter((slot) => slot >= first && slot < first + slots).length;
      const heading = make("div", "label pool-name", `${name || "default"}: ${count} of ${slots}`);
      return pools.length > 1 ? [heading, ...cells] : cells;
    });
    redraw(part("slots"), rows.flat());
    redraw(part("order"), live.slice(0, MOST_CELLS).map(cell));
  }
}
