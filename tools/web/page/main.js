// Joins the parts of the page, and keeps the address in step with them.

import { Details } from "details";
/** @import {Choose, View} from "types" */
import { button, find, part } from "dom";
import { Log } from "log";
import { MapView } from "map";
import { GAME as game } from "panel";
import { drawGauges, drawTables } from "panels";
import { Playback } from "playback";
import { Pool } from "pool";
import { unpack } from "recording";
import { Threads } from "threads";
import { Timeline } from "timeline";
import { learnTexts } from "traced";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 200;
const FOLLOWING_ZOOM = 3;

const recording = await unpack(part("recording").textContent ?? "");
learnTexts(recording);
const playback = new Playback(recording);
/** @type {View} */
const view = { slot: null, plotted: null, follows: false };
let [drawing, addressing] = [0, 0];

/** @type {Choose} */
const choose = ({ frame, ...change }) => {
  Object.assign(view, change);
  playback.seek(frame ?? playback.frame);
  if (drawing === 0) drawing = requestAnimationFrame(draw);
};

const map = new MapView(playback, game, choose);
const timeline = new Timeline(playback, game, choose);
const log = new Log(playback, choose);
const parts = [map, timeline, log, ...[Pool, Details, Threads].map((Part) => new Part(playback, choose))];

/** @returns {void} */
function draw() {
  drawing = 0;
  drawGauges(playback, game, choose);
  for (const one of parts) one.draw(view);
  const chosen = Object.entries({
    frame: playback.numberOf(playback.frame),
    slot: view.slot,
    plot: view.plotted,
    follow: view.follows || null,
  });
  const link = find("link", HTMLAnchorElement);
  link.hash = String(
    new URLSearchParams(chosen.filter(([, value]) => value !== null).map(([key, value]) => [key, String(value)])),
  );
  link.textContent = `frame ${playback.numberOf(playback.frame)} of ${playback.numberOf(playback.lastFrame)}`;
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", link.hash), ADDRESS_DELAY_MS);
}

/** Goes where the address says, or else to the first finding. @returns {void} */
function followAddress() {
  clearTimeout(addressing);
  const address = new URLSearchParams(location.hash.slice(1));
  const finding = address.has("frame") ? undefined : recording.findings[0]?.incident;
  const slot = finding?.slot ?? Number.parseInt(address.get("slot") ?? "", 10);
  const frame = finding?.frame ?? playback.frameAt(Number.parseInt(address.get("frame") ?? "", 10) || 0);
  if (address.has("follow")) map.zoomToAtLeast(FOLLOWING_ZOOM);
  choose({
    frame,
    slot: slot >= 0 && slot < recording.slots ? slot : null,
    plotted: address.get("plot"),
    follows: address.has("follow"),
  });
}

/** @returns {void} */
function refilter() {
  log.filter();
  timeline.marked = log.shown.map(({ frame }) => frame);
  timeline.drawMarks();
  choose({});
}

/** @param {KeyboardEvent} event @returns {void} */
function press(event) {
  if (event.target === part("filter") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") choose({ slot: null });
  else if (event.key === "/") part("filter").focus();
  else if (event.key === "f") {
    map.zoomToAtLeast(FOLLOWING_ZOOM);
    choose({ follows: !view.follows });
  } else if (event.key === "0") {
    map.reset();
    choose({ follows: false });
  } else if (!timeline.press(event)) return;
  event.preventDefault();
}

document.title = `${recording.title} · Camwheel`;
part("title").textContent = recording.title;
part("outcome").textContent = recording.trace ? "a trace, with no program" : `ends: ${recording.outcome}`;
for (const { text, incident } of recording.findings) {
  part("findings").append(button("", () => choose({ frame: incident.frame, slot: incident.slot ?? null }), text));
}
drawTables(recording);
part("filter").oninput = refilter;
addEventListener("resize", refilter);
addEventListener("keydown", press);
addEventListener("hashchange", followAddress);
followAddress();
refilter();
