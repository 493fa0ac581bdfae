// The source: the line of a finding, or else the state that the selected entity is in.

/** @import {Finding, Recording, State} from "types" */
import { make, part, write } from "dom";

/** The most lines that are shown on each side of the one that matters. */
const REACH = 200;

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

export class Source {
  /** @type {unknown[]} */
  #shown = [];

  /** @param {Recording} recording @param {State | undefined} state @param {Finding["incident"] | undefined} fault @returns {void} */
  draw({ files }, state, fault) {
    const [faultyFile, stateFile] = [files.find(({ name }) => name === fault?.file), state && files[state.file]];
    const file = faultyFile ?? stateFile;
    const [faultyLine, stateLine] = [faultyFile && fault?.line, file === stateFile ? state?.line : undefined];
    const wanted = [file, faultyLine, stateLine];
    if (wanted.every((one, at) => one === this.#shown[at]) && this.#shown.length > 0) return;
    this.#shown = wanted;

    const [lines, line] = [file?.text.split("\n") ?? [], faultyLine ?? stateLine ?? 0];
    const [first, last] = stateLine ? [stateLine, blockEnd(lines, stateLine)] : [0, 0];
    const top = Math.max(line - REACH, 1);
    const rows = lines.slice(top - 1, line + REACH).map((text, at) => {
      const number = top + at;
      const shade = number === faultyLine ? "faulty" : number >= first && number <= last ? "current" : "";
      return make("div", shade, make("span", "label", `${String(number).padStart(4)}  `), text);
    });
    const element = part("source");
    write(part("source-name"), file ? `${file.name}:${line}` : "");
    element.hidden = part("source-name").hidden = !file;
    element.replaceChildren(...rows);
    element.scrollTo(0, rows[Math.max(line - top - 2, 0)]?.offsetTop ?? 0);
  }
}
