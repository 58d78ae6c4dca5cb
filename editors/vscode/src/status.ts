import * as vscode from "vscode";

import type { Server } from "./server";
import { isEnabled } from "./settings";

/** A scan changes many files in a moment; count once for all of them. */
const COUNT_DELAY_MS = 100;

interface Look {
  text: string;
  summary: string;
  command: string;
}

/** Keeps the number of findings in the status bar, or else the reason why there is none. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("findings", vscode.StatusBarAlignment.Right);
  item.name = "spelt";
  let timer: NodeJS.Timeout | undefined;

  function update(): void {
    timer = undefined;
    const document = vscode.window.activeTextEditor?.document;
    const { text, summary, command } = look(server, document);
    const tooltip = new vscode.MarkdownString().appendText(summary).appendMarkdown(`\n\n${links(document).join(" · ")}`);
    tooltip.isTrusted = true;
    // Setting a tooltip closes it, even if it is the same.
    if (!(item.tooltip instanceof vscode.MarkdownString) || item.tooltip.value !== tooltip.value) {
      Object.assign(item, { text, command, tooltip });
    }
  }

  update();
  item.show();
  const events = [
    vscode.languages.onDidChangeDiagnostics,
    vscode.window.onDidChangeActiveTextEditor,
    vscode.workspace.onDidChangeConfiguration,
    // A document is opened anew when its language changes.
    vscode.workspace.onDidOpenTextDocument,
    server.onDidChangeState,
  ];
  return vscode.Disposable.from(item, ...events.map((listen) => listen(() => (timer ??= setTimeout(update, COUNT_DELAY_MS)))));
}

function look(server: Server, document: vscode.TextDocument | undefined): Look {
  if (server.state === "stopped") {
    return { text: "spelt $(warning)", summary: "spelt is not running. Click to start it.", command: "spelt.restart" };
  }
  const command = "workbench.actions.view.problems";
  if (server.state === "starting") {
    return { text: "spelt $(loading~spin)", summary: "spelt is starting.", command };
  }
  if (!isEnabled({ uri: document?.uri, languageId: document?.languageId })) {
    const isOffForAll = !isEnabled({ uri: document?.uri });
    const summary = `spelt is off${isOffForAll ? "" : " for this language"}. Click to turn it on.`;
    return { text: "spelt off", summary, command: isOffForAll ? "spelt.toggle" : "spelt.toggleLanguage" };
  }
  return { ...count(), command };
}

/** The number is that of the Problems panel, which lists neither hints nor the commit box. */
function count(): Omit<Look, "command"> {
  const files = vscode.languages.getDiagnostics().filter(([uri]) => uri.scheme !== "vscode-scm");
  const own = files.flatMap(([uri, diagnostics]) => diagnostics.filter(({ source }) => source === "spelt").map((it) => ({ uri, it })));
  const listed = own.filter(({ it }) => it.severity !== vscode.DiagnosticSeverity.Hint);
  const hinted = own.filter(({ it }) => it.severity === vscode.DiagnosticSeverity.Hint && it.code !== "unknown").length;
  if (listed.length + hinted === 0) {
    return { text: "spelt $(check)", summary: "No spelling findings." };
  }
  const inFiles = plural(new Set(listed.map(({ uri }) => uri.path)).size, "file");
  const hints = hinted === 0 ? "" : ` The Problems panel does not list the ${plural(hinted, "finding")} marked as hints.`;
  return { text: `spelt ${listed.length}`, summary: `${plural(listed.length, "finding")} in ${inFiles}.${hints}` };
}

function links(document: vscode.TextDocument | undefined): string[] {
  const turn = (languageId?: string) => `Turn ${isEnabled({ uri: document?.uri, languageId }) ? "off" : "on"}`;
  return [
    `[${turn()}](command:spelt.toggle)`,
    ...(document ? [`[${turn(document.languageId)} for this language](command:spelt.toggleLanguage)`] : []),
    "[Workspace dictionary](command:spelt.openWorkspaceDictionary)",
    "[User dictionary](command:spelt.openUserDictionary)",
  ];
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
