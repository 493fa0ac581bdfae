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

/** Draw it with `redraw`, or playing may replace it between the press and the release. @param {string} className @param {() => void} action @param {(Node | string)[]} children @returns {HTMLElement} */
export function button(className, action, ...children) {
  const element = make("button", className, ...children);
  element.onclick = action;
  return element;
}

/** Leaves a text that is already so, and with it what the person has selected. @param {Node} node @param {string} text @returns {void} */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @typedef {{key: string, from: unknown[], make: () => HTMLElement}} Lazy An element that is made again only when what it is made from changes. */

/** @type {WeakMap<Node, unknown[]>} */
const madeFrom = new WeakMap();

/** @param {Node | Lazy} child @returns {string | undefined} */
const keyOf = (child) => ("key" in child ? child.key : child instanceof HTMLElement ? child.dataset.key : undefined);

/** @param {Node | undefined} known @param {Node | Lazy} child @returns {Node} */
function renew(known, child) {
  if (child instanceof Node) return known?.nodeName === child.nodeName ? makeLike(known, child) : child;
  if (known && madeFrom.get(known)?.every((one, at) => one === child.from[at])) return known;
  const fresh = child.make();
  fresh.dataset.key = child.key;
  const node = renew(known, fresh);
  madeFrom.set(node, child.from);
  return node;
}

/**
 * As `replaceChildren`, but it changes the elements that are there, so that focus, scrolling and a press all last.
 * A child stands for the one that had its `data-key`, or else its place. Of its handlers, only `onclick` is carried over.
 * @param {Element} parent @param {(Node | Lazy | string)[]} children @returns {void}
 */
export function redraw(parent, children) {
  const wanted = children.map((child) => (typeof child === "string" ? new Text(child) : child));
  const old = [...parent.childNodes];
  const keyed = new Map(old.map((node) => [keyOf(node), node]));
  const plain = old.filter((node) => !keyOf(node)).values();
  const nodes = wanted.map((child) => {
    const key = keyOf(child);
    const known = key ? keyed.get(key) : plain.next().value;
    keyed.delete(key);
    return renew(known, child);
  });
  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node)) node.remove();
  const focused = document.activeElement;
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  // An element that is moved loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** @param {Node} node @param {Node} model @returns {Node} */
function makeLike(node, model) {
  if (!(node instanceof HTMLElement && model instanceof HTMLElement)) {
    write(node, model.textContent ?? "");
    return node;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  node.onclick = model.onclick;
  redraw(node, [...model.childNodes]);
  return node;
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
