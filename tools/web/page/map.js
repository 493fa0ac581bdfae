// The map from above.

/** @import {Choose, View} from "types" */
/** @import {Game} from "games" */
/** @import {Playback} from "playback" */
/** @import {Scenery} from "scenery" */
import { colour, freshCanvas, part } from "dom";
import { SlotWord } from "playback";
import { kindName } from "recording";
import { outlineOf, readScenery, tileColour } from "scenery";

/** @typedef {[x: number, y: number]} Point */

const TRAIL_FRAMES = 14;
/** In pixels. */
const [MARGIN, LEAST_RADIUS, PICKING_REACH, CLICK_SLACK] = [32, 3.5, 12, 4];
const ZOOM_PER_PIXEL = 0.0015;

export class MapView {
  #playback;
  #game;
  #hasPlaces = false;
  #hasOutline = false;
  #bounds = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  /** @type {Point} */
  #middle = [0, 0];
  /** @type {Point} */
  #size = [1, 1];
  /** 1 if y grows up the page, and -1 if down. */
  #up = 1;
  #zoom = 1;
  #scale = 1;

  /** @param {Playback} playback @param {Game} game @param {Choose} choose */
  constructor(playback, game, choose) {
    this.#playback = playback;
    this.#game = game;
    const canvas = part("map");
    let travel = 0;
    canvas.onpointerdown = () => {
      travel = 0;
    };
    canvas.onpointermove = ({ buttons, movementX, movementY }) => {
      travel += Math.hypot(movementX, movementY);
      if (buttons === 0 || travel < CLICK_SLACK) return;
      this.#middle = [
        this.#middle[0] - movementX / this.#scale,
        this.#middle[1] + (this.#up * movementY) / this.#scale,
      ];
      choose({ follows: false });
    };
    canvas.onclick = ({ offsetX, offsetY }) => travel < CLICK_SLACK && choose({ slot: this.#pick(offsetX, offsetY) });
    canvas.onwheel = (event) => {
      event.preventDefault();
      const factor = Math.exp(-event.deltaY * ZOOM_PER_PIXEL);
      const pull = (1 - 1 / factor) / this.#scale;
      this.#middle = [
        this.#middle[0] + (event.offsetX - this.#size[0] / 2) * pull,
        this.#middle[1] - this.#up * (event.offsetY - this.#size[1] / 2) * pull,
      ];
      this.#zoom *= factor;
      choose({});
    };
  }

  /** @param {number} index @returns {void} */
  forget(index) {
    if (index > 0) return;
    this.#hasPlaces = this.#game.axes.every((axis) => this.#playback.hasField(axis));
    part("hint").textContent = this.#hasPlaces
      ? "Click to select · drag to pan · scroll to zoom · F follows · 0 fits · [ ] jump between events"
      : `Nothing is drawn here, since the entities have no ${this.#game.axes.join(" and ")}.`;
  }

  /** Finds the extent of the scenery or, with none, of wherever any entity goes. @returns {void} */
  learn() {
    const [playback, bounds] = [this.#playback, this.#bounds];
    /** @param {number[]} point @returns {void} */
    const include = ([x, y]) => {
      [bounds.left, bounds.right] = [Math.min(bounds.left, x), Math.max(bounds.right, x)];
      [bounds.bottom, bounds.top] = [Math.min(bounds.bottom, y), Math.max(bounds.top, y)];
    };
    if (playback.frame === 0) {
      const scenery = this.#scenery();
      const outline = outlineOf(scenery);
      this.#up = scenery.yPointsDown ? -1 : 1;
      this.#hasOutline = outline.length > 0;
      for (const ends of outline) [ends, ends.slice(2)].forEach(include);
    }
    if (!this.#hasOutline) {
      for (const slot of this.#bodies()) {
        const room = 3 * this.#game.radius(playback, slot);
        for (const side of [-room, room]) include(this.#place(slot).map((along) => along + side));
      }
    }
    if (bounds.left > bounds.right) include([0, 0]);
  }

  /** @returns {Scenery} */
  #scenery() {
    const { recording, state } = this.#playback;
    return readScenery([Int32Array.from(recording.backdrop), state.subarray(recording.sceneryWord)]);
  }

  /** Shows the whole. @returns {void} */
  reset() {
    const { left, right, bottom, top } = this.#bounds;
    [this.#middle, this.#zoom] = [[(left + right) / 2, (bottom + top) / 2], 1];
  }

  /** @param {number} zoom @returns {void} */
  zoomToAtLeast(zoom) {
    this.#zoom = Math.max(this.#zoom, zoom);
  }

  /** @returns {number[]} */
  #bodies() {
    return this.#hasPlaces ? this.#playback.live().filter((slot) => this.#game.isDrawn(this.#playback, slot)) : [];
  }

  /** @param {number} slot @returns {Point} */
  #place(slot) {
    return [this.#playback.field(slot, this.#game.axes[0]), this.#playback.field(slot, this.#game.axes[1])];
  }

  /** @param {number[]} point @returns {Point} */
  #pixel([x, y]) {
    return [
      this.#size[0] / 2 + (x - this.#middle[0]) * this.#scale,
      this.#size[1] / 2 - this.#up * (y - this.#middle[1]) * this.#scale,
    ];
  }

  /** @param {number} slot @returns {number} */
  #radius(slot) {
    return Math.max(this.#game.radius(this.#playback, slot) * this.#scale, LEAST_RADIUS);
  }

  /** @param {number} x @param {number} y @returns {number | null} */
  #pick(x, y) {
    const gaps = this.#bodies().map((slot) => {
      const [bodyX, bodyY] = this.#pixel(this.#place(slot));
      return { slot, gap: Math.hypot(bodyX - x, bodyY - y) - this.#radius(slot) };
    });
    return gaps.filter(({ gap }) => gap < PICKING_REACH).sort((one, other) => one.gap - other.gap)[0]?.slot ?? null;
  }

  /** @param {View} view @returns {void} */
  draw(view) {
    const [pen, width, height] = freshCanvas("map");
    const { left, right, bottom, top } = this.#bounds;
    const bodies = this.#bodies();
    this.#size = [width, height];
    this.#scale =
      this.#zoom * Math.min((width - 2 * MARGIN) / (right - left || 1), (height - 2 * MARGIN) / (top - bottom || 1));
    if (view.follows && view.slot !== null && bodies.includes(view.slot)) this.#middle = this.#place(view.slot);
    pen.lineCap = "round";
    this.#drawGrid(pen);
    const { grids, areas, lines } = this.#scenery();
    for (const grid of grids) this.#drawTiles(pen, grid);
    for (const area of areas) this.#drawArea(pen, area);
    for (const { edges, colour, width } of lines) this.#stroke(pen, [edges[0], edges[0].slice(2)], colour, width);
    this.#drawTrails(pen);
    for (const slot of bodies) this.#drawBody(pen, slot, slot === view.slot);
  }

  /** A dot at each multiple of a power of two, so that motion shows against an empty field. @param {CanvasRenderingContext2D} pen @returns {void} */
  #drawGrid(pen) {
    const [gap, origin] = [this.#scale * 2 ** Math.ceil(Math.log2(MARGIN / this.#scale)), this.#pixel([0, 0])];
    pen.fillStyle = colour("edge");
    for (let x = origin[0] % gap; x < this.#size[0]; x += gap) {
      for (let y = origin[1] % gap; y < this.#size[1]; y += gap) pen.fillRect(x - 1, y - 1, 1.5, 1.5);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Scenery["grids"][0]} grid @returns {void} */
  #drawTiles(pen, { columns, size, tiles }) {
    tiles.forEach((tile, index) => {
      if (tile === 0) return;
      const [column, row] = [index % columns, Math.floor(index / columns)];
      // Whole pixels, so that no seam shows between neighbours.
      const [[x, y], [farX, farY]] = [0, 1].map((far) =>
        this.#pixel([(column + far) * size, (row + far) * size]).map(Math.round),
      );
      pen.fillStyle = tileColour(tile);
      pen.fillRect(x, y, farX - x, farY - y);
    });
  }

  /** Triangles from one corner to every edge cancel outside the area, so the edges need no order. @param {CanvasRenderingContext2D} pen @param {Scenery["areas"][0]} area @returns {void} */
  #drawArea(pen, { edges, colour }) {
    pen.beginPath();
    for (const edge of edges) {
      pen.moveTo(...this.#pixel(edges[0]));
      pen.lineTo(...this.#pixel(edge));
      pen.lineTo(...this.#pixel(edge.slice(2)));
    }
    pen.fillStyle = colour;
    pen.fill();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[][]} points @param {string} style @param {number} width @returns {void} */
  #stroke(pen, points, style, width) {
    pen.beginPath();
    for (const point of points) pen.lineTo(...this.#pixel(point));
    [pen.strokeStyle, pen.lineWidth] = [style, width];
    pen.stroke();
  }

  /** Where each entity has just been, and the beams just fired. @param {CanvasRenderingContext2D} pen @returns {void} */
  #drawTrails(pen) {
    const [playback, now, beam] = [this.#playback, this.#playback.frame, colour("warn")];
    /** Each serial number's place one frame later. @type {Map<number, Point>} */
    const later = new Map();
    for (let age = 0; age <= Math.min(TRAIL_FRAMES, now); age++) {
      playback.seek(now - age);
      pen.globalAlpha = 0.8 * (1 - age / (TRAIL_FRAMES + 1));
      for (const slot of this.#bodies()) {
        const [serial, place] = [playback.word(slot, SlotWord.serial), this.#place(slot)];
        const next = later.get(serial);
        if (next) this.#stroke(pen, [next, place], this.#game.tint(playback, slot), 1.5);
        later.set(serial, place);
      }
      for (const ends of this.#game.beams(playback)) this.#stroke(pen, [ends, ends.slice(2)], beam, 1.5);
    }
    pen.globalAlpha = 1;
    playback.seek(now);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} slot @param {boolean} isSelected @returns {void} */
  #drawBody(pen, slot, isSelected) {
    const playback = this.#playback;
    const [[x, y], radius, kind] = [
      this.#pixel(this.#place(slot)),
      this.#radius(slot),
      playback.word(slot, SlotWord.kind),
    ];
    const tint = this.#game.tint(playback, slot);
    const heading = this.#game.heading(playback, slot);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [tint, isSelected ? "#fff" : tint, isSelected ? 2 : 1.25];
    pen.globalAlpha = radius > 2 * LEAST_RADIUS ? 0.4 : 0.9;
    pen.fill();
    pen.globalAlpha = 1;
    if (heading !== null) {
      pen.moveTo(x, y);
      pen.lineTo(x + Math.sin(heading) * (radius + 5), y - this.#up * Math.cos(heading) * (radius + 5));
    }
    pen.stroke();
    pen.fillStyle = "#fff";
    if (isSelected) pen.fillText(kindName(playback.recording, kind), x + radius + 8, y - radius);
  }
}
