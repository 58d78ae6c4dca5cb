// Real VS Code, as code-server in headless Chromium, with the packaged extension installed.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { type Browser, chromium, type Page } from "playwright-core";

const PATIENCE_MS = 90_000;
const ATTEMPT = { timeout: 8000 };
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
};

function required(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set: run editors/test.sh`);
}

/** Waits until `actual` gives `expected`. */
export async function until<T>(actual: () => T | Promise<T>, expected: T): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!isDeepStrictEqual(await actual(), expected) && Date.now() < deadline) {
    await sleep(100);
  }
  assert.deepEqual(await actual(), expected);
}

export class Workbench {
  readonly home = mkdtempSync(join(tmpdir(), "spelt-vscode-"));
  readonly folder = join(this.home, "project");
  #server?: ChildProcess;
  #browser?: Browser;
  #page?: Page;

  get page(): Page {
    return this.#page ?? assert.fail("VS Code has not started");
  }

  write(path: string, text: string, mode?: number): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text, { mode });
  }

  async start({ trusted }: { trusted: boolean }): Promise<void> {
    this.write("../data/User/settings.json", JSON.stringify(SETTINGS));
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: join(this.home, "config"), XDG_DATA_HOME: join(this.home, "share") };
    const common = [required("CODE_SERVER"), "--user-data-dir", join(this.home, "data"), "--extensions-dir", join(this.home, "extensions")];
    execFileSync(process.execPath, [...common, "--install-extension", required("VSIX")], { env });
    const serve = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    const trust = trusted ? ["--disable-workspace-trust"] : [];
    const server = spawn(process.execPath, [...common, ...serve, ...trust], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    this.#server = server;
    const address = await new Promise<string>((resolve, reject) => {
      server.once("exit", () => {
        reject(new Error("code-server ended"));
      });
      createInterface(server.stdout).on("line", (line) => {
        const found = /listening on (http\S+)/.exec(line)?.[1];
        if (found) resolve(found);
      });
    });
    this.#browser = await chromium.launch({
      executablePath: required("CHROMIUM"),
      args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"],
    });
    this.#page = await this.#browser.newPage({ viewport: { width: 1100, height: 740 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
  }

  async stop(): Promise<void> {
    await this.#browser?.close();
    // The language server outlives the browser, so the whole process group must go.
    if (this.#server?.pid) process.kill(-this.#server.pid, "SIGKILL");
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Opens a file by name, or runs a command if the text starts with ">". */
  async pick(text: string): Promise<void> {
    await this.#retry(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(text, ATTEMPT);
      await this.page.locator(".quick-input-list .monaco-list-row", { hasText: text.replace(">", "") }).first().click(ATTEMPT);
    });
  }

  async open(name: string): Promise<void> {
    await this.pick(name);
    await this.page.locator(`.monaco-editor[data-uri$="${name}"]`).waitFor();
  }

  /** Opens the quick fixes of the editor's first finding. */
  async showFixes(): Promise<void> {
    await this.#retry(async () => {
      const box = await this.page.locator(".editor-instance .squiggly-info").first().boundingBox(ATTEMPT);
      assert.ok(box);
      await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
      await this.page.keyboard.press("Control+Period");
      await this.page.locator(".action-widget .monaco-list-row.focused").waitFor(ATTEMPT);
    });
  }

  /** A pop-up closes when anything else takes the focus, as parts of VS Code do while they load. */
  async #retry(attempt: () => Promise<void>): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      try {
        await attempt();
        return;
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await this.page.keyboard.press("Escape");
      }
    }
  }

  async quickFix(title: string): Promise<void> {
    await this.showFixes();
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    const index = (await rows.allInnerTexts()).findIndex((text) => text.includes(title));
    assert.ok(index >= 0, `no quick fix says ${title}`);
    for (let row = 0; row < index; row++) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }

  underlines = (): Promise<number> => this.page.locator(".editor-instance .squiggly-info").count();

  status = async (): Promise<string> => (await this.page.locator('[id="spelt.spelt.findings"]').innerText()).trim();

  /** The quoted words in the Problems panel. */
  problems = async (): Promise<string[]> => {
    const rows = await this.page.locator(".markers-panel .monaco-list-row").allInnerTexts();
    return rows.flatMap((row) => /"(\w+)"/.exec(row)?.[1] ?? []).sort();
  };
}
