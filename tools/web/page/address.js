// The page's address, which says what is on show.

/** @import {Camera} from "camera" */
/** @import {Lives} from "lives" */
/** @import {Playback} from "playback" */
/** @import {Choose, View} from "types" */

/** @param {number} number @param {number} digits @returns {number} */
const brief = (number, digits) => Number(number.toPrecision(digits));

/** @param {Playback} playback @param {Lives} lives @param {View} view @param {Camera} camera @returns {string} */
export function addressOf(playback, lives, { entity, plotted, follows, filter, finding }, camera) {
  const chosen = Object.entries({
    frame: playback.numberOf(playback.frame),
    slot: entity?.slot,
    occupant: entity && entity !== lives.at(entity.slot, playback.frame) ? entity.occupant : null,
    finding,
    plot: plotted,
    follow: follows || null,
    zoom: camera.zoom === 1 && !follows ? null : brief(camera.zoom, 4),
    centre: camera.centre?.map((along) => brief(along, 8)).join("_"),
    filter: filter || null,
  });
  const given = chosen.filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * Points the camera, and gives the rest. What makes no sense is passed over.
 * @param {string} hash @param {Playback} playback @param {Lives} lives @param {Camera} camera @returns {Parameters<Choose>[0]}
 */
export function readAddress(hash, playback, lives, camera) {
  const address = new URLSearchParams(hash.slice(1));
  const [number, slot, occupant, finding] = ["frame", "slot", "occupant", "finding"].map((key) =>
    Number.parseInt(address.get(key) ?? "", 10),
  );
  const frame = Math.max(playback.frameAt(number || 0), 0);
  const [zoom, centre] = [Number(address.get("zoom")), address.get("centre")?.split("_").map(Number) ?? []];
  camera.fit();
  if (centre.length === 2 && centre.every(Number.isFinite)) camera.centre = [centre[0], centre[1]];
  if (zoom > 0) camera.zoomTo(zoom);
  else if (address.has("follow")) camera.closeIn();
  return {
    frame,
    entity: lives.of(slot)[occupant] ?? lives.at(slot, frame) ?? lives.of(slot)[0] ?? null,
    finding: finding in playback.recording.findings ? finding : null,
    plotted: address.get("plot"),
    follows: address.has("follow"),
    filter: address.get("filter") ?? "",
  };
}
