// The page of `camwheel play`.

import { Controls } from "controls";
import { Gamepads, listenToKeyboard } from "controls-devices";
import { ControlsPanel } from "controls-panel";
import { PlayerFollower } from "live-follow";
import { StatusView } from "live-status";
import { LiveTransport } from "live-transport";

/** An input's word in the frame on show. @param {string} name Such as `fire`, or `keys[2]`. @returns {number} */
function wordOf(name) {
  const [whole, index] = name.split(/[[\]]/);
  const playback = transport.viewer?.playback;
  const input = playback?.recording.globals.find((global) => global.name === whole);
  return playback && input ? playback.state[input.word + Number(index ?? 0)] : 0;
}

const controls = new Controls(wordOf, () => transport.isStalled && transport.play());
const transport = new LiveTransport(controls, () => {
  status.draw();
  if (transport.viewer && transport.isPlaying) follower.look(transport.viewer);
});
const status = new StatusView(transport);
const follower = new PlayerFollower();
const panel = new ControlsPanel(controls, wordOf);
const gamepads = new Gamepads(controls, transport);
listenToKeyboard(controls, transport);
document.body.append(panel.element);
status.draw();

let then = performance.now();
requestAnimationFrame(function tick(now) {
  requestAnimationFrame(tick);
  gamepads.poll();
  transport.tick(Math.max(now - then, 0));
  then = now;
  panel.draw(gamepads.isAnyConnected);
});
