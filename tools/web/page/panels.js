// A game's own gauges and tables.

/** @import {Choose, Recording} from "types" */
/** @import {Game, Gauge} from "games" */
/** @import {Playback} from "playback" */
import { button, colour, make, part } from "dom";
import { SlotWord } from "playback";
import { kindName } from "recording";

/** What the game reported when the run was over. @param {Recording} recording @returns {void} */
export function drawTables({ tables }) {
  const filled = tables.filter(({ lines }) => lines.length > 1);
  for (const { title, lines } of filled) {
    const rows = lines.map((cells, line) => make("tr", "", ...cells.map((cell) => make(line ? "td" : "th", "", cell))));
    part("tables").append(make("table", "", make("caption", "", title), ...rows));
  }
  part("tables-panel").hidden = filled.length === 0;
}

/** @param {Gauge} gauge @returns {HTMLElement} */
function drawGauge({ label, share, text, tone }) {
  const filled = make("div", "");
  filled.style.width = `${100 * Math.max(0, Math.min(share, 1))}%`;
  filled.style.background = colour(tone);
  return make("div", "gauge", make("span", "label", label), make("div", "bar", filled), make("span", "", text));
}

/** @param {Playback} playback @param {Game} game @param {Choose} choose @returns {void} */
export function drawGauges(playback, game, choose) {
  const cards = playback
    .live()
    .sort((one, other) => one - other)
    .flatMap((slot) => {
      const gauges = game.gauges(playback, slot);
      if (gauges.length === 0) return [];
      const name = `${kindName(playback.recording, playback.word(slot, SlotWord.kind))}, slot ${slot}`;
      const heading = gauges.length > 1 ? [button("row", () => choose({ slot }), name)] : [];
      return [make("div", gauges.length > 1 ? "card" : "", ...heading, ...gauges.map(drawGauge))];
    });
  part("gauges-panel").hidden = game.title === "";
  part("gauges-title").textContent = game.title;
  part("gauges").replaceChildren(...cards);
}
