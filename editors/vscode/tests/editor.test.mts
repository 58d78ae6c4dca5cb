import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { until, Workbench } from "./workbench.mts";

function project(): Workbench {
  const code = new Workbench();
  cpSync(join(import.meta.dirname, "../../tests/project"), code.folder, { recursive: true });
  execFileSync("git", ["init", "-q", code.folder]);
  after(() => code.stop());
  return code;
}

void describe("in a trusted workspace", () => {
  const code = project();
  const read = (name: string) => readFileSync(join(code.folder, name), "utf8");
  before(() => code.start({ trusted: true }));

  void it("shows findings in files that were never opened", async () => {
    await until(code.status, "spelt 4");
    await code.page.locator('[id="spelt.spelt.findings"]').click();
    await until(code.problems, ["definately", "recieve", "seperate", "seperate"]);
  });

  void it("underlines, and applies a quick fix", async () => {
    await code.open("guide.md");
    await until(code.underlines, 2);
    await code.quickFix('Change "recieve" to "receive"');
    await until(code.underlines, 1);
    await code.page.keyboard.press("Control+s");
    await until(() => read("guide.md").includes("We receive the reply"), true);
  });

  void it("clears an added word everywhere", async () => {
    await code.quickFix('Add "seperate" to workspace dictionary');
    await until(code.problems, ["definately"]);
    await until(code.underlines, 0);
    assert.equal(read(".spelt-words.txt"), "seperate\n");
  });

  void it("follows a file that another program writes", async () => {
    code.write("docs/new/later.md", "The error occured twice.\n");
    await until(code.problems, ["definately", "occured"]);
  });

  void it("takes settings as they change", async () => {
    code.write(".vscode/settings.json", JSON.stringify({ "spelt.exclude": ["docs/new"] }));
    await until(code.problems, ["definately"]);
  });

  void it("checks an untitled buffer as it is typed, also after a restart", async () => {
    await code.pick(">File: New Untitled Text File");
    await code.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
    await code.page.keyboard.type("It is neccessary to wait. ");
    await until(code.problems, ["definately", "neccessary"]);
    await code.pick(">spelt: Restart Server");
    await code.pick(">spelt: Recheck Workspace");
    await code.page.keyboard.type("We begin tommorow at noon. ");
    await until(code.problems, ["definately", "neccessary", "tommorow"]);
  });

  void it("checks the commit box", async () => {
    await code.page.keyboard.press("Control+Shift+G");
    await code.page.locator(".scm-editor .monaco-editor").click();
    await code.page.keyboard.insertText("Keep the file wich is newer");
    await code.page.locator(".scm-editor .squiggly-info").waitFor();
  });

  void it("checks a notebook's cells", async () => {
    const cell = { cell_type: "code", source: "# Workers proccess the messages.", metadata: {}, outputs: [] };
    code.write("book.ipynb", JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 2 }));
    await code.page.getByRole("tab", { name: /^Explorer/ }).click();
    await code.page.locator(".explorer-folders-view").getByRole("treeitem", { name: "book.ipynb" }).click();
    await code.page.locator(".notebookOverlay .squiggly-info").waitFor();
  });
});

void describe("in an untrusted workspace", () => {
  const code = project();

  void it("checks spelling, but does not run the workspace's program", async () => {
    const [program, mark] = [join(code.folder, "server.sh"), join(code.home, "ran")];
    code.write("server.sh", `#!/bin/sh\ntouch ${mark}\n`, 0o755);
    code.write(".vscode/settings.json", JSON.stringify({ "spelt.path": program }));
    await code.start({ trusted: false });
    await code.page.locator('[id="status.workspaceTrust"]').waitFor();
    await until(code.status, "spelt 4");
    assert.equal(existsSync(mark), false);
  });
});
