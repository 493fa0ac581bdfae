// Steering the map by mouse, fingers and keys.

/** @import {Camera} from "camera" */
/** @import {Point} from "extent" */
/** @import {Choose} from "types" */
import { isForTarget } from "focus";

/** In pixels. */
const [CLICK_SLACK, KEY_STRIDE] = [6, 48];
const ZOOM_PER_PIXEL = 0.0015;
export const ZOOM_STEP = 1.5;
/** Which way each key moves the picture. */
const PANS = new Map([
  ["ArrowLeft", [1, 0]],
  ["ArrowRight", [-1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/** @param {Point[]} points @returns {{middle: Point, spread: number}} */
function grip([one, other = one]) {
  const spread = Math.hypot(one[0] - other[0], one[1] - other[1]);
  return { middle: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], spread };
}

/**
 * @param {HTMLElement} canvas @param {Camera} camera @param {Choose} choose
 * @param {(pixel: Point, reach?: number) => void} pick Selects what is nearest.
 * @returns {void}
 */
export function watchGestures(canvas, camera, choose, pick) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travel = 0;
  canvas.onpointerdown = ({ pointerId, offsetX, offsetY, button }) => {
    if (button !== 0) return;
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(pointerId, [offsetX, offsetY]);
    canvas.setPointerCapture(pointerId);
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onpointermove = ({ pointerId, pointerType, offsetX, offsetY }) => {
    if (!pointers.has(pointerId)) return;
    const before = grip([...pointers.values()]);
    const { middle, spread } = grip([...pointers.set(pointerId, [offsetX, offsetY]).values()]);
    const [right, down] = middle.map((along, axis) => along - before.middle[axis]);
    travel += Math.hypot(right, down);
    // One finger scrolls the page past a map that is whole.
    const isScroll = pointerType === "touch" && pointers.size === 1 && canvas.classList.contains("whole");
    if (travel < CLICK_SLACK || isScroll) return;
    camera.pan(right, down);
    const isPinch = spread > 0 && before.spread > 0;
    if (isPinch) camera.zoomTo((camera.zoom * spread) / before.spread, middle);
    choose(isPinch ? {} : { follows: false });
  };
  canvas.addEventListener(
    "touchmove",
    (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
  canvas.onclick = ({ offsetX, offsetY }) => travel < CLICK_SLACK && pick([offsetX, offsetY]);
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoomTo(camera.zoom * Math.exp(-event.deltaY * ZOOM_PER_PIXEL), [event.offsetX, event.offsetY]);
    choose({});
  };
  canvas.onkeydown = (event) => {
    if (!isForTarget(event)) return;
    const [{ key }, way] = [event, PANS.get(event.key)];
    if (way) camera.pan(way[0] * KEY_STRIDE, way[1] * KEY_STRIDE);
    else if (key === "+" || key === "=") camera.zoomTo(camera.zoom * ZOOM_STEP);
    else if (key === "-") camera.zoomTo(camera.zoom / ZOOM_STEP);
    else if (key === "Enter") pick([camera.size[0] / 2, camera.size[1] / 2], Infinity);
    else return;
    event.preventDefault();
    choose(way ? { follows: false } : {});
  };
}
