// The selected entity's fields and source, or else the globals.

/** @import {Choose, State, Variable, View} from "types" */
/** @import {Playback} from "playback" */
/** @import {Plotted} from "plot" */
import { button, make, part, redraw } from "dom";
import { SlotWord } from "playback";
import { Plot } from "plot";
import { kindName, showWord, stateOf } from "recording";
import { ABSENT, NO_KIND } from "traced";

/** The most elements of an array that are listed. */
const MOST_ELEMENTS = 64;
/** The most lines of source that are shown on each side of a state's first. */
const SOURCE_REACH = 200;

/** @param {Variable[]} variables @param {number} base @returns {Plotted[]} */
function elements(variables, base) {
  return variables.flatMap(({ name, type, group, word, words }) =>
    Array.from({ length: Math.min(words, MOST_ELEMENTS) }, (_, at) => ({
      name: words > 1 ? `${name}[${at}]` : name,
      type,
      group,
      word: base + word + at,
    })),
  );
}

/** The line that closes the block which opens on `first`. @param {string[]} lines @param {number} first @returns {number} */
function blockEnd(lines, first) {
  let depth = 0;
  const length = lines.slice(first - 1).findIndex((line) => {
    const code = line.replace(/".*?"|\/\/.*/g, "");
    depth += code.split("{").length - code.split("}").length;
    return depth <= 0 && code.includes("}");
  });
  return first + Math.max(length, 0);
}

export class Details {
  #playback;
  #choose;
  #plot;
  #shownSource = "";

  /** @param {Playback} playback @param {Choose} choose */
  constructor(playback, choose) {
    this.#playback = playback;
    this.#choose = choose;
    this.#plot = new Plot(playback);
  }

  /** @returns {void} */
  forget() {
    this.#plot.forget();
  }

  /** @param {View} view @returns {void} */
  draw({ slot, plotted }) {
    const playback = this.#playback;
    const { recording } = playback;
    if (recording.trace) {
      this.#drawTraced(slot, plotted, recording.trace.key ?? "Slot");
      return;
    }
    if (slot === null || playback.word(slot, SlotWord.serial) === 0) {
      part("selection").textContent = slot === null ? "Globals" : `Slot ${slot} is free. Globals`;
      this.#drawValues(elements(recording.globals, 0), plotted, null);
      this.#drawSource(undefined);
      return;
    }
    const [kind, number, base] = [
      playback.word(slot, SlotWord.kind),
      playback.word(slot, SlotWord.state),
      playback.base(slot),
    ];
    const state = stateOf(recording, kind, number);
    const close = button("cell", () => this.#choose({ slot: null }), "×");
    part("selection").replaceChildren(
      `Slot ${slot}: ${kindName(recording, kind)}, state ${state?.name ?? number}`,
      close,
    );
    const stateField = { name: "state", type: "u8", word: SlotWord.state, words: 1 };
    const own = new Map(Object.entries(recording.ownFields ?? {})).get(recording.controllers[kind]) ?? [];
    this.#drawValues(elements([stateField, ...recording.fields, ...own], base), plotted, base + SlotWord.serial);
    this.#drawSource(state);
  }

  /** Only what this line gives. @param {number | null} slot @param {string | null} plotted @param {string} noun @returns {void} */
  #drawTraced(slot, plotted, noun) {
    const playback = this.#playback;
    const { recording, state } = playback;
    /** @param {Variable[]} variables @param {number} base @returns {Plotted[]} */
    const given = (variables, base) => elements(variables, base).filter(({ word }) => state[word] !== ABSENT);
    if (slot === null || playback.word(slot, SlotWord.serial) === 0) {
      part("selection").textContent = slot === null ? "Globals" : "That entity is not in this line. Globals";
      part("source-name").textContent = "Click an entity for its fields.";
      this.#drawValues(given(recording.globals, 0), plotted, null);
      return;
    }
    const [kind, base] = [playback.word(slot, SlotWord.kind), playback.base(slot)];
    part("selection").replaceChildren(
      `${noun} ${playback.label(slot)}${kind === NO_KIND ? "" : `: ${kindName(recording, kind)}`}`,
      button("cell", () => this.#choose({ slot: null }), "×"),
    );
    part("source-name").textContent = "";
    this.#drawValues(given(recording.fields, base), plotted, base + SlotWord.serial);
  }

  /** @param {Plotted[]} values @param {string | null} plotted @param {number | null} serialWord @returns {void} */
  #drawValues(values, plotted, serialWord) {
    const rows = values.map(({ name, word, ...typed }) => {
      const value = make("span", "", showWord(this.#playback.recording, this.#playback.state[word], typed));
      return button(
        name === plotted ? "row current" : "row",
        () => this.#choose({ plotted: name }),
        make("span", "label", name),
        value,
      );
    });
    redraw(part("fields"), rows);
    this.#plot.draw(
      values.find(({ name }) => name === plotted),
      serialWord,
    );
  }

  /** A state's block, or in the frame of a finding, its line. @param {State | undefined} state @returns {void} */
  #drawSource(state) {
    const { recording, frame } = this.#playback;
    const fault = recording.findings.find(
      ({ incident }) => incident.frame === this.#playback.numberOf(frame) && incident.line,
    )?.incident;
    const file = state ? recording.files[state.file] : recording.files.find(({ name }) => name === fault?.file);
    const faultyLine = file?.name === fault?.file ? fault?.line : undefined;
    const first = state?.line ?? faultyLine ?? 0;
    const identity = `${file?.name}:${first}:${faultyLine}`;
    if (identity === this.#shownSource) return;
    this.#shownSource = identity;

    const lines = file?.text.split("\n") ?? [];
    const [last, top] = [state ? blockEnd(lines, first) : first, Math.max(first - SOURCE_REACH, 1)];
    const rows = lines.slice(top - 1, first + SOURCE_REACH).map((line, at) => {
      const number = top + at;
      const shade = number >= first && number <= last ? "current" : "";
      return make(
        "div",
        number === faultyLine ? "faulty" : shade,
        make("span", "label", `${String(number).padStart(4)}  `),
        line,
      );
    });
    part("source-name").textContent = file ? `${file.name}:${first}` : "Click an entity for its fields and source.";
    part("source").replaceChildren(...rows);
    part("source").scrollTop = rows[Math.max(first - top - 2, 0)]?.offsetTop ?? 0;
  }
}
