// Says how the session stands, and has the buttons that only a live game has.

/** @import {LiveTransport} from "live-transport" */
import { button, make, part, write } from "dom";

const HEADINGS = { reloaded: "The reload's report", saved: "About this replay", refused: "Why not" };

/** @param {HTMLElement} element @param {string} id @param {string} [role] @returns {HTMLElement} */
function named(element, id, role) {
  return Object.assign(element, { id }, role && { role });
}

/** A heading over some lines of the user's own text. It is in a live region that is always there. */
class Card {
  #region;
  #shown = "";

  /** @param {HTMLElement} region */
  constructor(region) {
    this.#region = region;
  }

  /** With no heading it is hidden. @param {string} heading @param {string} text @param {boolean} [mayClose] @returns {void} */
  show(heading, text, mayClose = false) {
    const shown = heading && `${heading}\n${text}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    const close = button("control", () => this.#region.replaceChildren(), "Close");
    const lines = Object.assign(make("pre", "", text.trimEnd()), { tabIndex: 0 });
    const head = make("div", "live-heading", make("strong", "", heading), ...(mayClose ? [close] : []));
    this.#region.replaceChildren(...(heading ? [make("div", "live-card", head, ...(text ? [lines] : []))] : []));
  }
}

export class StatusView {
  #bar;
  #state = named(make("span", ""), "live-state", "status");
  #notice = named(make("span", ""), "live-notice", "status");
  #autopilot;
  #buttons;
  #error;
  #report;
  #serial = -1;
  #transport;

  /** @param {LiveTransport} transport */
  constructor(transport) {
    this.#transport = transport;
    /** @param {"restart" | "autopilot" | "save"} order @param {string} label @returns {HTMLElement} */
    const ordering = (order, label) =>
      named(
        button("control", () => transport.order(order), label),
        `live-${order}`,
      );
    this.#autopilot = ordering("autopilot", "Hand back to the autopilot");
    this.#buttons = [this.#autopilot, ordering("restart", "Restart"), ordering("save", "Save a replay")];
    this.#bar = named(make("section", "", this.#state, this.#notice, make("div", "", ...this.#buttons)), "live-bar");
    this.#bar.ariaLabel = "The session";
    const regions = [named(make("div", ""), "live-error", "alert"), named(make("div", ""), "live-report", "status")];
    this.#error = new Card(regions[0]);
    this.#report = new Card(regions[1]);
    document.querySelector("header")?.after(this.#bar);
    part("stage").append(named(make("div", "", ...regions), "live-cards"));
  }

  /** @returns {void} */
  draw() {
    const { status, isLost } = this.#transport;
    const [tone, state] = this.#describe();
    this.#bar.dataset.tone = tone;
    write(this.#state, state);
    this.#autopilot.hidden = status?.autopilot !== "off";
    for (const one of this.#buttons) one.toggleAttribute("disabled", isLost || !status);
    const error = isLost ? "" : (status?.error ?? "");
    this.#error.show(error && "The edit was not loaded. The program from before it plays on.", error);
    // The last edit's report is not about this one.
    if (error) this.#report.show("", "");
    const notice = status?.notice;
    if (!notice || notice.serial === this.#serial) {
      if (this.#serial < 0 && status) write(this.#notice, this.#invitation(status.watched));
      return;
    }
    this.#serial = notice.serial;
    // A new element, so that the same words are said and flashed again.
    this.#notice.replaceChildren(make("span", `live-${notice.kind}`, notice.text));
    this.#report.show("", "");
    this.#report.show(notice.lines.length > 0 ? HEADINGS[notice.kind] : "", notice.lines.join("\n"), true);
  }

  /** @param {string[]} watched @returns {string} */
  #invitation([first, ...others]) {
    const name = first?.split(/[\\/]/).at(-1);
    const more = others.length > 0 ? ", or a file that it uses," : "";
    return name ? `Save ${name}${more} and it reloads.` : "";
  }

  /** A tone, and a sentence that changes seldom enough to be read aloud. @returns {[string, string]} */
  #describe() {
    const { status, isLost, isPlaying, isStalled, ending, now, last } = this.#transport;
    if (isLost) return ["bad", "The server is gone. You can still look through the frames. To play, start it again."];
    if (!status) return ["dim", "Connecting…"];
    if (isPlaying && status.autopilot === "on") return ["good", "The autopilot plays. Press a key to take over."];
    if (isPlaying) return ["good", "Playing. P pauses."];
    if (isStalled) return ["warn", "The autopilot has stalled. Press a key to take over."];
    if (ending === "fault") return ["bad", "Paused at a fault. Mend it and save, or go back and play on."];
    if (ending !== null) return ["warn", `The game has ended: ${ending}. Restart, or go back and play on.`];
    if (status.hasDriver && !status.isDriver) return ["warn", "Another tab is driving. Play takes over from it."];
    if (now < last) return ["dim", "Paused in the past. P plays on from here, in place of the later frames."];
    return ["dim", "Paused. P plays on."];
  }
}
