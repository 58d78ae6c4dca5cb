import * as vscode from "vscode";

/** A scan changes many files in a moment; count once for all of them. */
const COUNT_DELAY_MS = 100;

/** Keeps the number of findings in the status bar. */
export function showCount(): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("findings", vscode.StatusBarAlignment.Right);
  item.name = "spelt";
  item.command = "workbench.actions.view.problems";
  let timer: NodeJS.Timeout | undefined;

  function count(): void {
    timer = undefined;
    const counts = vscode.languages.getDiagnostics().map(([, diagnostics]) => diagnostics.filter(isFinding).length);
    const total = counts.reduce((sum, inFile) => sum + inFile, 0);
    const files = counts.filter((inFile) => inFile > 0).length;
    item.text = total === 0 ? "spelt $(check)" : `spelt ${total}`;
    item.tooltip = total === 0 ? "No spelling findings" : `${plural(total, "spelling finding")} in ${plural(files, "file")}`;
  }

  count();
  item.show();
  return vscode.Disposable.from(item, vscode.languages.onDidChangeDiagnostics(() => (timer ??= setTimeout(count, COUNT_DELAY_MS))));
}

function isFinding({ source, code }: vscode.Diagnostic): boolean {
  return source === "spelt" && (code === "misspelling" || code === "wrong-word" || code === "repeated-word");
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
