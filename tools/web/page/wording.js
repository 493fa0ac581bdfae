// Values and events in words, with links to the entities that they name.

/** @import {Life, Lives} from "lives" */
/** @import {Choose, Recording, Typed} from "types" */
import { button } from "dom";
import { describe } from "lives";
import { Happening, quantity, showWord } from "recording";

/** @typedef {string | Life} Piece */
/** @typedef {(slot: number) => Piece} Who */

/** Names slots as they are at the end of a frame, or at one of its events. @param {Lives} lives @param {number} frame @param {number} [order] @returns {Who} */
export const whoAt = (lives, frame, order) => (slot) => lives.at(slot, frame, order) ?? `slot ${slot}`;

/** @param {Recording} recording @param {number} word @param {Typed} typed @param {Who} who @returns {Piece} */
export function wordPiece(recording, word, typed, who) {
  return typed.type === "ref" && word > 0 ? who(quantity(word, "ref")) : showWord(recording, word, typed);
}

/** @param {Recording} recording @param {number[]} event @param {Who} who @returns {Piece[]} */
export function eventPieces(recording, [type, ...words], who) {
  // A trace shows only that two lines differ, not when or why.
  if (type === Happening.spawn) return [recording.trace ? "new: " : "spawn ", who(words[0])];
  if (type === Happening.release) {
    const move = words[2] < 0 ? [] : ["; ", who(words[2]), " moves up in the live order"];
    return [recording.trace ? "gone: " : "release ", who(words[0]), ...move];
  }
  if (type === Happening.skippedTurn) return ["skipped turn of ", who(words[0])];
  if (type === Happening.quirk) return [`quirk: ${recording.texts[words[0]]}`];
  if (type === Happening.log) return [`log: ${recording.texts[words[0]]}`];
  const { name, parameters } = recording.events[type - Happening.declared];
  const values = parameters.flatMap((parameter, at) => [
    `${at > 0 ? ", " : ""}${parameter.name}: `,
    wordPiece(recording, words[at], parameter, who),
  ]);
  return [`${name}(`, ...values, ")"];
}

/** @param {Piece} piece @returns {string} */
export const asText = (piece) => (typeof piece === "string" ? piece : describe(piece));

/** @param {Piece} piece @param {Choose} choose @param {number} [frame] Where its link also goes. @returns {HTMLElement | string} */
export function asNode(piece, choose, frame) {
  return typeof piece === "string" ? piece : button("link", () => choose({ frame, entity: piece }), describe(piece));
}
