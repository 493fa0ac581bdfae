// How the run came out: who won, and the tables that `run` prints.

/** @import {Choose, Table} from "types" */
/** @import {Playback} from "playback" */
import { button, find, make, part, redraw, write } from "dom";
import { SlotWord } from "playback";
import { Happening } from "recording";

/** The outcomes that are ours, and not a program's own word. */
const ENDINGS = new Map([
  ["frame_limit", "the frame limit"],
  ["stalled", "the autopilot has stalled"],
  ["fault", "a fault"],
  ["invariant", "a broken invariant"],
]);

export class Results {
  #playback;
  #choose;
  /** How often each of the program's events has come. @type {number[]} */
  #counts = [];
  /** The events of each frame that has been counted. @type {number[][][]} */
  #counted = [];
  /** What is on the page, as text. */
  #drawn = "";
  /** @type {boolean | undefined} */
  #wasOver;

  /** @param {Playback} playback @param {Choose} choose */
  constructor(playback, choose) {
    this.#playback = playback;
    this.#choose = choose;
    part("results").ontoggle = () => choose({});
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    for (const events of this.#counted.splice(index)) this.#count(events, -1);
  }

  /** @returns {void} */
  learn() {
    const [, events] = this.#playback.recording.frames[this.#playback.frame];
    this.#counted.push(events);
    this.#count(events, 1);
  }

  /** @param {number[][]} events @param {number} sign @returns {void} */
  #count(events, sign) {
    for (const [type] of events) {
      const id = type - Happening.declared;
      if (id >= 0) this.#counts[id] = (this.#counts[id] ?? 0) + sign;
    }
  }

  /** @returns {void} */
  draw() {
    const [{ recording }, panel] = [this.#playback, find("results", HTMLDetailsElement)];
    const { outcome, result, trace } = recording;
    panel.hidden = trace !== undefined;
    // A game that is being played needs the room, and so does a finding.
    const isOver = outcome !== null;
    if (this.#wasOver !== isOver) panel.open = isOver && recording.findings.length === 0;
    this.#wasOver = isOver;
    const last = this.#playback.numberOf(this.#playback.lastFrame);
    const ending = outcome && (ENDINGS.get(outcome) ?? outcome);
    write(part("result"), outcome === null ? "Results so far" : (result ?? `Outcome: ${ending}`));
    write(part("ending"), outcome === null ? "" : `${result ? `outcome: ${ending}, ` : ""}in frame ${last}`);
    if (panel.hidden || !panel.open) return;
    const tables = [...recording.tables, this.#events()].filter(({ lines }) => lines.length > 1);
    const drawn = JSON.stringify(tables);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    redraw(
      part("tables"),
      tables.map((table) => this.#drawTable(table)),
    );
  }

  /** @returns {Table} */
  #events() {
    const { events, firstFrame } = this.#playback.recording;
    const rows = events.flatMap(({ name }, id) => (this.#counts[id] ? [[name, String(this.#counts[id])]] : []));
    const title = firstFrame ? `events since frame ${firstFrame}` : "events";
    return { title, lines: [["event", "count"], ...rows], isList: true };
  }

  /** @param {Table} table @returns {HTMLElement} */
  #drawTable({ title, lines: [headings, ...rows], links = [], isList }) {
    const slots = new Map(links.map(([line, column, slot]) => [`${line - 1} ${column}`, slot]));
    const body = rows.map((texts, line) => {
      const linked = texts.map((_, column) => slots.get(`${line} ${column}`));
      const cells = linked.map((slot, column) =>
        slot === undefined ? texts[column] : button("name", () => this.#select(slot), texts[column]),
      );
      if (isList) return keyed(texts[0], make("div", "pair", make("dt", "", cells[0]), make("dd", "", cells[1])));
      // A row that changes places takes the focus with it.
      const subject = linked.find((slot) => slot !== undefined);
      return keyed(String(subject ?? ""), make("tr", "", ...cells.map((cell) => make("td", "", cell))));
    });
    if (isList)
      return keyed(`list ${title}`, make("div", "list", make("div", "title", title), make("dl", "", ...body)));
    const head = make("tr", "", ...headings.map((heading) => make("th", "", heading)));
    const parts = [make("caption", "title", title), make("thead", "", head), make("tbody", "", ...body)];
    return keyed(title, make("table", "", ...parts));
  }

  /** A table is of the last frame, so go there unless the same entity is in this one. @param {number} slot @returns {void} */
  #select(slot) {
    const playback = this.#playback;
    const [frame, serial] = [playback.frame, playback.word(slot, SlotWord.serial)];
    playback.seek(playback.lastFrame);
    const isHere = playback.word(slot, SlotWord.serial) === serial;
    playback.seek(frame);
    this.#choose(isHere ? { slot } : { slot, frame: playback.lastFrame });
  }
}

/** @param {string} key @param {HTMLElement} element @returns {HTMLElement} */
function keyed(key, element) {
  element.dataset.key = key;
  return element;
}
