// Who gets a key: the element that has the focus, or the page.

/** @import {Lazy} from "dom" */
import { redraw } from "dom";

/** @type {Node | null} */
let pressed = null;
addEventListener("pointerdown", ({ target }) => (pressed = target instanceof Node ? target : null), true);
addEventListener("keydown", ({ key }) => (pressed = key === "Tab" ? null : pressed), true);

/**
 * Whether a key is for the element that has the focus. It is not if a click put the focus there, so that the arrows still
 * step and Space still plays after an entity has been clicked.
 * @param {KeyboardEvent} event @returns {boolean}
 */
export function isForTarget({ target, defaultPrevented, ctrlKey, metaKey, altKey }) {
  return target instanceof Node && !target.contains(pressed) && !(defaultPrevented || ctrlKey || metaKey || altKey);
}

/** The button that is nearest in the next row down, or with -1, up. @param {HTMLElement[]} buttons @param {HTMLElement} from @param {number} sign @returns {HTMLElement | undefined} */
function inNextRow(buttons, from, sign) {
  const { top, bottom, left } = from.getBoundingClientRect();
  const beyond = buttons
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => (sign > 0 ? box.top >= bottom - 1 : box.bottom <= top + 1));
  /** @param {{box: DOMRect}} one @returns {number} */
  const distance = ({ box }) => innerWidth * Math.round(sign > 0 ? box.top : -box.bottom) + Math.abs(box.left - left);
  return beyond.sort((one, other) => distance(one) - distance(other))[0]?.button;
}

/** An element whose many buttons are one stop for Tab. The arrows, Home and End move among them. */
export class Grid {
  #element;
  /** @type {HTMLElement | undefined} */
  #stop;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement && this.#stopAt(target));
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @returns {HTMLElement[]} */
  #buttons() {
    return [...this.#element.querySelectorAll("button")];
  }

  /** @param {HTMLElement | undefined} button @returns {void} */
  #stopAt(button) {
    if (this.#stop) this.#stop.tabIndex = -1;
    this.#stop = button;
    if (button) button.tabIndex = 0;
  }

  /** If the button that has the focus goes, the focus stays in the grid. @param {(HTMLElement | Lazy)[]} children @returns {void} */
  draw(children) {
    const element = this.#element;
    const hadFocus = element.contains(document.activeElement);
    redraw(element, children);
    for (const button of element.querySelectorAll("button:not([tabindex])")) button.setAttribute("tabindex", "-1");
    const chosen = element.querySelector("button.selected, button.current, .current > button");
    const keepsStop = this.#stop?.isConnected && (hadFocus || !chosen);
    const first = chosen ?? element.querySelector("button");
    this.#stopAt(keepsStop ? this.#stop : first instanceof HTMLElement ? first : undefined);
    if (!hadFocus || element.contains(document.activeElement)) return;
    if (pressed?.isConnected === false) pressed = this.#stop ?? null;
    this.#stop?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    const [buttons, from] = [this.#buttons(), this.#stop];
    if (!from || !isForTarget(event)) return;
    const moves = new Map([
      ["ArrowLeft", () => buttons[buttons.indexOf(from) - 1]],
      ["ArrowRight", () => buttons[buttons.indexOf(from) + 1]],
      ["ArrowUp", () => inNextRow(buttons, from, -1)],
      ["ArrowDown", () => inNextRow(buttons, from, 1)],
      ["Home", () => buttons[0]],
      ["End", () => buttons.at(-1)],
    ]);
    if (!moves.has(event.key)) return;
    event.preventDefault();
    moves.get(event.key)?.()?.focus();
  }
}
