// The VS Code extension as it is packaged, with a mock in the place of VS Code.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { CAMWHEEL, project, ROOT } from "./project.js";

const unpacked = project();
const vsix = join(unpacked, "camwheel.vsix");
execFileSync("npm", ["run", "package", "--", "--out", vsix], { cwd: join(ROOT, "tools/editor/vscode"), stdio: "pipe" });
execFileSync("python3", ["-m", "zipfile", "--extract", vsix, unpacked]);
const packaged = (name) => join(unpacked, "extension", name);
const manifest = JSON.parse(readFileSync(packaged("package.json"), "utf8"));
const require = createRequire(packaged("package.json"));
const folder = { uri: { fsPath: project() } };

/** Activates the extension, and gives what it has done. The real language client is loaded, but not started. */
async function activate(command, isTrusted = true) {
  const seen = { command, servers: [], errors: [] };
  const keep = (name) => (first, second) => (seen[name] = second ?? first);
  const known = {
    workspace: {
      isTrusted,
      workspaceFolders: [folder],
      getConfiguration: () => ({ get: (name) => ({ "camwheel.command": seen.command })[name] }),
      onDidGrantWorkspaceTrust: keep("grantTrust"),
      onDidChangeConfiguration: keep("changeSettings"),
    },
    window: { showErrorMessage: (text) => seen.errors.push(text) },
    debug: {
      registerDebugConfigurationProvider: keep("launches"),
      registerDebugAdapterDescriptorFactory: keep("adapters"),
    },
    DebugAdapterExecutable: class {
      constructor(command, args, options) {
        Object.assign(this, { command, args, options });
      }
    },
  };
  class LanguageClient {
    constructor(_id, _name, server) {
      this.server = server;
    }
    start = async () => seen.servers.push(this.server);
    dispose = async () => seen.servers.splice(seen.servers.indexOf(this.server), 1);
  }
  const load = Module._load;
  Module._load = (name, ...rest) => {
    if (name === "vscode") return new Proxy(known, { get: (_, key) => known[key] ?? class {} });
    const real = load(name, ...rest);
    if (name !== "vscode-languageclient/node") return real;
    assert.equal(typeof real.LanguageClient, "function");
    return { LanguageClient };
  };
  delete require.cache[require.resolve(manifest.main)];
  require(manifest.main).activate({ subscriptions: [] });
  Module._load = load;
  await settled();
  return Object.assign(seen, known);
}

/** What a server says to one message. */
function answer({ command, args, options }, message) {
  const body = JSON.stringify(message);
  const input = `Content-Length: ${body.length}\r\n\r\n${body}`;
  return spawnSync(command, args, { ...options, input, encoding: "utf8" }).stdout;
}

test("the package holds what its manifest names, and no tool that built it", () => {
  const { languages, grammars } = manifest.contributes;
  const { comments } = JSON.parse(readFileSync(packaged(languages[0].configuration), "utf8"));
  assert.equal(comments.lineComment, "//");
  assert.ok(existsSync(packaged(grammars[0].path)));
  for (const tool of Object.keys(manifest.devDependencies))
    assert.ok(!existsSync(packaged(`node_modules/${tool}`)), tool);
});

test("both servers start by the setting's words, with no shell", async () => {
  const { servers, adapters } = await activate(["env", "UNUSED=a b; $(c)", CAMWHEEL]);
  const options = { cwd: folder.uri.fsPath };
  assert.deepEqual(servers, [{ command: "env", args: ["UNUSED=a b; $(c)", CAMWHEEL, "lsp"], options }]);
  const initialize = { jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } };
  assert.match(answer(servers[0], initialize), /"definitionProvider"/);
  const adapter = adapters.createDebugAdapterDescriptor({ workspaceFolder: folder });
  assert.match(answer(adapter, { type: "request", seq: 1, command: "initialize" }), /"supportsStepBack":true/);
});

test("nothing starts until the workspace is trusted", async () => {
  const seen = await activate(["cargo", "camwheel"], false);
  assert.deepEqual(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations, ["camwheel.command"]);
  assert.deepEqual([seen.servers, seen.errors], [[], []]);
  assert.throws(() => seen.adapters.createDebugAdapterDescriptor({}), /trusted/);
  seen.workspace.isTrusted = true;
  await seen.grantTrust();
  assert.deepEqual(seen.servers[0].args, ["camwheel", "lsp"]);
});

test("a changed setting replaces the server, and a bad one is explained", async () => {
  const seen = await activate(["camwheel"]);
  for (const [command, running] of [
    [["other"], ["other"]],
    ["cargo camwheel", []],
  ]) {
    seen.command = command;
    await seen.changeSettings({ affectsConfiguration: (name) => name === "camwheel.command" });
    assert.deepEqual(
      seen.servers.map((server) => server.command),
      running,
    );
  }
  assert.match(seen.errors.join(), /must be a list of words/);
});

test("with no launch.json, the open file is debugged", async () => {
  const { launches, window } = await activate(["camwheel"]);
  window.activeTextEditor = { document: { languageId: "camwheel", uri: { fsPath: "/game.ctl" } } };
  const { type, program, cwd } = launches.resolveDebugConfiguration(folder, {});
  assert.deepEqual([type, program, cwd], ["camwheel", "/game.ctl", folder.uri.fsPath]);
  assert.deepEqual(launches.resolveDebugConfiguration(folder, { type, cwd: "other" }), { type, cwd: "other" });
});
