// Joins the parts of the page.

/** @import {Transport} from "transport" */
/** @import {Choose, Frame, Part, Recording, View} from "types" */
import { Details } from "details";
import { button, find, part, redraw } from "dom";
import { Log } from "log";
import { MapView } from "map";
import { GAME as game } from "panel";
import { drawGauges, drawTables } from "panels";
import { Playback } from "playback";
import { Pool } from "pool";
import { Threads } from "threads";
import { Timeline } from "timeline";
import { learnTexts } from "traced";
import { RecordedTransport } from "transport";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 200;
const FOLLOWING_ZOOM = 3;

export class Viewer {
  /** @type {View} */
  view = { slot: null, plotted: null, follows: false };
  /** It stays the same object, whichever recording is shown. */
  playback;
  #map;
  #log;
  #timeline;
  /** @type {Part[]} */
  #parts;
  #drawing = 0;
  #addressing = 0;
  /** What `drawTables` was last given, as text. */
  #drawnTables = "";

  /** @param {Recording} recording @param {Transport} [transport] */
  constructor(recording, transport) {
    const [playback, choose] = [new Playback(recording), this.choose];
    this.playback = playback;
    this.#map = new MapView(playback, game, choose);
    this.#log = new Log(playback, choose);
    this.#timeline = new Timeline(playback, transport ?? new RecordedTransport(this), this.#log);
    const others = [Pool, Details, Threads].map((Other) => new Other(playback, choose));
    this.#parts = [this.#map, this.#log, this.#timeline, ...others];
    this.show(recording);
    this.#map.reset();
    part("filter").oninput = () => {
      this.#log.filter();
      choose({});
    };
    addEventListener("resize", () => choose({}));
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /** Changes the view, and has the page drawn. @type {Choose} */
  choose = ({ frame, ...change }) => {
    Object.assign(this.view, change);
    this.playback.seek(frame ?? this.playback.frame);
    if (this.#drawing === 0) this.#drawing = requestAnimationFrame(() => this.#draw());
  };

  /** The game's rate, times the chosen speed. @returns {number} */
  framesASecond() {
    return game.framesASecond(this.playback) * this.#timeline.speed;
  }

  /** Shows another recording, as near as it can to the same frame's number. @param {Recording} recording @returns {void} */
  show(recording) {
    const number = this.playback.numberOf(this.playback.frame);
    this.playback.load(recording);
    learnTexts(recording);
    document.title = `${recording.title} · Camwheel`;
    part("title").textContent = recording.title;
    this.#learnFrom(0);
    const { slot } = this.view;
    this.choose({ frame: this.playback.frameAt(number), slot: slot !== null && slot < recording.slots ? slot : null });
  }

  /**
   * Replaces the recording's frames from an index on, and takes up its other changes. The frame on show stays, if it can.
   * @param {number} index @param {Frame[]} frames @returns {void}
   */
  splice(index, frames) {
    const { frame } = this.playback;
    this.playback.splice(index, frames);
    this.#learnFrom(index);
    this.choose({ frame });
  }

  /** @param {number} index @returns {void} */
  #learnFrom(index) {
    for (const one of this.#parts) one.forget?.(index);
    for (let frame = index; frame <= this.playback.lastFrame; frame++) {
      this.playback.seek(frame);
      for (const one of this.#parts) one.learn?.();
    }
  }

  /** @returns {void} */
  #draw() {
    const { playback, view, choose } = this;
    const { recording } = playback;
    this.#drawing = 0;
    const ending = recording.outcome === null ? "" : `ends: ${recording.outcome}`;
    part("outcome").textContent = recording.trace ? "a trace, with no program" : ending;
    const findings = recording.findings.map(({ text, incident }) =>
      button("", () => choose({ frame: playback.frameAt(incident.frame), slot: incident.slot ?? null }), text),
    );
    redraw(part("findings"), findings);
    const tables = JSON.stringify(recording.tables);
    if (tables !== this.#drawnTables) {
      this.#drawnTables = tables;
      part("tables").replaceChildren();
      drawTables(recording);
    }
    drawGauges(playback, game, choose);
    for (const one of this.#parts) one.draw(view);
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
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(() => history.replaceState(null, "", link.hash), ADDRESS_DELAY_MS);
  }

  /** Goes where the address says, or else to the first finding. @returns {void} */
  #followAddress() {
    const { recording } = this.playback;
    clearTimeout(this.#addressing);
    const address = new URLSearchParams(location.hash.slice(1));
    const finding = address.has("frame") ? undefined : recording.findings[0]?.incident;
    const slot = finding?.slot ?? Number.parseInt(address.get("slot") ?? "", 10);
    if (address.has("follow")) this.#map.zoomToAtLeast(FOLLOWING_ZOOM);
    this.choose({
      frame: this.playback.frameAt(finding?.frame ?? (Number.parseInt(address.get("frame") ?? "", 10) || 0)),
      slot: slot >= 0 && slot < recording.slots ? slot : null,
      plotted: address.get("plot"),
      follows: address.has("follow"),
    });
  }

  /** A key that something else has handled is left alone. @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    if (event.defaultPrevented || event.target === part("filter")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.choose({ slot: null });
    else if (event.key === "/") part("filter").focus();
    else if (event.key === "f") {
      this.#map.zoomToAtLeast(FOLLOWING_ZOOM);
      this.choose({ follows: !this.view.follows });
    } else if (event.key === "0") {
      this.#map.reset();
      this.choose({ follows: false });
    } else if (!this.#timeline.press(event)) return;
    event.preventDefault();
  }
}
