// The script threads: those that the game describes, and each one's place in a script of a declared format.

/** @import {Choose, Recording, Thread, View} from "types" */
/** @import {Lives} from "lives" */
/** @import {Playback} from "playback" */
import { button, make, part } from "dom";
import { Grid } from "focus";

/** How many instructions are shown on each side of a thread's. */
const NEIGHBOURS = 3;
/** The most threads that are listed. */
const MOST_THREADS = 200;

/** @param {number} address @returns {string} */
const hexadecimal = (address) => `0x${address.toString(16).padStart(4, "0")}`;

/** A thread's instruction, with some on each side. @param {Recording} recording @param {[number, number]} at @param {number} reach @returns {[number, string][]} */
function around({ scripts }, [format, address], reach) {
  const listing = scripts[format];
  const middle = listing.findIndex(([known]) => known === address);
  return listing.slice(Math.max(middle - reach, 0), middle + reach + 1);
}

export class Threads {
  #grid = new Grid(part("threads"));
  #playback;
  #choose;
  #lives;

  /** @param {Playback} playback @param {Choose} choose @param {Lives} lives */
  constructor(playback, choose, lives) {
    this.#lives = lives;
    this.#playback = playback;
    this.#choose = choose;
  }

  /** The selected entity's come first, or with no selection the global ones. @param {View} view @returns {void} */
  draw(view) {
    const { recording, frame } = this.#playback;
    part("threads-panel").hidden = recording.threads.length === 0;
    const all = recording.frames[frame][2].map((number) => recording.threads[number]);
    /** @param {Thread} thread @returns {boolean} */
    const isOpen = ({ slot, at, hasFailed }) => at !== undefined && (hasFailed || (slot ?? null) === view.slot);
    const threads = [...all.filter(isOpen), ...all.filter((thread) => !isOpen(thread))];
    const rows = threads.slice(0, MOST_THREADS).map((thread) => this.#row(thread, isOpen(thread)));
    if (threads.length > rows.length) rows.push(make("li", "placed label", `and ${threads.length - rows.length} more`));
    // What scrolls must be in reach of the keyboard, and the game's own threads have no buttons.
    if (all.some(({ at }) => at !== undefined)) part("threads").removeAttribute("tabindex");
    else part("threads").tabIndex = 0;
    this.#grid.draw(rows);
  }

  /** @param {Thread} thread @param {boolean} isOpen @returns {HTMLElement} */
  #row({ text, slot, at, hasFailed }, isOpen) {
    if (at === undefined) return make("li", "", text);
    const playback = this.#playback;
    const kind = slot === undefined ? "" : this.#lives.at(slot, playback.frame)?.name;
    const name = make("span", "", slot === undefined ? text : `${kind} ${slot}, ${text}`);
    const select = () => this.#choose({ slot: slot ?? null });
    const lines = around(playback.recording, at, isOpen ? NEIGHBOURS : 0).map(([address, instruction]) => ({
      shade: address !== at[1] ? "" : hasFailed ? "faulty" : "current",
      cells: [make("span", "label", hexadecimal(address)), make("span", "", instruction)],
    }));
    const shown = isOpen
      ? [
          button("row", select, name),
          ...lines.map(({ shade, cells }) => make("div", `row instruction ${shade}`, ...cells)),
        ]
      : [button("row", select, name, ...lines[0].cells)];
    const row = make("li", "placed", ...shown);
    row.dataset.key = `${slot} ${text}`;
    return row;
  }
}
