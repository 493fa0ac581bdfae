// The keys on screen, which a finger or a mouse can press, and a field for any value.

/** @import {Controls, Trigger} from "controls" */
/** @import {Control} from "live-types" */
import { make } from "dom";
import { quantity, rounded } from "recording";

/** @type {Record<string, string>} */
const KEY_FACES = {
  ...{ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", ShiftLeft: "Shift", ShiftRight: "Right Shift" },
  ...{ Comma: ",", Period: ".", Slash: "/", Semicolon: ";", Quote: "'", Minus: "-", Equal: "=", Backquote: "`" },
  ...{ BracketLeft: "[", BracketRight: "]", Backslash: "\\" },
};
/** Each arrow, and the way that it points on screen. @type {[string, number, number][]} */
const ARROWS = [
  ["ArrowUp", 0, -1],
  ["ArrowLeft", -1, 0],
  ["ArrowRight", 1, 0],
  ["ArrowDown", 0, 1],
];
/** How far from the middle of the pad a thumb must be, as a share of its width. */
const PAD_SLACK = 0.15;

/** @param {string} key @returns {boolean} */
const isOfGamepad = (key) => /^Pad|Stick/.test(key);
/** @param {string} key @returns {string} */
const faceOf = (key) => KEY_FACES[key] ?? key.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");

/** The least and the most that a type holds, and what one unit is as a word. @param {string} type @returns {number[]} */
function rangeOf(type) {
  if (type === "fixed") return [-(2 ** 15), 2 ** 15 - 2 ** -16, 2 ** 16];
  const size = 2 ** Number(type.slice(1));
  return type.startsWith("i") ? [-size / 2, size / 2 - 1, 1] : [0, size - 1, 1];
}

export class ControlsPanel {
  element = make("footer", "");
  /** @type {Control[]} */
  #drawn = [];
  /** What brings each part up to date. @type {(() => void)[]} */
  #refreshers = [];
  #more = document.createElement("details");
  #controls;
  #wordOf;

  /** @param {Controls} controls @param {(name: string) => number} wordOf An input's word in the frame on show. */
  constructor(controls, wordOf) {
    this.#controls = controls;
    this.#wordOf = wordOf;
    this.element.id = "controls";
    this.element.hidden = true;
    this.element.ariaLabel = "The game's controls";
  }

  /** @param {boolean} hasGamepad @returns {void} */
  draw(hasGamepad) {
    if (this.#drawn !== this.#controls.all) this.#build();
    this.element.classList.toggle("with-gamepad", hasGamepad);
    for (const refresh of this.#refreshers) refresh();
  }

  /** @returns {void} */
  #build() {
    const { all } = this.#controls;
    [this.#drawn, this.#refreshers] = [all, []];
    const isMain = (/** @type {Control} */ one) => one.player === 1 && one.actions.some(({ keys }) => keys.length > 0);
    const hasField = (/** @type {Control} */ one) => one.shape === "axis" || one.shape === "number";
    const rest = all.filter((control) => !isMain(control) || hasField(control));
    const others = rest.map((one) =>
      this.#group(one, ...(isMain(one) ? [] : this.#caps(one)), ...(hasField(one) ? [this.#field(one)] : [])),
    );
    this.#more.replaceChildren(make("summary", "", "More inputs"), make("div", "groups", ...others));
    this.#more.hidden = rest.length === 0;
    this.#more.open ||= all.length > 0 && !all.some(isMain);
    const main = all.filter(isMain).map((control) => {
      const group = this.#group(control, ...this.#caps(control));
      const isOnPad = control.actions.every(({ keys }) => keys.some((key) => key.startsWith("Arrow")));
      group.classList.toggle("on-pad", isOnPad);
      return group;
    });
    this.element.replaceChildren(this.#pad(), make("div", "groups", ...main), this.#more);
    this.element.hidden = all.length === 0;
  }

  /** @param {Control} control @param {HTMLElement[]} parts @returns {HTMLElement} */
  #group({ name, shape }, ...parts) {
    const group = make("div", `group ${shape}-input`, make("span", "input-name", name), ...parts);
    return Object.assign(group, { role: "group", ariaLabel: name });
  }

  /** @param {Control} control @returns {HTMLElement[]} */
  #caps(control) {
    return this.#controls.triggers.filter((one) => one.control === control).map((one) => this.#cap(one));
  }

  /** @param {Trigger} trigger @returns {HTMLElement} */
  #cap(trigger) {
    const [{ control, action }, controls] = [trigger, this.#controls];
    const keys = action.keys.filter((key) => !isOfGamepad(key)).map(faceOf);
    const padKeys = action.keys.filter(isOfGamepad).slice(0, 1).map(faceOf);
    const label = control.shape === "axis" && action.word > 0 ? `+${action.label}` : action.label || control.name;
    // Keys say enough where they stand for a button, a direction, or their own digit.
    const isPlain = keys.length > 0 && (["button", "axis"].includes(control.shape) || keys.includes(label));
    const cap = make(
      "button",
      "cap",
      make("span", isPlain ? "for-touch" : "", label),
      ...keys.map((key) => make("kbd", "", key)),
      ...padKeys.map((key) => make("kbd", "for-gamepad", key)),
    );
    cap.title = `${control.name} ${action.label}`.trim();
    this.#followFingers(cap, ({ pointerId }, isDown) => controls.hold(trigger, `finger ${pointerId}`, Number(isDown)));
    // A click that no pointer made is a tap.
    cap.onclick = ({ detail, pointerType }) => {
      if (detail === 0 && !pointerType) for (const strength of [1, 0]) controls.hold(trigger, "click", strength);
    };
    this.#lightUp(cap, trigger);
    return cap;
  }

  /** The arrows as one surface, so that a thumb can slide between them and press two. @returns {HTMLElement} */
  #pad() {
    const controls = this.#controls;
    const arrows = ARROWS.flatMap(([key]) => {
      const [trigger, arrow] = [controls.triggerOf(key), make("span", `cap ${key}`, faceOf(key))];
      if (trigger) this.#lightUp(arrow, trigger);
      return trigger ? [arrow] : [];
    });
    const pad = Object.assign(make("div", "", ...arrows), {
      id: "pad",
      hidden: arrows.length === 0,
      ariaHidden: "true",
    });
    this.#followFingers(pad, ({ pointerId, clientX, clientY }, isDown) => {
      const { left, top, width, height } = pad.getBoundingClientRect();
      const [x, y] = [(clientX - left) / width - 0.5, (clientY - top) / height - 0.5];
      for (const [key, right, down] of ARROWS) {
        const isPressed = isDown && x * right + y * down > PAD_SLACK;
        controls.hold(controls.triggerOf(key), `finger ${pointerId}`, Number(isPressed));
      }
    });
    return pad;
  }

  /** @param {HTMLElement} element @param {(event: PointerEvent, isDown: boolean) => void} tell @returns {void} */
  #followFingers(element, tell) {
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      tell(event, true);
    };
    element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && tell(event, true);
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      element.addEventListener(end, (event) => tell(event, false));
    }
    element.oncontextmenu = (event) => event.preventDefault();
  }

  /** It is lit while it is pressed, or the frame on show has its value. @param {HTMLElement} element @param {Trigger} trigger @returns {void} */
  #lightUp(element, trigger) {
    const { control, action, holders } = trigger;
    this.#refreshers.push(() => {
      const word =
        (control.latches ? this.#controls.resting.get(control.name) : undefined) ?? this.#wordOf(control.name);
      const isSet = control.shape === "flags" ? (word & action.word) === action.word : word === action.word;
      const isLit = holders.size > 0 || trigger.waitingChanges > 0 || (isSet && (word !== 0 || control.latches));
      element.classList.toggle("lit", isLit);
      if (control.latches && element.ariaPressed !== String(isSet)) element.ariaPressed = String(isSet);
    });
  }

  /** @param {Control} control @returns {HTMLElement} */
  #field(control) {
    const [min, max, unit] = rangeOf(control.type);
    const field = document.createElement("input");
    Object.assign(field, { type: "number", className: "control", min, max, step: unit === 1 ? 1 : "any" });
    Object.assign(field, { required: true, ariaLabel: `The value of ${control.name}` });
    field.onchange = () => {
      if (field.reportValidity()) this.#controls.set(control, Math.round(field.valueAsNumber * unit) | 0);
    };
    this.#refreshers.push(() => {
      const word = this.#controls.resting.get(control.name) ?? this.#wordOf(control.name);
      const text = rounded(quantity(word, control.type));
      if (document.activeElement !== field && field.value !== text) field.value = text;
    });
    return field;
  }
}
