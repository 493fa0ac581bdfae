// A list of any length, of which only the rows near the eye are in the page. They may be of any height.

/** @import {Lazy} from "dom" */
import { make } from "dom";
import { Grid, isForTarget } from "focus";

/** In pixels. No row is lower, and one that is not in the page counts as this high. */
const ROW_HEIGHT = 20;
/** Browsers refuse an element that is much taller. */
const MOST_HEIGHT = 8_000_000;
/** Rows beyond the edges of the view. */
const SPARE_ROWS = 16;

export class LongList {
  length = 0;
  #element;
  #grid;
  #row;
  /** The rows in the page are from this one, to before `#end`. */
  #first = 0;
  #end = 0;

  /** @param {HTMLElement} element @param {(index: number) => Lazy} row */
  constructor(element, row) {
    this.#element = element;
    this.#row = row;
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("scroll", () => this.#keepUp());
    this.#grid = new Grid(element);
  }

  get #unit() {
    return Math.min(ROW_HEIGHT, MOST_HEIGHT / this.length);
  }

  /** @returns {HTMLElement[]} */
  #rows() {
    return /** @type {HTMLElement[]} */ ([...this.#element.children]).slice(1, -1);
  }

  /** Draws the same rows again. @returns {void} */
  draw() {
    this.#end = Math.min(this.#end, this.length);
    this.#first = Math.min(this.#first, this.#end);
    const [above, below] = [this.#first, this.length - this.#end].map((rows) => {
      const gap = make("div", "gap");
      gap.style.height = `${rows * this.#unit}px`;
      return gap;
    });
    const rows = Array.from({ length: this.#end - this.#first }, (_, at) => this.#row(this.#first + at));
    this.#grid.draw([above, ...rows, below]);
  }

  /** Scrolls a row's top to some pixels below the view's. The length stands for the last row's bottom. @param {number} index @param {number} offset @returns {void} */
  place(index, offset) {
    const reach = Math.ceil(this.#element.clientHeight / ROW_HEIGHT) + SPARE_ROWS;
    [this.#first, this.#end] = [Math.max(index - reach, 0), index + reach];
    this.draw();
    const row = /** @type {HTMLElement} */ (this.#element.children[1 + index - this.#first]);
    this.#element.scrollTop = row.offsetTop - offset;
  }

  /** Brings in other rows when the view nears the end of these. @returns {void} */
  #keepUp() {
    const [{ scrollTop: top, clientHeight: height, scrollHeight }, rows] = [this.#element, this.#rows()];
    const [first, last, margin] = [rows[0], rows.at(-1), (SPARE_ROWS / 2) * ROW_HEIGHT];
    if (!last) return;
    const bottom = last.offsetTop + last.offsetHeight;
    const lacksAbove = this.#first > 0 && top < first.offsetTop + margin;
    const lacksBelow = this.#end < this.length && top + height > bottom - margin;
    if (!lacksAbove && !lacksBelow) return;
    const seen = rows.findIndex((row) => row.offsetTop + row.offsetHeight > top && row.offsetTop < top + height);
    if (top < 1) this.place(0, 0);
    else if (top + height > scrollHeight - 1) this.place(this.length, height);
    else if (seen >= 0) this.place(this.#first + seen, rows[seen].offsetTop - top);
    else this.place(Math.floor(top < bottom ? top / this.#unit : this.#end + (top - bottom) / this.#unit), 0);
  }

  /** Home and End reach the ends of the whole list, and the grid then moves the focus. @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    if (!isForTarget(event)) return;
    if (event.key === "Home") this.place(0, 0);
    if (event.key === "End") this.place(this.length, this.#element.clientHeight);
  }
}
