// Starts `camwheel lsp` and `camwheel dap`. Both may run the workspace's code, as `cargo camwheel` does, so both wait for trust.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const NAME = "camwheel";
const SETTING = "camwheel.command";

/** @type {LanguageClient | undefined} */
let client;
/** Restarts take turns, so that no server is left behind. */
let restarting = Promise.resolve();

/**
 * How to start a server, with no shell.
 * @param {"lsp" | "dap"} server
 * @param {vscode.WorkspaceFolder | undefined} folder
 */
function commandFor(server, folder = vscode.workspace.workspaceFolders?.[0]) {
  if (!vscode.workspace.isTrusted) throw new Error("Camwheel runs only in a trusted workspace.");
  /** @type {unknown} */
  const words = vscode.workspace.getConfiguration(undefined, folder).get(SETTING);
  if (!Array.isArray(words) || !words[0] || words.some((word) => typeof word !== "string")) {
    throw new Error(`The setting ${SETTING} must be a list of words, such as ["cargo", "camwheel"].`);
  }
  /** @type {string[]} */
  const [command, ...args] = [...words, server];
  return { command, args, options: { cwd: folder?.uri.fsPath } };
}

async function stopServer() {
  const old = client;
  client = undefined;
  // One that never started cannot be stopped, and needs nothing.
  await old?.dispose().catch(() => {});
}

async function startServer() {
  if (!vscode.workspace.isTrusted) return;
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: NAME }));
  client = new LanguageClient(NAME, "Camwheel", commandFor("lsp", undefined), { documentSelector });
  await client.start();
}

function restartServer() {
  restarting = restarting
    .then(stopServer)
    .then(startServer)
    .catch((error) => {
      const cause = error instanceof Error ? error.message : error;
      vscode.window.showErrorMessage(`Camwheel's language server did not start; see the setting ${SETTING}. ${cause}`);
    });
  return restarting;
}

/** @type {vscode.DebugConfigurationProvider} */
const launches = {
  resolveDebugConfiguration(folder, configuration) {
    // With no launch.json, F5 debugs the open file.
    const document = vscode.window.activeTextEditor?.document;
    if (!configuration.type && document?.languageId !== NAME) return null;
    const launch = configuration.type
      ? configuration
      : { type: NAME, request: "launch", name: "Debug this file", program: document?.uri.fsPath };
    return { cwd: folder?.uri.fsPath, ...launch };
  },
};

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapters = {
  createDebugAdapterDescriptor(session) {
    const { command, args, options } = commandFor("dap", session.workspaceFolder);
    return new vscode.DebugAdapterExecutable(command, args, options);
  },
};

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider(NAME, launches),
    vscode.debug.registerDebugAdapterDescriptorFactory(NAME, adapters),
    vscode.workspace.onDidGrantWorkspaceTrust(restartServer),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restartServer()),
  );
  // Not awaited: cargo may build for minutes, and a debug session need not wait for that.
  restartServer();
}

module.exports = { activate, deactivate: stopServer };
