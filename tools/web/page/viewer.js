// Joins the parts of the page.

/** @import {Life} from "lives" */
/** @import {Transport} from "transport" */
/** @import {Choose, Frame, Part, Recording, View} from "types" */
import { addressOf, readAddress } from "address";
import { Details } from "details";
import { find, part, write } from "dom";
import { Findings } from "findings";
import { isForTarget } from "focus";
import { learnAxes } from "games";
import { Lives } from "lives";
import { Log } from "log";
import { MapView } from "map";
import { GAME as game } from "panel";
import { drawGauges } from "panels";
import { Playback } from "playback";
import { Pool } from "pool";
import { Results } from "results";
import { Threads } from "threads";
import { Timeline } from "timeline";
import { learnTexts } from "traced";
import { RecordedTransport } from "transport";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 200;

/** Whether the element that has the focus has a use of its own for a key. @param {KeyboardEvent} event @returns {boolean} */
function isTaken(event) {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("textarea, input:not([type=range])")) return true;
  if (!isForTarget(event)) return false;
  if (key === " ") return target.matches("button, select, summary");
  return /^(Arrow|Home|End)/.test(key) && target.matches("select, #source");
}

export class Viewer {
  /** @type {View} */
  view = { entity: null, slot: null, finding: null, plotted: null, follows: false, filter: "" };
  /** It stays the same object, whichever recording is shown. */
  playback;
  lives;
  #map;
  #findings;
  #timeline;
  /** @type {Part[]} */
  #parts;
  #drawing = 0;
  #addressing = 0;

  /** @param {Recording} recording @param {Transport} [transport] */
  constructor(recording, transport) {
    const [playback, visit] = [new Playback(recording), this.#visit];
    const lives = new Lives(playback);
    const log = new Log(playback, visit, lives);
    this.playback = playback;
    this.lives = lives;
    this.#map = new MapView(playback, visit, lives, game);
    this.#findings = new Findings(playback, visit, lives);
    this.#timeline = new Timeline(playback, transport ?? new RecordedTransport(this), log);
    const others = [Pool, Threads, Details].map((Other) => new Other(playback, visit, lives));
    // The lives are learnt first, and the findings drawn before the parts that take what room they leave.
    this.#parts = [lives, this.#findings, new Results(playback, visit), this.#map, ...others, log, this.#timeline];
    this.show(recording);
    this.#map.measure();
    part("follow").onclick = () => this.#toggleFollowing();
    new ResizeObserver(() => this.choose({})).observe(part("map"));
    addEventListener("resize", () => this.choose({}));
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("hashchange", () => visit(this.#readAddress()));
    this.choose(this.#readAddress());
  }

  /** Changes the view, and has the page drawn. @type {Choose} */
  choose = ({ frame, slot, ...change }) => {
    const { playback, view, lives } = this;
    playback.seek(frame ?? playback.frame);
    const selected = view.entity;
    Object.assign(view, change);
    if (slot !== undefined) view.entity = slot === null ? null : lives.at(slot, playback.frame);
    if (view.entity !== selected) view.finding = change.finding ?? null;
    view.slot = view.entity && lives.isPresent(view.entity) ? view.entity.slot : null;
    if (this.#drawing === 0) this.#drawing = requestAnimationFrame(() => this.#draw());
  };

  /** As `choose`, but it pauses to go to a frame, and goes there by the transport. @type {Choose} */
  #visit = ({ frame, ...change }) => {
    if (frame !== undefined) this.#timeline.pauseAt(this.playback.numberOf(frame));
    this.choose(change);
  };

  /** Goes to the frame, the entity and the line of one of the recording's findings. @param {number} index @returns {void} */
  openFinding(index) {
    this.choose(this.#findings.viewOf(index));
  }

  /** Zooms the map so that its shorter side spans some of the world's units. @param {number} reach @returns {void} */
  zoomTo(reach) {
    const { camera } = this.#map;
    camera.size = [part("map").clientWidth, part("map").clientHeight];
    camera.zoomTo((camera.zoom * Math.min(...camera.size)) / reach / camera.scale);
    this.choose({});
  }

  /** The game's rate, times the chosen speed. @returns {number} */
  framesASecond() {
    return game.framesASecond(this.playback) * this.#timeline.speed;
  }

  /** Shows another recording, as near as it can to the same frame's number. @param {Recording} recording @returns {void} */
  show(recording) {
    const { playback, view, lives } = this;
    const [number, first] = [playback.numberOf(playback.frame), playback.numberOf(0)];
    const old = view.entity && { ...view.entity };
    playback.load(recording);
    learnTexts(recording);
    learnAxes(recording);
    document.title = `${recording.title} · Camwheel`;
    write(part("title"), recording.title);
    part("trace-note").hidden = !recording.trace;
    this.#learnFrom(0);
    // The selection is whichever entity has its slot and name where the two recordings meet.
    const meeting = Math.max(first, playback.numberOf(0));
    const lasted = old && first + old.frame <= meeting && meeting < first + old.end;
    const met = lasted ? lives.at(old.slot, playback.frameAt(meeting)) : null;
    const entity = met?.name === old?.name ? met : null;
    this.choose({ frame: playback.frameAt(number), entity: entity ?? this.#sameAs(old), finding: null });
  }

  /** An entity, once its frames have been replaced. @param {Life | null} old @returns {Life | null} */
  #sameAs(old) {
    if (!old || this.lives.of(old.slot)[old.occupant] === old) return old;
    return this.lives.of(old.slot).findLast(({ serial, kind }) => serial === old.serial && kind === old.kind) ?? null;
  }

  /**
   * Replaces the recording's frames from an index on, and takes up its other changes. The frame on show stays, if it can.
   * @param {number} index @param {Frame[]} frames @returns {void}
   */
  splice(index, frames) {
    const { frame } = this.playback;
    this.playback.splice(index, frames);
    this.#learnFrom(index);
    const { entity, finding } = this.view;
    const hasFinding = finding !== null && finding in this.playback.recording.findings;
    this.choose({ frame, entity: this.#sameAs(entity), finding: hasFinding ? finding : null });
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
    const [{ playback, view }, choose] = [this, this.#visit];
    this.#drawing = 0;
    drawGauges(playback, game, choose);
    for (const one of this.#parts) one.draw?.(view);
    const [link, address] = [find("link", HTMLAnchorElement), addressOf(playback, this.lives, view, this.#map.camera)];
    // A live game that is paused is drawn again and again.
    if (link.hash === address && this.#addressing !== 0) return;
    link.hash = address;
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
  }

  /** What the address says to show, or else the first finding. @returns {Parameters<Choose>[0]} */
  #readAddress() {
    clearTimeout(this.#addressing);
    this.#addressing = 0;
    const asked = readAddress(location.hash, this.playback, this.lives, this.#map.camera);
    const opensFinding = !/[#&]frame=/.test(location.hash) && this.playback.recording.findings.length > 0;
    return opensFinding ? { ...asked, ...this.#findings.viewOf(asked.finding ?? 0) } : asked;
  }

  /** @returns {void} */
  #toggleFollowing() {
    if (!this.view.follows && this.view.entity) this.#map.camera.closeIn();
    this.choose({ follows: !this.view.follows });
  }

  /** A key that something else has handled is left alone. @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    if (event.key === "Escape") this.choose({ entity: null });
    else if (event.key === "/") part("filter").focus();
    else if (event.key.toLowerCase() === "f") this.#toggleFollowing();
    else if (event.key === "0") this.#map.fit();
    else if (!this.#timeline.press(event)) return;
    event.preventDefault();
  }
}
