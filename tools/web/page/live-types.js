// What the server of `camwheel play` and its page say to each other.

/** @import {Finding, Frame, Recording, Thread} from "types" */

/**
 * The page sends one, and gets one update before it sends the next.
 * @typedef {{do: "look" | "restart" | "autopilot" | "save"}
 *   | {do: "advance", from: number, frames: number, inputs: Record<string, number>, claims: boolean}} Request
 */

/** @typedef {{reels: ReelNews[], kept: number[], status: Status}} Update It keeps the reels with these ids, in order. */

/**
 * What is new in one of the recordings that make up the session's past.
 * @typedef {object} ReelNews
 * @property {number} id
 * @property {Recording} [header] Only the first time, and without the keys below.
 * @property {number} at The index from which `frames` replace the reel's.
 * @property {Frame[]} frames
 * @property {string[]} texts To append.
 * @property {Thread[]} threads To append.
 * @property {Recording["scripts"]} [scripts]
 * @property {number} words
 * @property {Recording["tables"]} tables
 * @property {Finding[]} findings
 * @property {string | null} outcome
 * @property {string | null} result
 */

/**
 * @typedef {object} Status
 * @property {boolean} isDriver
 * @property {boolean} hasDriver Whether any tab drives.
 * @property {string[]} taken The inputs that a person has taken over, in any tab.
 * @property {boolean} isFresh Nobody has played yet.
 * @property {string | null} ending The outcome, if nothing more plays from the last frame.
 * @property {"none" | "on" | "off"} autopilot
 * @property {string[]} watched
 * @property {Control[]} controls
 * @property {string | null} error Why the old program plays on.
 * @property {{serial: number, kind: "reloaded" | "saved" | "refused", text: string, lines: string[]} | null} notice
 */

/**
 * One input, or one element of one.
 * @typedef {object} Control
 * @property {string} name
 * @property {number} player From 1.
 * @property {"button" | "axis" | "number" | "enum" | "flags"} shape
 * @property {string} type
 * @property {boolean} latches Whether a key's value stays when the key is let go.
 * @property {Action[]} actions
 */

/** @typedef {{label: string, word: number, keys: string[]}} Action A key is an `event.code`, or a part of a gamepad. */

export {};
