// Where a game takes place. It only ever grows, so that a live game's map holds still.

/** @typedef {[x: number, y: number]} Point */

export class Box {
  left = Infinity;
  right = -Infinity;
  bottom = Infinity;
  top = -Infinity;

  /** @param {number[]} point @param {number} room @returns {void} */
  include([x, y], room = 0) {
    [this.left, this.right] = [Math.min(this.left, x - room), Math.max(this.right, x + room)];
    [this.bottom, this.top] = [Math.min(this.bottom, y - room), Math.max(this.top, y + room)];
  }

  /** @param {number[]} point @returns {boolean} */
  holds([x, y]) {
    return x >= this.left && x <= this.right && y >= this.bottom && y <= this.top;
  }

  /** Two that are opposite, or none if it is empty. @returns {Point[]} */
  corners() {
    return this.left > this.right
      ? []
      : [
          [this.left, this.bottom],
          [this.right, this.top],
        ];
  }
}

/**
 * With no scenery to go by, it is wherever the kinds of the first frame go. The others are mostly shots, of which a few fly
 * far away. But if most of what is seen is outside, as a fountain's sparks are, it is wherever anything goes.
 */
export class Extent {
  #outline = new Box();
  #ofCast = new Box();
  #ofAll = new Box();
  /** @type {Set<number>} */
  #cast = new Set();
  /** The kinds that have a radius. @type {Set<number>} */
  #sized = new Set();
  /** How many more sightings were inside the cast's box than outside. */
  #lead = 0;
  #isOfAll = false;

  /** @param {number[][]} outline The scenery's corners, in pairs. */
  constructor(outline) {
    for (const ends of outline) for (const end of [ends, ends.slice(2)]) this.#outline.include(end);
    this.hasOutline = outline.length > 0;
  }

  get box() {
    return this.hasOutline ? this.#outline : this.#isOfAll ? this.#ofAll : this.#ofCast;
  }

  /** Takes in one frame. @param {{kind: number, place: Point, room: number}[]} bodies @returns {void} */
  see(bodies) {
    if (this.#cast.size === 0) this.#cast = new Set(bodies.map(({ kind }) => kind));
    for (const { kind, room } of bodies) if (room > 0) this.#sized.add(kind);
    for (const { kind, place, room } of bodies) {
      // Where several kinds have a size, those with none are shots, which would shrink the field as they stray.
      if (room === 0 && this.#sized.size > 1) continue;
      this.#ofAll.include(place, room);
      if (this.#cast.has(kind)) this.#ofCast.include(place, room);
      this.#lead += this.#ofCast.holds(place) ? 1 : -1;
    }
    this.#isOfAll ||= this.#lead < 0;
  }
}
