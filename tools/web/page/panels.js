// A game's own gauges.

/** @import {Choose} from "types" */
/** @import {Game, Gauge} from "games" */
/** @import {Playback} from "playback" */
import { button, make, part, redraw, write } from "dom";
import { nameOf } from "names";

/** @param {Gauge} gauge @param {() => void} [select] What its label does. @returns {HTMLElement} */
function drawGauge({ label, share, text, tone, isSigned }, select) {
  const length = Math.max(isSigned ? -1 : 0, Math.min(share || 0, 1));
  const filled = make("div", "");
  filled.style.width = `${(isSigned ? 50 : 100) * Math.abs(length)}%`;
  filled.style.marginLeft = `${isSigned ? 50 + 50 * Math.min(length, 0) : 0}%`;
  filled.style.background = `var(--${tone})`;
  const name = select ? button("name", select, label) : make("span", "label", label);
  return make("div", "gauge", name, make("div", isSigned ? "bar signed" : "bar", filled), make("span", "", text));
}

/** @param {Playback} playback @param {Game} game @param {Choose} choose @returns {void} */
export function drawGauges(playback, game, choose) {
  const cards = playback
    .live()
    .sort((one, other) => one - other)
    .flatMap((slot) => {
      const [gauges, select] = [game.gauges(playback, slot), () => choose({ slot })];
      if (gauges.length === 0) return [];
      const card =
        gauges.length === 1
          ? drawGauge(gauges[0], select)
          : make("div", "card", button("name", select, nameOf(playback, slot)), ...gauges.map((one) => drawGauge(one)));
      card.dataset.key = String(slot);
      return [card];
    });
  const totals = (game.totals?.(playback) ?? []).map((total) => drawGauge(total));
  const all = totals.length > 0 ? [make("div", "card totals", ...totals), ...cards] : cards;
  part("gauges-panel").hidden = game.title === "" || all.length === 0;
  write(part("gauges-title"), game.title);
  redraw(part("gauges"), all);
}
