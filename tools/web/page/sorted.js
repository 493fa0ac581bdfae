// Searching lists that are in order.

/** How many pass a test that only the first few can. @template T @param {T[]} list @param {(item: T) => boolean} test @returns {number} */
export function countWhile(list, test) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many come before a frame. @param {{frame: number}[]} list @param {number} frame @returns {number} */
export function countBefore(list, frame) {
  return countWhile(list, (item) => item.frame < frame);
}
