// A game's scenery, from its words: each shape's number, its length and its details, up to a zero.

/**
 * @typedef {object} Scenery
 * @property {boolean} yPointsDown
 * @property {{colour: string, edges: number[][]}[]} areas Each edge is the x and y of its two ends.
 * @property {{colour: string, width: number, edges: number[][]}[]} lines
 * @property {{columns: number, size: number, tiles: Int32Array}[]} grids
 */

const Shape = { yPointsDown: 1, tiles: 2, area: 3, line: 4 };

/** @param {number} word @returns {string} */
function colourOf(word) {
  const [first, second, third] = [(word >> 16) & 0x1ff, (word >> 8) & 0xff, word & 0xff];
  return word < 0 ? `hsl(${first} ${second}% ${third}%)` : `rgb(${first} ${second} ${third})`;
}

/** Tile 1 is grey, and the others go round the hues. @param {number} tile @returns {string} */
export function tileColour(tile) {
  return tile === 1 ? "hsl(215 16% 34%)" : `hsl(${(tile * 137 + 120) % 360} 35% 27%)`;
}

/** @param {Int32Array[]} layers @returns {Scenery} */
export function readScenery(layers) {
  /** @type {Scenery} */
  const scenery = { yPointsDown: false, areas: [], lines: [], grids: [] };
  for (const words of layers) {
    const measures = new Float32Array(words.buffer, words.byteOffset, words.length);
    for (let at = 0; words[at] > 0; at += words[at + 1]) {
      const [shape, end, detail, measure] = [words[at], at + words[at + 1], words[at + 2], measures[at + 3]];
      /** @param {number} first @returns {number[][]} */
      const edgesFrom = (first) =>
        Array.from({ length: (end - first) / 4 }, (_, edge) => [...measures.subarray(first + 4 * edge).slice(0, 4)]);
      if (shape === Shape.yPointsDown) scenery.yPointsDown = true;
      if (shape === Shape.tiles)
        scenery.grids.push({ columns: detail, size: measure, tiles: words.subarray(at + 4, end) });
      if (shape === Shape.area) scenery.areas.push({ colour: colourOf(detail), edges: edgesFrom(at + 3) });
      if (shape === Shape.line)
        scenery.lines.push({ colour: colourOf(detail), width: measure, edges: edgesFrom(at + 4) });
    }
  }
  return scenery;
}

/** The corners of all that it draws, in pairs. @param {Scenery} scenery @returns {number[][]} */
export function outlineOf({ areas, lines, grids }) {
  const maps = grids.map(({ columns, size, tiles }) => [
    0,
    0,
    columns * size,
    Math.ceil(tiles.length / columns) * size,
  ]);
  return [...maps, ...[...areas, ...lines].flatMap(({ edges }) => edges)];
}
