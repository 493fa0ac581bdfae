// Which part of the world the map shows.

/** @import {Point} from "extent" */
import { Box } from "extent";

/** In pixels. */
const MARGIN = 28;
const [LEAST_ZOOM, FOLLOWING_ZOOM, MOST_ZOOM] = [1 / 64, 3, 4096];
/** When a game outgrows the map, this share of its size is added, so that it is long before it does again. */
const SLACK = 0.2;

export class Camera {
  /** 1 shows the whole. */
  zoom = 1;
  /** Null for the middle of the whole. @type {Point | null} */
  centre = null;
  /** The canvas's, in pixels. @type {Point} */
  size = [1, 1];
  /** 1 if y grows up the page, and -1 if down. */
  up = 1;
  #whole = new Box();

  /** Takes the box as the whole. @param {Box} box @returns {void} */
  frame(box) {
    this.#whole = Object.assign(new Box(), box);
  }

  /** Makes the whole large enough for the box. @param {Box} box @returns {void} */
  cover(box) {
    const slack = SLACK * Math.max(box.right - box.left, box.top - box.bottom);
    for (const corner of box.corners()) if (!this.#whole.holds(corner)) this.#whole.include(corner, slack);
  }

  /** Pixels to a unit of the world. */
  get scale() {
    const [[left, bottom], [right, top]] = this.#corners();
    const [width, height] = this.size.map((length) => Math.max(length - 2 * MARGIN, 1));
    return this.zoom * Math.min(width / (right - left || 1), height / (top - bottom || 1));
  }

  /** @returns {Point} */
  get middle() {
    const [[left, bottom], [right, top]] = this.#corners();
    return this.centre ?? [(left + right) / 2, (bottom + top) / 2];
  }

  /** @returns {Point[]} */
  #corners() {
    const [low = [0, 0], high = low] = this.#whole.corners();
    return [low, high];
  }

  /** From places in the world to pixels, as it now stands. @returns {(place: number[]) => Point} */
  projection() {
    const { scale, middle, size, up } = this;
    return ([x, y]) => [size[0] / 2 + (x - middle[0]) * scale, size[1] / 2 - up * (y - middle[1]) * scale];
  }

  /** Shows the whole. @returns {void} */
  fit() {
    [this.centre, this.zoom] = [null, 1];
  }

  /** Comes near enough to follow an entity. @returns {void} */
  closeIn() {
    this.zoom = Math.max(this.zoom, FOLLOWING_ZOOM);
  }

  /** Moves the picture by some pixels. @param {number} right @param {number} down @returns {void} */
  pan(right, down) {
    const { scale, middle } = this;
    this.centre = [middle[0] - right / scale, middle[1] + (this.up * down) / scale];
  }

  /** @param {number} zoom @param {Point} [pixel] What stays still, if not the middle. @returns {void} */
  zoomTo(zoom, pixel) {
    const before = this.zoom;
    this.zoom = Math.max(LEAST_ZOOM, Math.min(zoom, MOST_ZOOM));
    const pull = 1 - this.zoom / before;
    if (pixel) this.pan((pixel[0] - this.size[0] / 2) * pull, (pixel[1] - this.size[1] / 2) * pull);
  }
}
