// Starts `camwheel play`, for the tests and for the animation.

import { spawn } from "node:child_process";
import { once } from "node:events";

/** Runs `act` with the address of a server that plays a target, and a way to stop it early. */
export async function serving(camwheel, folder, target, act) {
  const server = spawn(camwheel, ["play", ...target.split(" "), "--no-open", "--port", "0"], { cwd: folder });
  const ended = once(server, "close");
  const stop = () => {
    server.kill();
    return ended;
  };
  let said = "";
  try {
    const address = await new Promise((found, fail) => {
      const hear = (text) => {
        said += text;
        const [, whole] = said.match(/(http:\/\/\S+)\s/) ?? [];
        if (whole) found(whole);
      };
      server.stdout.on("data", hear);
      server.stderr.on("data", hear);
      ended.then(() => fail(new Error(`the server ended: ${said}`)), fail);
    });
    await act(address, stop);
  } finally {
    await stop();
  }
}
