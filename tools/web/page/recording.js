// Reading the recording, and naming what is in it.

/** @import {Group, Recording, State, Typed} from "types" */
import { NO_KIND, showTraced, tracedQuantity } from "traced";

/** The first number of an event. The program's own follow from `declared`. */
export const Happening = { spawn: 0, release: 1, skippedTurn: 2, quirk: 3, log: 4, declared: 5 };

const FIXED_ONE = 65536;

/** @param {string} base64 @returns {Promise<Recording>} */
export function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** A word as a quantity. A ref is its slot, or -1. @param {number} word @param {string} type @returns {number} */
export function quantity(word, type) {
  if (type === "traced") return tracedQuantity(word);
  if (type === "fixed") return word / FIXED_ONE;
  if (type === "ref") return Math.abs(word) - 1;
  return type === "u32" ? word >>> 0 : word;
}

/** @param {number} value @returns {string} */
export function rounded(value) {
  return String(Number(value.toFixed(Math.abs(value) < 10 ? 4 : 2)));
}

/**
 * Each member that the word holds and that adds a bit, then the bits that no member names.
 * @param {Group} group @param {number} word @returns {string}
 */
function showFlags({ members, type }, word) {
  const parts = [];
  let unnamed = word;
  for (const [name, bits] of members) {
    if ((bits & ~word) !== 0 || (bits & unnamed) === 0) continue;
    parts.push(name);
    unnamed &= ~bits;
  }
  const unsigned = BigInt.asUintN(Number(type.slice(1)), BigInt(unnamed));
  if (unsigned !== 0n) parts.push(`0x${unsigned.toString(16).toUpperCase()}`);
  return parts.join(" | ");
}

/** @param {Recording} recording @param {number} word @param {Typed} typed @returns {string} */
export function showWord({ groups }, word, { type, group: index }) {
  if (type === "traced") return showTraced(word);
  const group = groups[index ?? -1];
  const member = group?.members.find(([, value]) => value === word);
  if (member) return member[0];
  if (group?.is_flags && word !== 0) return showFlags(group, word);
  if (type === "bool") return String(word !== 0);
  if (type === "ref" && word < 0) return `stale, was slot ${quantity(word, type)}`;
  if (type === "ref") return word === 0 ? "none" : `slot ${quantity(word, type)}`;
  return rounded(quantity(word, type));
}

/** @param {Recording} recording @param {number} kind @returns {string} */
export function kindName(recording, kind) {
  if (kind === NO_KIND) return "entity";
  return recording.controllers[kind] ?? `kind 0x${kind.toString(16).toUpperCase()}`;
}

/** Kinds that are neighbours get hues that are far apart. @param {number} kind @returns {string} */
export function kindColour(kind) {
  const GOLDEN_ANGLE = 137.508;
  return `hsl(${(kind * GOLDEN_ANGLE + 60) % 360} 70% 66%)`;
}

/** @param {Recording} recording @param {number} kind @param {number} number @returns {State | undefined} */
export function stateOf(recording, kind, number) {
  const own = recording.states.filter((state) => state.controller === recording.controllers[kind]);
  return own.find((state) => state.number === number) ?? own.find((state) => state.number === null);
}
