import { execFile } from "node:child_process";
import { promisify } from "node:util";

import * as vscode from "vscode";

import type { Server } from "./server";
import { serverPath } from "./settings";

const OFFERED = "modelOffered";

/** Offers deep checking the first time that a scan ends without the model being there. */
export async function offerModel(context: vscode.ExtensionContext, server: Server): Promise<void> {
  if (context.globalState.get(OFFERED) === true) return;
  const status = await server.request<{ modelInstalled: boolean }>("spelt/status", {}).catch(() => undefined);
  if (status?.modelInstalled !== false) return;
  await context.globalState.update(OFFERED, true);
  const offer = "spelt can find more wrong words with a language model that runs on this machine. It is a 331 MB download from Hugging Face.";
  if ((await vscode.window.showInformationMessage(offer, "Install", "No thanks")) === "Install") {
    await installModel(context);
  }
}

/** Runs `spelt install-model`, and then turns deep checking on. */
export async function installModel(context: vscode.ExtensionContext): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title: "Installing spelt's model", cancellable: true };
  const abort = new AbortController();
  try {
    await vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => {
        abort.abort();
      });
      const run = promisify(execFile)(serverPath(context), ["install-model"], { cwd: context.extensionPath, signal: abort.signal });
      let shown = 0;
      run.child.stderr?.on("data", (lines) => {
        const percent = Number(/(\d+)%\s*$/.exec(String(lines))?.[1] ?? shown);
        progress.report({ increment: percent - shown });
        shown = percent;
      });
      return run;
    });
  } catch (error) {
    const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
    if (!abort.signal.aborted) void vscode.window.showErrorMessage(`The model was not installed. ${lines.at(-1) ?? ""}`);
    return;
  }
  await vscode.workspace.getConfiguration("spelt").update("deep", true, vscode.ConfigurationTarget.Global);
  void vscode.window.showInformationMessage("spelt's model is installed, and deep checking is on.");
}
