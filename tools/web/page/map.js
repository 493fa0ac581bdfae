// The map from above.

/** @import {Point} from "extent" */
/** @import {Game} from "games" */
/** @import {Lives} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Scenery} from "scenery" */
/** @import {Choose, View} from "types" */
import { Camera } from "camera";
import { colour, freshCanvas, part, write } from "dom";
import { Extent } from "extent";
import { watchGestures, ZOOM_STEP } from "gestures";
import { describe } from "lives";
import { SlotWord } from "playback";
import { outlineOf, readScenery, tileColour } from "scenery";

const TRAIL_FRAMES = 14;
/** In pixels. */
const [LEAST_DOT_GAP, LEAST_RADIUS, PICKING_REACH] = [32, 3.5, 16];
const HINT = matchMedia("(pointer: coarse)").matches
  ? "Tap to select · pinch to zoom"
  : "Click to select · drag to pan · scroll to zoom";

export class MapView {
  camera = new Camera();
  #pixel = this.camera.projection();
  #extent = new Extent([]);
  #hasPlaces = false;
  #playback;
  #game;
  #choose;
  #lives;

  /** @param {Playback} playback @param {Choose} choose @param {Lives} lives @param {Game} game */
  constructor(playback, choose, lives, game) {
    this.#playback = playback;
    this.#game = game;
    this.#choose = choose;
    this.#lives = lives;
    watchGestures(part("map"), this.camera, choose, (pixel, reach) => choose({ slot: this.#pick(pixel, reach) }));
    part("fit").onclick = () => this.fit();
    for (const [id, factor] of Object.entries({ "zoom-in": ZOOM_STEP, "zoom-out": 1 / ZOOM_STEP })) {
      part(id).onclick = () => {
        this.camera.zoomTo(this.camera.zoom * factor);
        choose({});
      };
    }
  }

  /** Finds the extent of the game, frame by frame. @returns {void} */
  learn() {
    const playback = this.#playback;
    if (playback.frame === 0) {
      const scenery = this.#scenery();
      this.#hasPlaces = this.#game.axes.every((axis) => playback.hasField(axis));
      this.#extent = new Extent(outlineOf(scenery));
      this.camera.up = scenery.yPointsDown ? -1 : 1;
    }
    if (this.#extent.hasOutline) return;
    const bodies = this.#bodies().map((slot) => ({
      kind: playback.word(slot, SlotWord.kind),
      place: this.#place(slot),
      room: 3 * this.#game.radius(playback, slot),
    }));
    this.#extent.see(bodies);
  }

  /** @returns {Scenery} */
  #scenery() {
    const { recording, state } = this.#playback;
    return readScenery([Int32Array.from(recording.backdrop), state.subarray(recording.sceneryWord)]);
  }

  /** Takes the game's present extent as the whole, with no slack. @returns {void} */
  measure() {
    this.camera.frame(this.#extent.box);
  }

  /** Shows the whole. @returns {void} */
  fit() {
    this.measure();
    this.camera.fit();
    this.#choose({ follows: false });
  }

  /** @returns {number[]} */
  #bodies() {
    return this.#hasPlaces ? this.#playback.live().filter((slot) => this.#game.isDrawn(this.#playback, slot)) : [];
  }

  /** @param {number} slot @returns {Point} */
  #place(slot) {
    return [this.#playback.field(slot, this.#game.axes[0]), this.#playback.field(slot, this.#game.axes[1])];
  }

  /** @param {number} slot @returns {number} */
  #radius(slot) {
    return Math.max(this.#game.radius(this.#playback, slot) * this.camera.scale, LEAST_RADIUS);
  }

  /** @param {Point} pixel @param {number} reach @returns {number | null} */
  #pick([x, y], reach = PICKING_REACH) {
    const gaps = this.#bodies().map((slot) => {
      const [bodyX, bodyY] = this.#pixel(this.#place(slot));
      return { slot, gap: Math.hypot(bodyX - x, bodyY - y) - this.#radius(slot) };
    });
    return gaps.filter(({ gap }) => gap < reach).sort((one, other) => one.gap - other.gap)[0]?.slot ?? null;
  }

  /** @param {View} view @returns {string} */
  #hint({ entity, slot, follows }) {
    if (!this.#hasPlaces) return `No entity is drawn, since they have no ${this.#game.axes.join(" and ")}.`;
    if (entity && slot === null) return `${describe(entity)} ${this.#lives.whyAbsent(entity)}.`;
    if (follows) return entity ? `Following ${describe(entity)}.` : "Select an entity to follow.";
    return HINT;
  }

  /** @param {View} view @returns {void} */
  draw(view) {
    const [camera, bodies] = [this.camera, this.#bodies()];
    const { grids, areas, lines } = this.#scenery();
    write(part("hint"), this.#hint(view));
    part("follow").ariaPressed = String(view.follows);
    part("stage").classList.toggle("blank", !this.#hasPlaces && grids.length + areas.length + lines.length === 0);
    const [pen, width, height] = freshCanvas("map");
    camera.size = [width, height];
    camera.cover(this.#extent.box);
    if (view.follows && view.slot !== null && bodies.includes(view.slot)) camera.centre = this.#place(view.slot);
    part("map").classList.toggle("whole", camera.zoom === 1 && camera.centre === null);
    this.#pixel = camera.projection();
    pen.lineCap = "round";
    this.#drawGrid(pen);
    for (const grid of grids) this.#drawTiles(pen, grid);
    for (const area of areas) this.#drawArea(pen, area);
    for (const { edges, colour, width } of lines) this.#stroke(pen, [edges[0], edges[0].slice(2)], colour, width);
    this.#drawTrails(pen);
    for (const slot of bodies) this.#drawBody(pen, slot, slot === view.slot);
  }

  /** A dot at each multiple of a power of two, so that motion shows against an empty field. @param {CanvasRenderingContext2D} pen @returns {void} */
  #drawGrid(pen) {
    const { scale, size } = this.camera;
    const [gap, origin] = [scale * 2 ** Math.ceil(Math.log2(LEAST_DOT_GAP / scale)), this.#pixel([0, 0])];
    pen.fillStyle = colour("edge");
    for (let x = origin[0] % gap; x < size[0]; x += gap) {
      for (let y = origin[1] % gap; y < size[1]; y += gap) pen.fillRect(x - 1, y - 1, 1.5, 1.5);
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
    const [[x, y], radius] = [this.#pixel(this.#place(slot)), this.#radius(slot)];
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
      pen.lineTo(x + Math.sin(heading) * (radius + 5), y - this.camera.up * Math.cos(heading) * (radius + 5));
    }
    pen.stroke();
    pen.fillStyle = "#fff";
    if (isSelected) pen.fillText(this.#lives.at(slot, playback.frame)?.name ?? "", x + radius + 8, y - radius);
  }
}
