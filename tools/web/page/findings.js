// The faults, stale accesses and broken invariants of the run.

/** @import {Lives} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Choose, View} from "types" */
import { button, part } from "dom";
import { Grid } from "focus";

export class Findings {
  #grid = new Grid(part("findings"));
  #playback;
  #choose;
  #lives;

  /** @param {Playback} playback @param {Choose} choose @param {Lives} lives */
  constructor(playback, choose, lives) {
    this.#playback = playback;
    this.#choose = choose;
    this.#lives = lives;
  }

  /** What to choose to see a finding. Its entity may have been released by the end of its frame. @param {number} finding @returns {Parameters<Choose>[0]} */
  viewOf(finding) {
    const { slot, kind, frame: number } = this.#playback.recording.findings[finding].incident;
    const frame = this.#playback.frameAt(number);
    return { frame, finding, entity: slot === undefined ? null : this.#lives.during(slot, frame, kind) };
  }

  /** One is given in full, and each of the others in a line. @param {View} view @returns {void} */
  draw({ finding }) {
    const rows = this.#playback.recording.findings.map(({ text, incident: { frame, file, line } }, index) => {
      const place = line ? `, ${file?.split(/[\\/]/).at(-1)}:${line}` : "";
      const open = () => {
        this.#choose(this.viewOf(index));
        requestAnimationFrame(() => part("source").scrollIntoView({ block: "nearest" }));
      };
      const words = index === (finding ?? 0) ? text : `${text.split("\n")[0]} (frame ${frame}${place})`;
      return button(index === finding ? "selected" : "", open, words);
    });
    this.#grid.draw(rows);
  }
}
