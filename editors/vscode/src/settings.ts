import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";

import * as vscode from "vscode";

import manifest from "../package.json";

const EXTENSION_KEYS = ["path", "trace.server"];
const SERVER_KEYS = Object.keys(manifest.contributes.configuration.properties)
  .map((key) => key.replace("spelt.", ""))
  .filter((key) => !EXTENSION_KEYS.includes(key));

/** Only the settings that the user has made: a default here would override the user's own spelt.toml. */
export function serverSettings(): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration("spelt");
  const isMade = (key: string): boolean => {
    const values = settings.inspect(key);
    return (values?.workspaceValue ?? values?.globalValue) !== undefined;
  };
  return Object.fromEntries(SERVER_KEYS.filter(isMade).map((key) => [key, settings.get(key)]));
}

/** The program from the settings, or else the one inside the extension, or else the one on the PATH. */
export function serverPath(context: vscode.ExtensionContext): string {
  const values = vscode.workspace.getConfiguration("spelt").inspect<string>("path");
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const chosen = (vscode.workspace.isTrusted ? values?.workspaceValue : undefined) ?? values?.globalValue ?? "";
  const path = chosen.replace(/^~(?=[/\\])/, homedir);
  if (isAbsolute(path) || (path !== "" && basename(path) === path)) {
    return path;
  }
  if (path !== "" && folder !== undefined) {
    return join(folder, path);
  }
  const bundled = context.asAbsolutePath(join("server", process.platform === "win32" ? "spelt.exe" : "spelt"));
  return existsSync(bundled) ? bundled : "spelt";
}
