// Making and finding elements. Text only ever goes in as text.

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id @returns {HTMLElement} */
export function part(id) {
  return find(id, HTMLElement);
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children @returns {HTMLElement} */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * It acts on the press, since playing may replace it before the release.
 * @param {string} className @param {() => void} action @param {(Node | string)[]} children @returns {HTMLElement}
 */
export function button(className, action, ...children) {
  const element = make("button", className, ...children);
  element.onpointerdown = action;
  element.onclick = (event) => event.detail === 0 && action();
  return element;
}

/** Clears a canvas, and sizes it so that a unit is a CSS pixel. @param {string} id @returns {[CanvasRenderingContext2D, number, number]} */
export function freshCanvas(id) {
  const canvas = find(id, HTMLCanvasElement);
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  return [pen, width, height];
}

/** One of the style sheet's colours. @param {string} name @returns {string} */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}
