import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";

import * as vscode from "vscode";

import manifest from "../package.json";

/** The server knows these under other names, or not at all. */
const EXTENSION_KEYS = ["path", "trace.server", "dialect"];
const SERVER_KEYS = Object.keys(manifest.contributes.configuration.properties)
  .map((key) => key.replace("spelt.", ""))
  .filter((key) => !EXTENSION_KEYS.includes(key));

/** The settings of the window, and under `folders` those of each of its folders. */
export function serverSettings(): Record<string, unknown> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => [uri.toString(), section(uri)] as const);
  return { ...section(undefined), folders: Object.fromEntries(folders) };
}

/** Only the settings that the user has made: a default here would override the user's own spelt.toml. */
function section(uri: vscode.Uri | undefined): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration("spelt", uri ?? null);
  const isMade = (key: string): boolean => {
    const values = settings.inspect(key);
    return (values?.workspaceFolderValue ?? values?.workspaceValue ?? values?.globalValue) !== undefined;
  };
  const made = Object.fromEntries(SERVER_KEYS.filter(isMade).map((key) => [key, settings.get(key)]));
  if (isMade("dialect")) {
    const others = [settings.get("language")].flat().filter((language) => !/^en([-_](US|GB|CA|AU))?$/i.test(String(language)));
    made.language = [settings.get("dialect"), ...others];
  }
  const languages = settings.inspect("enabled")?.languageIds ?? [];
  return { ...made, enabledFor: Object.fromEntries(languages.map((languageId) => [languageId, isEnabled({ uri, languageId })])) };
}

/** A language in a folder or file; without one, all languages that have no setting of their own. */
export interface Place {
  uri?: vscode.Uri;
  languageId?: string;
}

function settingsAt({ uri, languageId }: Place): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("spelt", languageId === undefined ? (uri ?? null) : { uri, languageId });
}

export function isEnabled(place: Place): boolean {
  return settingsAt(place).get("enabled") !== false;
}

/** Flips `spelt.enabled` where it is set. If it is not, a language is set for the user, and all else for the workspace. */
export async function toggle(place: Place): Promise<void> {
  const settings = settingsAt(place);
  const [values, isLanguage] = [settings.inspect("enabled"), place.languageId !== undefined];
  const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const levels = [
    [WorkspaceFolder, isLanguage ? values?.workspaceFolderLanguageValue : values?.workspaceFolderValue],
    [Workspace, isLanguage ? values?.workspaceLanguageValue : values?.workspaceValue],
    [Global, isLanguage ? values?.globalLanguageValue : values?.globalValue],
  ] as const;
  const fallback = isLanguage || vscode.workspace.workspaceFolders === undefined ? Global : Workspace;
  const [wanted, target] = [!isEnabled(place), levels.find(([, value]) => value !== undefined)?.[0]];
  // Taking the setting away comes first: a language left at `true` would stay on when all is turned off.
  if (target !== undefined) await settings.update("enabled", undefined, target, isLanguage);
  if (isEnabled(place) !== wanted) await settings.update("enabled", wanted, target ?? fallback, isLanguage);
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
