import { appendFile, mkdir } from "node:fs/promises";
import { existsSync } from "node:fs";
import { dirname } from "node:path";

import * as vscode from "vscode";

import type { Server } from "./server";

type Dictionary = "workspace" | "user";
type Lists = Record<Dictionary, { path: string; words: string[] } | null>;

/** The active document if it is a file of the workspace, or else the first folder. */
function place(): string | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const isInWorkspace = uri?.scheme === "file" && vscode.workspace.getWorkspaceFolder(uri) !== undefined;
  // The server takes the URI of a file, which need not exist.
  return (isInWorkspace || folder === undefined ? uri : vscode.Uri.joinPath(folder, "spelt.toml"))?.toString();
}

export async function openDictionary(server: Server, dictionary: Dictionary): Promise<void> {
  const list = (await server.request<Lists>("spelt/wordLists", { uri: place() }))[dictionary];
  if (list === null) {
    void vscode.window.showWarningMessage(`spelt has no ${dictionary} dictionary here.`);
    return;
  }
  if (!existsSync(list.path)) {
    await mkdir(dirname(list.path), { recursive: true });
    // "ax" fails on a dangling link, where a plain write would make a file wherever the link leads.
    await appendFile(list.path, "", { flag: "ax" });
  }
  await vscode.window.showTextDocument(vscode.Uri.file(list.path));
}

/** Lets the user choose among the words of both dictionaries, the last added first. */
export async function removeWord(server: Server): Promise<void> {
  const uri = place();
  const lists = await server.request<Lists>("spelt/wordLists", { uri });
  const items = (["workspace", "user"] as const).flatMap((dictionary) =>
    (lists[dictionary]?.words ?? []).map((label) => ({ label, description: `${dictionary} dictionary`, dictionary })).reverse(),
  );
  if (items.length === 0) {
    void vscode.window.showInformationMessage("spelt's dictionaries have no words yet.");
    return;
  }
  const chosen = await vscode.window.showQuickPick(items, { placeHolder: "The word that spelt should report again" });
  if (chosen?.dictionary === "workspace") {
    await server.execute("spelt.removeFromWorkspace", chosen.label, uri);
  } else if (chosen) {
    await server.execute("spelt.removeFromUser", chosen.label);
  }
}
