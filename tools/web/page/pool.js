// The pool, as its slots and as its live order, with what this frame did to each.

/** @import {Lives} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Choose, View} from "types" */
import { button, make, part, write } from "dom";
import { Grid } from "focus";
import { SlotWord } from "playback";
import { Happening, kindColour } from "recording";

/** The most cells in a row of a very large pool. */
const MOST_CELLS = 1000;

export class Pool {
  #slots = new Grid(part("slots"));
  #order = new Grid(part("order"));
  /** All that the cells were last drawn from. Most frames change none of it. */
  #drawn = "";
  #playback;
  #choose;
  #lives;

  /** @param {Playback} playback @param {Choose} choose @param {Lives} lives */
  constructor(playback, choose, lives) {
    this.#playback = playback;
    this.#choose = choose;
    this.#lives = lives;
    const ofTurns = playback.recording.trace ? [] : ["moved", "skipped"];
    part("legend").append(
      ...["spawned", "reused", "released", ...ofTurns].map((mark) => make("span", `key ${mark}`, mark)),
    );
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    if (index === 0) this.#drawn = "";
  }

  /** @returns {Map<number, string>} */
  #marks() {
    const { recording, frame } = this.#playback;
    const marks = new Map();
    for (const [type, slot, , mover] of recording.frames[frame][1]) {
      if (type === Happening.spawn) marks.set(slot, this.#lives.at(slot, frame)?.occupant ? "reused" : "spawned");
      if (type === Happening.skippedTurn) marks.set(slot, "moved skipped");
      if (type === Happening.release) marks.set(slot, "released").set(mover, marks.get(mover) ?? "moved");
    }
    return marks;
  }

  /** @param {View} view @returns {void} */
  draw(view) {
    const [playback, marks, live] = [this.#playback, this.#marks(), this.#playback.live()];
    const { recording } = playback;
    /** @param {number} slot @returns {string} */
    const nameOf = (slot) => this.#lives.at(slot, playback.frame)?.name ?? "";
    const occupants = live.map((slot) => [slot, playback.label(slot), nameOf(slot)]);
    const drawn = JSON.stringify([occupants, [...marks], view.slot, playback.hasEntities()]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    /** @param {number} slot @returns {HTMLElement} */
    const cell = (slot) => {
      const isLive = playback.word(slot, SlotWord.serial) !== 0;
      const classes = ["cell", marks.get(slot), isLive && "live", slot === view.slot && "selected"].filter(Boolean);
      const made = button(classes.join(" "), () => this.#choose({ slot }), playback.label(slot));
      made.title = [isLive ? nameOf(slot) : "free", marks.get(slot)].filter(Boolean).join(", ");
      made.dataset.key = String(slot);
      made.ariaPressed = String(slot === view.slot);
      if (isLive) made.style.background = kindColour(playback.word(slot, SlotWord.kind));
      return made;
    };
    // A trace does not say how large its pool is.
    const capacity = recording.trace ? "" : ` of ${recording.slots}`;
    const pools = recording.pools ?? [{ name: "", first: 0, slots: recording.slots }];
    const cut = pools.some(({ slots }) => slots > MOST_CELLS) ? `; the first ${MOST_CELLS} are shown` : "";
    const count = `${live.length}${capacity} live${cut}`;
    write(part("pool-count"), playback.hasEntities() ? count : "the entities are not in this line of the trace");
    const rows = pools.map(({ name, first, slots }) => {
      const cells = Array.from({ length: Math.min(slots, MOST_CELLS) }, (_, at) => cell(first + at));
      const count = live.filter((slot) => slot >= first && slot < first + slots).length;
      const heading = make("div", "label pool-name", `${name || "default"}: ${count} of ${slots}`);
      return pools.length > 1 ? [heading, ...cells] : cells;
    });
    this.#slots.draw(rows.flat());
    this.#order.draw(live.slice(0, MOST_CELLS).map(cell));
  }
}
