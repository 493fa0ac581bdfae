// The selected entity's fields and source, or else the globals.

/** @import {Life, Lives} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Plotted} from "plot" */
/** @import {Choose, Finding, Variable, View} from "types" */
/** @import {Piece} from "wording" */
import { button, make, part, redraw, write } from "dom";
import { Grid } from "focus";
import { SlotWord } from "playback";
import { Plot } from "plot";
import { kindName, stateOf } from "recording";
import { Source } from "source";
import { ABSENT, NO_KIND } from "traced";
import { asNode, asText, whoAt, wordPiece } from "wording";

/** The most elements of an array that are listed. */
const MOST_ELEMENTS = 64;
/** In characters. A name and value that may be longer have a line to themselves. */
const [LONGEST_PAIR, USUAL_NUMBER] = [21, 4];
const STATE_FIELD = { name: "state", type: "u8", word: SlotWord.state, words: 1 };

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

export class Details {
  #grid = new Grid(part("fields"));
  #source = new Source();
  /** The state in one other frame, for an entity that this one lacks. @type {{frame: number, state: Int32Array} | null} */
  #elsewhen = null;
  #playback;
  #choose;
  #lives;
  #plot;

  /** @param {Playback} playback @param {Choose} choose @param {Lives} lives */
  constructor(playback, choose, lives) {
    this.#playback = playback;
    this.#choose = choose;
    this.#lives = lives;
    this.#plot = new Plot(playback, choose);
    part("deselect").onclick = () => {
      choose({ entity: null });
      // The button is about to be hidden.
      part("selection").focus();
    };
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    this.#plot.forget(index);
    if (this.#elsewhen && this.#elsewhen.frame >= index) this.#elsewhen = null;
  }

  /** @param {View} view @returns {void} */
  draw(view) {
    const [playback, { entity }] = [this.#playback, view];
    const { recording } = playback;
    part("deselect").hidden = entity === null;
    if (entity === null) {
      write(part("selection"), "Globals");
      redraw(part("absence"), []);
      this.#drawValues(elements(recording.globals, 0), playback.frame, view);
      this.#source.draw(recording, undefined, this.#fault(view));
      return;
    }
    const [{ slot, kind, serial, name, place }, base] = [entity, playback.base(entity.slot)];
    const isPresent = this.#lives.isPresent(entity);
    const frame = Math.max(entity.frame, Math.min(playback.frame, entity.end - 1));
    const number = this.#stateAt(frame)[base + SlotWord.state];
    const hasState = !recording.trace && serial !== 0;
    const state = hasState ? stateOf(recording, kind, number) : undefined;
    const title = [
      recording.trace?.key ? place : `Slot ${slot}`,
      kind === NO_KIND ? "" : `: ${name}`,
      name === kindName(recording, kind) ? "" : ` (${kindName(recording, kind)})`,
      hasState ? `, state ${state?.name ?? number}` : "",
    ];
    write(part("selection"), title.join(""));
    redraw(part("absence"), isPresent ? [] : this.#absence(entity, frame));
    const own = new Map(Object.entries(recording.ownFields ?? {})).get(recording.controllers[kind]) ?? [];
    const fields = [...(hasState ? [STATE_FIELD] : []), ...recording.fields, ...own];
    this.#drawValues(serial === 0 ? [] : elements(fields, base), frame, view);
    this.#source.draw(recording, state, this.#fault(view));
  }

  /** The chosen finding if it is of this frame, or else one that is, and is of the selection. @param {View} view @returns {Finding["incident"] | undefined} */
  #fault({ finding, entity }) {
    const { recording, frame } = this.#playback;
    const here = recording.findings.filter(({ incident }) => incident.frame === this.#playback.numberOf(frame));
    const chosen = here.find((one) => one === recording.findings[finding ?? -1]);
    return (chosen ?? here.find(({ incident }) => incident.line && (!entity || incident.slot === entity.slot)))
      ?.incident;
  }

  /** @param {number} frame @returns {Int32Array} */
  #stateAt(frame) {
    const playback = this.#playback;
    const now = playback.frame;
    if (frame === now) return playback.state;
    if (this.#elsewhen?.frame !== frame) {
      playback.seek(frame);
      this.#elsewhen = { frame, state: playback.state.slice() };
      playback.seek(now);
    }
    return this.#elsewhen.state;
  }

  /** @param {Life} entity @param {number} frame The one that its values are from. @returns {(HTMLElement | string)[]} */
  #absence(entity, frame) {
    const playback = this.#playback;
    const said = `It ${this.#lives.whyAbsent(entity)}. `;
    if (entity.serial === 0) return [said, "It was spawned in that frame too, so none of its values were kept."];
    if (frame === playback.frame) return [said];
    const visit = button("link", () => this.#choose({ frame }), `frame ${playback.numberOf(frame)}`);
    const other = this.#lives.at(entity.slot, playback.frame);
    const hasHeir = other && this.#lives.isPresent(other) && !playback.recording.trace?.key;
    const heir = hasHeir ? [" Here now: ", asNode(other, this.#choose), "."] : [];
    return [said, "These are its values in ", visit, ".", ...heir];
  }

  /** @param {Plotted[]} all @param {number} frame @param {View} view @returns {void} */
  #drawValues(all, frame, { plotted, entity }) {
    const [{ recording }, state, who] = [this.#playback, this.#stateAt(frame), whoAt(this.#lives, frame)];
    // Of a trace, only what the line gives.
    const values = recording.trace ? all.filter(({ word }) => state[word] !== ABSENT) : all;
    const rows = values.map((value) => {
      const [word, isPlotted] = [state[value.word], value.name === plotted];
      const piece = wordPiece(recording, word, value, who);
      const from = [recording, value.type, value.group, piece, asText(piece), isPlotted];
      return {
        key: value.name,
        from,
        make: () => this.#row(value, piece, value.type === "ref" && word < 0, isPlotted),
      };
    });
    this.#grid.draw(rows);
    this.#plot.draw(
      all.find(({ name }) => name === plotted),
      entity,
    );
  }

  /** @param {Plotted} value @param {Piece} piece @param {boolean} isStale @param {boolean} isPlotted @returns {HTMLElement} */
  #row({ name, type, group }, piece, isStale, isPlotted) {
    const toggle = () => {
      this.#choose({ plotted: isPlotted ? null : name });
      requestAnimationFrame(() => part("plot").scrollIntoView({ block: "nearest" }));
    };
    const plot = button("pair", toggle, make("span", "label", name));
    plot.ariaPressed = String(isPlotted);
    // Not by the value of the moment, or the rows would jump about in play.
    const named = this.#playback.recording.groups[group ?? -1];
    const longest = named?.members.reduce((most, [member]) => Math.max(most, member.length), 0) ?? USUAL_NUMBER;
    const isWide = type === "ref" || named?.is_flags || name.length + longest > LONGEST_PAIR;
    const row = make("div", ["row", isWide && "wide", isPlotted && "current"].filter(Boolean).join(" "), plot);
    if (typeof piece === "string") plot.append(make("span", isStale ? "value stale" : "value", piece));
    else row.append(asNode(piece, this.#choose));
    return row;
  }
}
