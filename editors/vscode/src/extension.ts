import * as vscode from "vscode";

import { installModel, offerModel } from "./deep";
import { openDictionary, removeWord } from "./dictionaries";
import { Server } from "./server";
import { toggle } from "./settings";
import { showStatus } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const running = (server = new Server(context));
  const document = () => vscode.window.activeTextEditor?.document;
  const commands: Record<string, () => unknown> = {
    toggle: () => toggle({ uri: document()?.uri }),
    toggleLanguage: () => toggle({ uri: document()?.uri, languageId: document()?.languageId }),
    openWorkspaceDictionary: () => openDictionary(running, "workspace"),
    openUserDictionary: () => openDictionary(running, "user"),
    removeWord: () => removeWord(running),
    installModel: () => installModel(context),
    recheck: () => (running.state === "running" ? running.execute("spelt.rescan") : running.restart()),
    restart: () => running.restart(),
  };
  context.subscriptions.push(
    showStatus(running),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`spelt.${name}`, run)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => running.restart()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => running.sendSettings()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("spelt.path")) {
        await running.restart();
      } else if (change.affectsConfiguration("spelt")) {
        await running.sendSettings();
      }
    }),
  );
  await running.restart();
  void offerModel(context, running);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
