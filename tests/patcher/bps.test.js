import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { apply, parse } from "bps";

const BASE = 0x08000000;
const GAME_CODE = 0xac;
const LEVEL_TABLE = 0x45280c;

const folder = mkdtempSync(join(tmpdir(), "camwheel-"));
after(() => rmSync(folder, { recursive: true }));

/** A cartridge whose sixteen levels have no scripts. */
function emptyCartridge() {
  const bytes = Buffer.alloc(8 << 20);
  bytes.write("AENP", GAME_CODE);
  for (let level = 0; level < 16; level++) bytes.writeUInt32LE(BASE + LEVEL_TABLE, LEVEL_TABLE + 4 * level);
  return bytes;
}

/** Has both a cartridge and a patch written, and requires that the patch makes that cartridge. */
function patched(cartridge, text) {
  writeFileSync(join(folder, "old.gba"), cartridge);
  writeFileSync(join(folder, "text"), text);
  const [expected, patch] = ["new.gba", "new.bps"].map((name) => {
    const command = ["script", "patch", "old.gba", "text", "-o", name];
    execFileSync(process.env.CAMWHEEL, command, { cwd: folder, stdio: "pipe" });
    return readFileSync(join(folder, name));
  });
  // The patcher reads from the start of an array's buffer, which Node shares among small files.
  assert.ok(expected.equals(apply(parse(new Uint8Array(patch)).instructions, cartridge)));
  assert.ok(patch.length < 300, `${patch.length} bytes`);
  return expected;
}

test("a patch appends, edits in place, or changes nothing", () => {
  const text = (seconds) => `level 3\nscript 1 {\ndelay ${seconds}\nend\n}\nlevel 9\nscript 1 {\nexit\n}\n`;
  const empty = emptyCartridge();
  const grown = patched(empty, text(1));
  assert.ok(grown.length > empty.length);
  const edited = patched(grown, text(2));
  assert.ok(edited.length === grown.length && !edited.equals(grown));
  assert.ok(patched(edited, text(2)).equals(edited));
});
