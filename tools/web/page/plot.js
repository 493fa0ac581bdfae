// One word over time.

/** @import {Life} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Choose} from "types" */
import { button, colour, freshCanvas, make, part, redraw } from "dom";
import { rounded } from "recording";
import { Series } from "series";

/** @typedef {{name: string, type: string, group?: number | null, word: number}} Plotted Its word is one of the state's. */

/** In pixels. */
const MARGIN = 8;

export class Plot {
  /** @type {Series | null} */
  #series = null;
  /** The numbers of the frames at its two ends. */
  #span = [0, 0];
  #playback;
  #choose;

  /** @param {Playback} playback @param {Choose} choose */
  constructor(playback, choose) {
    this.#playback = playback;
    this.#choose = choose;
    const canvas = part("plot");
    canvas.onclick = ({ offsetX }) => {
      const [from, to] = this.#span;
      const share = Math.max(0, Math.min((offsetX - MARGIN) / (canvas.clientWidth - 2 * MARGIN), 1));
      choose({ frame: playback.frameAt(Math.round(from + share * (to - from))) });
    };
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    this.#series?.forget(index);
  }

  /** A field is drawn over its entity's life, and a global over the whole run. @param {Plotted | undefined} plotted @param {Life | null} life @returns {void} */
  draw(plotted, life) {
    const [playback, caption] = [this.#playback, part("plot-caption")];
    if (!plotted) {
      part("plot").hidden = true;
      const hints = [
        part("fields").hasChildNodes() && "Choose a value to plot it.",
        !life && "Select an entity for its fields.",
      ];
      redraw(caption, [hints.filter(Boolean).join(" ")]);
      return;
    }
    const { name, word, type } = plotted;
    if (this.#series?.word !== word || this.#series.type !== type) this.#series = new Series(playback, word, type);
    const series = this.#series;
    series.catchUp();
    const [first, last] = [life?.frame ?? 0, Math.min((life?.end ?? Infinity) - 1, playback.lastFrame)];
    const [least, most] = series.extremes(first, last);
    this.#span = [first, last].map((end) => playback.numberOf(end));
    // A trace may leave a value out, or give one that is no number.
    part("plot").hidden = Number.isNaN(series.at(most));
    if (part("plot").hidden) {
      redraw(caption, [`${name} is never a number.`]);
      return;
    }
    /** @param {string} noun @param {number} frame @returns {HTMLElement} */
    const extreme = (noun, frame) => {
      const text = `${noun} ${rounded(series.at(frame))} at frame ${playback.numberOf(frame)}`;
      return button("link", () => this.#choose({ frame }), text);
    };
    const title = make("span", "plot-title", `${name}, frames ${this.#span.join(" to ")}`);
    redraw(caption, [title, extreme("peak", most), extreme("least", least)]);
    this.#drawCurve(series, first, last, series.at(least), series.at(most));
  }

  /** @param {Series} series @param {number} first @param {number} last @param {number} least @param {number} most @returns {void} */
  #drawCurve(series, first, last, least, most) {
    const [[pen, width, height], playback, [from, to]] = [freshCanvas("plot"), this.#playback, this.#span];
    /** @param {number} frame @returns {[number, number]} */
    const point = (frame) => [
      MARGIN + ((playback.numberOf(frame) - from) / Math.max(to - from, 1)) * (width - 2 * MARGIN),
      height - MARGIN - (most === least ? 0.5 : (series.at(frame) - least) / (most - least)) * (height - 2 * MARGIN),
    ];
    // Frames that share a pixel are drawn by their extremes.
    const stride = 2 ** Math.max(Math.ceil(Math.log2((last - first + 1) / Math.max(width, 1))), 0);
    const frames = [];
    for (let frame = first; frame <= last; frame += stride) {
      frames.push(
        ...new Set(series.extremes(frame, Math.min(frame + stride - 1, last)).sort((one, other) => one - other)),
      );
    }
    pen.fillStyle = colour("dim");
    if (playback.frame >= first && playback.frame <= last) pen.fillRect(point(playback.frame)[0], 0, 1, height);
    pen.fillStyle = pen.strokeStyle = colour("accent");
    const points = frames.map(point);
    points.forEach(([x, y], at) => {
      const [hasLeft, hasRight] = [at - 1, at + 1].map((near) => Number.isFinite(points[near]?.[1]));
      if (hasLeft) pen.lineTo(x, y);
      else pen.moveTo(x, y);
      if (!hasLeft && !hasRight) pen.fillRect(x - 1, y - 1, 2, 2);
    });
    [pen.lineWidth, pen.lineJoin] = [1.5, "round"];
    pen.stroke();
  }
}
