// Keeps the game's clock: it asks the server for frames as they fall due, and shows whichever frame is chosen.

/** @import {Controls} from "controls" */
/** @import {Request, Status, Update} from "live-types" */
/** @import {Transport} from "transport" */
import { Link } from "live-link";
import { Reels } from "live-reels";
import { Viewer } from "viewer";

/** After a longer hitch the game goes on from where it was, and does not rush to catch up. */
const LONGEST_DEBT_MS = 250;
/** The page hears of an edit only when it asks something. */
const LOOK_MS = 50;
const MOST_FRAMES_A_REQUEST = 64;

/** @implements {Transport} */
export class LiveTransport {
  isPlaying = false;
  /** The number of the frame on show. */
  now = 0;
  /** Both are there from the first update on. @type {Viewer | undefined} */
  viewer;
  /** @type {Status | undefined} */
  status;
  #reels = new Reels();
  #link;
  #controls;
  #changed;
  /** @type {("restart" | "autopilot" | "save")[]} */
  #orders = [];
  /** Frames that are due, with the fraction of the next. */
  #owed = 0;
  #claims = false;
  /** Whether the frame on show moves on with the last one. */
  #keepsUp = true;
  #askedAt = 0;

  /** @param {Controls} controls @param {() => void} changed */
  constructor(controls, changed) {
    this.#controls = controls;
    this.#changed = changed;
    this.#link = new Link(
      (update, asked) => this.#hear(update, asked),
      () => this.pause(),
    );
    // A hidden tab has no animation frames, so its game waits, but it still hears of edits.
    setInterval(() => performance.now() - this.#askedAt >= LOOK_MS && this.#ask({ do: "look" }), LOOK_MS);
  }

  get first() {
    return this.#reels.first;
  }

  get last() {
    return this.#reels.last;
  }

  get isLost() {
    return this.#link.isLost;
  }

  /** The outcome, if the frame on show is the one that has it. */
  get ending() {
    return this.now === this.last ? (this.status?.ending ?? null) : null;
  }

  /** Whether the autopilot has given up here, and an input would take over. */
  get isStalled() {
    return this.ending === "stalled" && this.status?.autopilot === "on";
  }

  /** @param {number} number @returns {void} */
  seek(number) {
    this.#show(number);
    this.#keepsUp = this.now === this.last;
    this.pause();
  }

  /** The past is only looked at. Past the last frame, new ones are played. @param {number} by @returns {void} */
  step(by) {
    const beyond = this.now === this.last ? by : 0;
    this.seek(this.now + by);
    if (beyond > 0) this.#owe(beyond);
  }

  /** @returns {void} */
  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** Plays on from the frame on show, in place of any later ones. @returns {void} */
  play() {
    // Half a frame in hand keeps a game that runs at the screen's own rate from stuttering.
    this.isPlaying = this.#owe(1.5);
    this.#redraw();
  }

  /** @returns {void} */
  pause() {
    [this.isPlaying, this.#owed] = [false, 0];
    this.#redraw();
  }

  /** @param {"restart" | "autopilot" | "save"} order @returns {void} */
  order(order) {
    if (order !== "save") this.#controls.giveBack();
    if (!this.#orders.includes(order)) this.#orders.push(order);
    this.#askWhatIsDue();
  }

  /** Lets some time pass. @param {number} milliseconds @returns {void} */
  tick(milliseconds) {
    if (this.isPlaying && this.viewer) {
      const perMillisecond = this.viewer.framesASecond() / 1000;
      this.#owed = Math.min(this.#owed + milliseconds * perMillisecond, 2 + LONGEST_DEBT_MS * perMillisecond);
    }
    this.#askWhatIsDue();
  }

  /** Whether frames can be played from here. @param {number} frames @returns {boolean} */
  #owe(frames) {
    if (this.isLost || (this.ending !== null && !this.isStalled)) return false;
    if (this.status && !this.status.isDriver) this.#controls.inherit(this.status.taken);
    [this.#owed, this.#claims, this.#keepsUp] = [frames, true, true];
    return true;
  }

  /** @returns {void} */
  #askWhatIsDue() {
    if (!this.#link.isFree) return;
    const [order, frames] = [this.#orders.shift(), Math.min(Math.floor(this.#owed), MOST_FRAMES_A_REQUEST)];
    if (order) this.#ask({ do: order });
    else if (frames > 0) {
      this.#owed -= frames;
      this.#ask({ do: "advance", from: this.now, frames, inputs: this.#controls.sample(), claims: this.#claims });
      this.#claims = false;
    }
  }

  /** @param {Request} request @returns {void} */
  #ask(request) {
    if (!this.#link.isFree) return;
    this.#askedAt = performance.now();
    this.#link.send(request);
  }

  /** @param {Update} update @param {Request} asked @returns {void} */
  #hear(update, asked) {
    const { status } = update;
    const starts = asked.do === "restart" || (!this.viewer && status.isFresh);
    // A look's answer must not undo a rewind that is about to be played from.
    const goesToLast = starts || (this.#keepsUp && (asked.do === "advance" || this.now === this.last));
    const hasNews = update.reels.length > 0 || JSON.stringify(status) !== JSON.stringify(this.status);
    if (this.status?.isDriver && !status.isDriver) this.#controls.giveBack();
    this.status = status;
    this.#reels.take(update, this.viewer);
    this.#controls.learn(status.controls);
    this.viewer ??= new Viewer(this.#reels.at(this.last), this);
    if (hasNews || starts) this.#show(goesToLast ? this.last : this.now);
    if (update.reels.length > 0 && this.ending !== null) this.#openLastFinding(this.viewer);
    if (starts) this.play();
    else if (asked.do === "advance" && !this.#claims && (this.ending !== null || !status.isDriver)) this.pause();
    else if (hasNews) this.#changed();
    this.#askWhatIsDue();
  }

  /** @param {number} number @returns {void} */
  #show(number) {
    this.now = Math.max(this.first, Math.min(number, this.last));
    const reel = this.#reels.at(this.now);
    if (reel !== this.viewer?.playback.recording) this.viewer?.show(reel);
    this.viewer?.choose({ frame: this.viewer.playback.frameAt(this.now) });
  }

  /** Goes to the line of whatever has ended the game. @param {Viewer} viewer @returns {void} */
  #openLastFinding(viewer) {
    const index = viewer.playback.recording.findings.findLastIndex(({ incident }) => incident.frame === this.now);
    if (index >= 0) viewer.openFinding(index);
  }

  /** @returns {void} */
  #redraw() {
    this.viewer?.choose({});
    this.#changed();
  }
}
