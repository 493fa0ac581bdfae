// `camwheel lsp` in a real editor, set up by the manual's own lines.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { CAMWHEEL, project, ROOT } from "./project.js";

const GAME = `use ssa_inventory;
use "sums.ctl";
global total: i32;
fn count_up() {
    /* Größe 🚀 */ totl = /* 得点 🚀 */ twice(WEAPON_COUNT as i32);
}
`.replaceAll("\n", "\r\n");
const SUMS = "/* 🚀 ü */ fn twice(x: i32) -> i32 {\r\n    x * 2\r\n}\r\n";

test("Neovim shows a diagnostic, jumps to definitions and renames across files", () => {
  const [, lines] = readFileSync(join(ROOT, "docs/editors.md"), "utf8").match(/```lua\n(vim\.filetype[^`]*)```/);
  const cwd = project({ "init.lua": lines, "game.ctl": GAME, "sums.ctl": SUMS });
  const env = { ...process.env, PATH: dirname(CAMWHEEL) + delimiter + process.env.PATH };
  for (const kind of ["CONFIG", "DATA", "STATE"]) env[`XDG_${kind}_HOME`] = project();
  const script = join(ROOT, "tests/editor/neovim.lua");
  execFileSync(process.env.NEOVIM, ["--headless", "-n", "-u", script], { cwd, env, stdio: "pipe", timeout: 120_000 });

  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const { message, marked, own, bundled } = JSON.parse(read("seen.json"));
  assert.match(message, /`totl`/);
  assert.equal(marked, "totl");
  assert.deepEqual(own, { file: join(cwd, "sums.ctl"), text: "twice(x: i32) -> i32 {" });
  assert.ok(bundled.file.startsWith(process.env.XDG_CACHE_HOME), bundled.file);
  assert.match(bundled.text, /^WEAPON_COUNT\b/);
  assert.equal(read("game.ctl"), GAME.replace("totl", "total").replace("twice", "doubled"));
  assert.equal(read("sums.ctl"), SUMS.replace("twice", "doubled"));
});
