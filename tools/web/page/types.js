// What the command line writes into the page.

/** @import {Life} from "lives" */

/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {Trace} [trace] Only if it is of a bare trace.
 * @property {string} game
 * @property {string | null} outcome Null while a live game goes on.
 * @property {number} [firstFrame] The number of the first of `frames`. A trace has its own numbers.
 * @property {number} slots
 * @property {number} slotWords
 * @property {number} words The length of the state.
 * @property {Variable[]} fields Their words count from a slot's first.
 * @property {Record<string, Variable[]>} [ownFields] By controller. Those of different controllers share words.
 * @property {{name: string, first: number, slots: number}[]} [pools] A trace has none.
 * @property {Variable[]} globals
 * @property {Record<number, string>} controllers By kind.
 * @property {Group[]} groups The enums and flag sets.
 * @property {State[]} states
 * @property {{name: string, text: string}[]} files
 * @property {{name: string, parameters: ({name: string} & Typed)[]}[]} events
 * @property {Finding[]} findings The page opens at the first.
 * @property {number[]} backdrop The scenery that never changes.
 * @property {number} sceneryWord Where the rest of it begins in the state.
 * @property {string | null} [result] Who won, in the game's words.
 * @property {Table[]} tables As of the last frame.
 * @property {number} [nameWord] The word of a slot that is 0, or 1 more than the index of its name among the texts.
 * @property {Drawing} [drawing] A trace has none.
 * @property {Thread[]} threads A frame has indices into these.
 * @property {Record<number, [address: number, instruction: string][]>} scripts By format, what lies at and near those.
 * @property {string[]} texts
 * @property {Frame[]} frames From frame 0, which is `start`.
 */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string[][]} lines The first has the headings.
 * @property {[line: number, column: number, slot: number][]} [links]
 * @property {boolean} [isList] Whether it is just names and values.
 */

/**
 * What the game's view comes to.
 * @typedef {object} Drawing
 * @property {[string, string]} axes
 * @property {string} radius
 * @property {{field: string, zero: number, turn: number} | null} heading It is `zero + field / turn` turns from +y toward +x.
 * @property {number} framesASecond
 * @property {{input: string, aSecond: number} | null} clock The input that is a frame's length, if that varies.
 */

/** @typedef {{type: string, group?: number | null}} Typed Its group is an index into the recording's. */
/** @typedef {{name: string, word: number, words: number} & Typed} Variable */
/** @typedef {{name: string, is_flags: boolean, type: string, members: [string, number][]}} Group */
/** @typedef {{controller: string, name: string, number: number | null, file: number, line: number}} State */
/** @typedef {{text: string, incident: {frame: number, slot?: number, kind?: number, file?: string, line?: number}}} Finding */
/** @typedef {{frames: number[], withoutEntities: number[], key: string | null}} Trace It has each line's frame number. */
/** @typedef {{text: string, slot?: number, at?: [format: number, address: number], hasFailed?: boolean}} Thread */
/** @typedef {[changes: number[], events: number[][], threads: number[]]} Frame */

/**
 * What the person has chosen.
 * @typedef {object} View
 * @property {Life | null} entity The selection. It lasts through frames that do not have it.
 * @property {number | null} slot The selection's, in a frame that has it. To choose a slot is to select its latest occupant.
 * @property {number | null} finding An index into the recording's.
 * @property {string} filter Of the events.
 * @property {string | null} plotted The name of a field, a global or an element of one.
 * @property {boolean} follows Whether the map keeps the selected entity in the middle.
 */

/**
 * A part of the page.
 * @typedef {object} Part
 * @property {(view: View) => void} [draw]
 * @property {(index: number) => void} [forget] The frames from this one on have been replaced.
 * @property {() => void} [learn] The playback is at a frame that is new. It is called for each in turn.
 */

/** @typedef {(change: Partial<View> & {frame?: number}) => void} Choose */

export {};
