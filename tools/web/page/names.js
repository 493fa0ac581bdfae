// What the game calls its entities.

/** @import {Playback} from "playback" */
import { SlotWord } from "playback";
import { kindName } from "recording";

/** The name that the game has given a slot's occupant, if any. @param {Playback} playback @param {number} slot @returns {string | undefined} */
export function givenName(playback, slot) {
  const { nameWord, texts } = playback.recording;
  return nameWord === undefined ? undefined : texts[playback.word(slot, nameWord) - 1];
}

/** That, or else its kind and its slot. @param {Playback} playback @param {number} slot @returns {string} */
export function nameOf(playback, slot) {
  const kind = kindName(playback.recording, playback.word(slot, SlotWord.kind));
  return givenName(playback, slot) ?? `${kind}, slot ${slot}`;
}
