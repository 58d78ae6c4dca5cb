import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

import { serverPath, serverSettings } from "./settings";
import { showCount } from "./status";

/** Saved files, untitled buffers, notebook cells and the commit box; not `git:` views or output. */
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

let client: LanguageClient | undefined;
/** Starts and stops take turns, so that two quick restarts leave one server. */
let lastTurn = Promise.resolve();

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("spelt", { log: true });
  const restart = (): Promise<void> => (lastTurn = lastTurn.then(stop).then(() => start(context, log)));
  context.subscriptions.push(
    log,
    showCount(),
    vscode.commands.registerCommand("spelt.restart", restart),
    vscode.commands.registerCommand("spelt.recheck", () =>
      client?.isRunning() ? client.sendRequest(ExecuteCommandRequest.type, { command: "spelt.rescan" }) : restart(),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("spelt.path")) {
        await restart();
      } else if (change.affectsConfiguration("spelt") && client?.isRunning()) {
        await client.sendNotification(DidChangeConfigurationNotification.type, { settings: { spelt: serverSettings() } });
      }
    }),
  );
  await restart();
}

export function deactivate(): Promise<void> {
  return lastTurn.then(stop);
}

async function start(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<void> {
  const command = serverPath(context);
  client = new LanguageClient(
    "spelt",
    // Windows looks for a program in the current folder first, so that must not be the workspace.
    { command, args: ["lsp"], options: { cwd: context.extensionPath } },
    {
      documentSelector: SCHEMES.map((scheme) => ({ scheme })),
      diagnosticCollectionName: "spelt",
      initializationOptions: serverSettings,
      middleware: { workspace: { configuration: ({ items }) => items.map(serverSettings) } },
      outputChannel: log,
    },
  );
  try {
    await client.start();
  } catch (error) {
    void vscode.window.showErrorMessage(`spelt could not run "${command}". Check the setting spelt.path. ${String(error)}`);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has died or never started refuses to stop, which is as good.
  await stopping?.dispose().catch(() => undefined);
}
