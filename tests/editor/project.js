// A user's folder, which lasts as long as the tests of one file.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const CAMWHEEL = process.env.CAMWHEEL;
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const home = realpathSync(mkdtempSync(join(tmpdir(), "camwheel-editor-")));
process.on("exit", () => rmSync(home, { recursive: true }));
// Copies of bundled modules go here too, and not among the user's caches.
process.env.XDG_CACHE_HOME = join(home, "cache");

/** Makes a folder with these files, and gives its path. */
export function project(files = {}) {
  const folder = mkdtempSync(join(home, "my gäme "));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}
