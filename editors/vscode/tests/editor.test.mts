import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { required, until, Workbench } from "./workbench.mts";

function project(): Workbench {
  const code = new Workbench();
  cpSync(join(import.meta.dirname, "../../tests/project"), code.folder, { recursive: true });
  execFileSync("git", ["init", "-q", code.folder]);
  after(() => code.stop());
  return code;
}

void describe("in a trusted workspace", () => {
  const code = project();
  before(() => code.start({ trusted: true }));

  void it("shows findings in files that were never opened", async () => {
    await code.declineModel();
    await until(code.status, "spelt 4");
    await code.statusItem.click();
    await until(code.problems, ["definately", "recieve", "seperate", "seperate"]);
  });

  void it("underlines, and applies a quick fix", async () => {
    await code.open("guide.md");
    await until(code.underlines, 2);
    const hover = await code.hover(code.page.locator(".editor-instance .squiggly-info").first(), "You may have meant");
    assert.match(await hover.locator("li").first().innerText(), /^"receive" \(/);
    await code.picture("hover");
    await code.quickFix('Change "recieve" to "receive"');
    await until(code.underlines, 1);
    await code.page.keyboard.press("Control+s");
    await until(() => code.read("guide.md").includes("We receive the reply"), true);
  });

  void it("clears an added word everywhere", async () => {
    await code.quickFix('Add "seperate" to workspace dictionary');
    await until(code.problems, ["definately"]);
    await until(code.underlines, 0);
    assert.equal(code.read(".spelt-words.txt"), "seperate\n");
  });

  void it("opens both dictionaries, and takes a word back", async () => {
    await code.pick(">spelt: Open User Dictionary");
    await code.page.locator('.monaco-editor[data-uri$="spelt/words.txt"]').waitFor();
    await code.pick(">spelt: Open Workspace Dictionary");
    await code.page.locator('.monaco-editor[data-uri$=".spelt-words.txt"]', { hasText: "seperate" }).waitFor();
    await code.pick(">spelt: Remove a Word from a Dictionary");
    await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "seperate" }).click();
    await until(code.problems, ["definately", "seperate", "seperate"]);
    code.write(".spelt-words.txt", "seperate\n");
    await until(code.problems, ["definately"]);
  });

  void it("dismisses one real word, and ignores a word in one file", async () => {
    code.write("dismiss.md", "Read the reply form the socket.\n\nIt is neccessary to wait.\n");
    await until(code.problems, ["definately", "form", "neccessary"]);
    await code.open("dismiss.md");
    const menu = await code.quickFix("This is right here");
    assert.doesNotMatch(menu.join(), /dictionary/);
    await until(code.problems, ["definately", "neccessary"]);
    await until(code.underlines, 1);
    assert.match(code.read(".spelt-baseline"), /form/);
    await code.quickFix('Ignore "neccessary" in this file');
    await until(code.problems, ["definately"]);
    await code.pick(">File: Save All Files");
    await until(() => code.read("dismiss.md").includes("spelt:ignore neccessary"), true);
  });

  void it("leaves a program of three files working after its first quick fix", async () => {
    code.write("app/mailbox.mjs", "export function recieveReply(text) {\n  return text.toUpperCase();\n}\n");
    code.write("app/relay.mjs", 'import { recieveReply } from "./mailbox.mjs";\nexport const relay = () => recieveReply("a");\n');
    code.write("app/main.mjs", 'import * as box from "./mailbox.mjs";\nimport { relay } from "./relay.mjs";\nconsole.log(relay() + box.recieveReply("b"));\n');
    await until(async () => (await code.problems()).includes("recieve"), true);
    await code.open("mailbox.mjs");
    await code.showFixes();
    await code.picture("rename");
    const [first] = await code.quickFix("");
    assert.match(first ?? "", /"receiveReply" in 3 files/);
    await until(code.problems, ["definately"]);
    await code.pick(">File: Save All Files");
    await until(() => ["mailbox", "relay", "main"].every((name) => code.read(`app/${name}.mjs`).includes("receiveReply")), true);
    assert.equal(execFileSync(process.execPath, [join(code.folder, "app/main.mjs")], { encoding: "utf8" }), "AB\n");
  });

  void it("is turned off and on from the status bar, also for one language", async () => {
    await code.open("guide.md");
    await code.hover(code.statusItem, "Turn off");
    await code.picture("status");
    for (const link of ["Turn off for this language", "Turn off"]) {
      await code.statusLink(link);
      await until(code.status, "spelt off");
      await until(code.problems, []);
      await code.statusItem.click();
      await until(code.problems, ["definately"]);
      await until(code.status, "spelt 1");
    }
  });

  void it("offers the dialects as a list in the settings", async () => {
    code.write("docs/paint.md", "The color of the wall.\n");
    await code.pick(">Preferences: Open User Settings");
    await code.page.locator(".settings-header .monaco-editor").click();
    await code.page.keyboard.insertText("@id:spelt.dialect");
    const list = code.page.locator('.setting-item-contents[data-key="spelt.dialect"] select');
    await list.selectOption({ label: "British (en-GB)" });
    await until(code.problems, ["color", "definately"]);
    await code.picture("settings");
    await code.pick(">View: Close All Editors");
    rmSync(join(code.folder, "docs/paint.md"));
    await until(code.problems, ["definately"]);
  });

  void it("underlines a faulty setting, and counts it as the Problems panel does", async () => {
    code.write("spelt.toml", "sensitivty = 'high'\n");
    await until(code.status, "spelt 2");
    await code.open("spelt.toml");
    await code.page.locator(".editor-instance .squiggly-error").waitFor();
    await code.picture("faulty");
    code.write("spelt.toml", "");
    await until(code.status, "spelt 1");
    await code.pick(">Notifications: Clear All Notifications");
  });

  void it("follows a file that another program writes", async () => {
    code.write("docs/new/later.md", "The error occured twice.\n");
    await until(code.problems, ["definately", "occured"]);
  });

  void it("takes settings as they change", async () => {
    code.write(".vscode/settings.json", JSON.stringify({ "spelt.exclude": ["docs/new"] }));
    await until(code.problems, ["definately"]);
  });

  void it("never marks a word that is still being typed", async () => {
    await code.pick(">File: New Untitled Text File");
    await code.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
    // A busy machine can stall between two keys for as long as the pause that ends a word. Then type it again.
    for (let attempt = 1; ; attempt++) {
      const { marks, longestGap } = await code.typeAndWatch("The application reads the theory from the socket. ");
      if (marks === 0) break;
      assert.ok(longestGap > 1000 && attempt < 5, `${marks} marks appeared, with at most ${longestGap} ms between keys`);
      await until(code.marks, 0);
    }
    await code.page.keyboard.type("It is neccessary");
    await until(code.problems, ["definately", "neccessary"]);
    await code.page.keyboard.type(" to wait. ");
  });

  void it("checks an untitled buffer after a restart", async () => {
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

  void it("says when the server is not running", async () => {
    code.write(".vscode/settings.json", JSON.stringify({ "spelt.path": join(code.home, "missing") }));
    await code.statusItem.locator(".codicon-warning").waitFor();
    await code.hover(code.statusItem, "spelt is not running");
  });
});

void describe("in a workspace of two folders", () => {
  const code = project();

  void it("gives each folder its own settings", async () => {
    code.write("both.code-workspace", JSON.stringify({ folders: [{ path: "one" }, { path: "two" }] }));
    code.write("one/a.md", "We recieve the reply in a seperate folder.\n");
    code.write("two/b.md", "We recieve the reply in a seperate folder.\n");
    code.write("two/.vscode/settings.json", JSON.stringify({ "spelt.words": ["recieve"] }));
    await code.start({ trusted: true, workspace: "both.code-workspace" });
    await code.declineModel();
    await code.statusItem.click();
    await until(code.problems, ["recieve", "seperate", "seperate"]);
    code.write("one/.vscode/settings.json", JSON.stringify({ "spelt.enabled": false }));
    await until(code.problems, ["seperate"]);
  });

  void it("offers the model only once, and installs it on request", async () => {
    const program = join(code.home, "spelt");
    const script = `#!/bin/sh\n[ "$1" = install-model ] || exec "${required("SPELT")}" "$@"\necho "downloading: 100%" >&2\n`;
    writeFileSync(program, script, { mode: 0o755 });
    code.write("both.code-workspace", JSON.stringify({ folders: [{ path: "one" }, { path: "two" }], settings: { "spelt.path": program } }));
    await code.page.reload();
    await until(code.status, "spelt 1");
    await code.pick(">spelt: Install the Model for Deep Checking");
    await until(() => code.read("../data/User/settings.json").includes('"spelt.deep": true'), true);
    assert.equal(await code.page.getByRole("button", { name: "No thanks" }).count(), 0);
  });
});

void describe("with a notebook", () => {
  const code = new Workbench();
  after(() => code.stop());

  void it("lists each finding once, and fixes all cells on a save", async () => {
    const sources = ["# Workers can proccess several messages at once.", "# We recieve the reply from the server."];
    const cells = sources.map((source) => ({ cell_type: "code", source, metadata: {}, outputs: [] }));
    const metadata = { language_info: { name: "python" } };
    code.write("book.ipynb", JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 2 }, null, 1));
    code.write(".vscode/settings.json", JSON.stringify({ "notebook.codeActionsOnSave": { "notebook.source.fixAll.spelt": "explicit" } }));
    await code.start({ trusted: true });
    await code.declineModel();
    await code.statusItem.click();
    await until(code.problems, ["proccess", "recieve"]);
    await code.page.locator(".explorer-folders-view").getByRole("treeitem", { name: "book.ipynb" }).dblclick();
    const underlines = code.page.locator(".notebookOverlay .squiggly-info");
    await until(() => underlines.count(), 2);
    await until(code.problems, ["proccess", "recieve"]);
    await code.page.locator(".notebookOverlay .view-line", { hasText: "Workers" }).click();
    await code.page.keyboard.press("Control+s");
    await code.picture("notebook");
    await until(() => /process several.*receive the/s.test(code.read("book.ipynb")), true);
    await until(code.problems, []);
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
