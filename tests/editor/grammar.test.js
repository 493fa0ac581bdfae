import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm").buffer);
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("../../tools/editor/vscode/camwheel.tmLanguage.json", "utf8")),
}).loadGrammar("source.camwheel");

test("the grammar knows a word by its place", () => {
  for (const [line, word, scope] of [
    ["controller Spark = 0x02 {", "Spark", "entity.name.type"],
    ["controller Spark = 0x02 {", "0x02", "constant.numeric"],
    ["state Fly {", "state", "storage.type"],
    ["self.state = 1;", "state", "variable.other.property"],
    ["wait until ready;", "until", "keyword.control"],
    ["for i in 0..n max 8 {", "max", "keyword.control"],
    ['goal "a" when ready within 9 {', "goal", "storage.type"],
    ['goal "a" when ready within 9 {', "when", "keyword.control"],
    ['goal "a" when ready within 9 {', "within", "keyword.control"],
    ["behaviour Mortal {", "Mortal", "entity.name.type"],
    ["packed fields {", "fields", "storage.type"],
    ["on self.health <= 0 => Dying;", "on", "keyword.control"],
    ['test "a" {', "test", "storage.type"],
    ["script Walk in Rom max 9 {", "Walk", "entity.name.type"],
    ["op 1 rest { yield; }", "yield", "keyword.control"],
    ["  thread self.walk;", "thread", "storage.type"],
    ["loop {", "loop", "keyword.control"],
    ["x = max(a, 0.25);", "max", "support.function"],
    ['stop "a // b";', "//", "string.quoted.double"],
    ["/* a /* b */ let */ x", "let", "comment.block"],
  ]) {
    const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
    const token = tokens.find(({ endIndex }) => endIndex > line.indexOf(word));
    assert.equal(token.scopes.at(-1), `${scope}.camwheel`, line);
  }
});
