// The values of a bare trace, which has no types. A word is 0 for none given, odd for a small whole number, and otherwise
// stands for one of the recording's texts, which is the value's JSON.

/** @import {Recording} from "types" */

export const ABSENT = 0;
/** The kind of an entity that gives none. */
export const NO_KIND = -1;

/** @type {string[]} */
let texts = [];

/** @param {Recording} recording @returns {void} */
export function learnTexts(recording) {
  texts = recording.texts;
}

/** As the trace writes it. @param {number} word @returns {string} */
export function showTraced(word) {
  if (word === ABSENT) return "";
  return word & 1 ? String(word >> 1) : texts[word / 2 - 1];
}

/** NaN if it is not given, or no number. @param {number} word @returns {number} */
export function tracedQuantity(word) {
  if (word & 1) return word >> 1;
  const text = showTraced(word);
  if (text === "true" || text === "false") return Number(text === "true");
  const [, sign, digits] = /^"(-?)(?:0x)?([\da-f]+)"$/i.exec(text) ?? [];
  const magnitude = digits ? Number.parseInt(digits, 16) : Number.parseFloat(text);
  if (!Number.isFinite(magnitude)) return Number.NaN;
  if (sign) return -magnitude;
  // Eight digits are a whole word, which a place or a speed has with a sign.
  return digits?.length === 8 ? magnitude | 0 : magnitude;
}
