// Real VS Code, as code-server in headless Chromium, with the packaged extension installed.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const PATIENCE_MS = 90_000;
const ATTEMPT = { timeout: 8000 };
/** Long enough for a mark to be drawn between two keys. */
const KEY_DELAY_MS = 150;
const MARKS = ".editor-instance .squiggly-info, .editor-instance .squiggly-hint";
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
};

export function required(name: string): string {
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

  read(path: string): string {
    return existsSync(join(this.folder, path)) ? readFileSync(join(this.folder, path), "utf8") : "";
  }

  write(path: string, text: string, mode?: number): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text, { mode });
  }

  /** `workspace` names a `.code-workspace` file to open in place of the folder. */
  async start({ trusted, workspace }: { trusted: boolean; workspace?: string }): Promise<void> {
    this.write("../data/User/settings.json", JSON.stringify(SETTINGS));
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: join(this.home, "config"), XDG_DATA_HOME: join(this.home, "share"), XDG_CACHE_HOME: join(this.home, "cache") };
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
    const target = encodeURIComponent(join(this.folder, workspace ?? ""));
    await this.page.goto(`${address}?${workspace ? "workspace" : "folder"}=${target}`);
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
    const focused = this.page.locator(".action-widget .monaco-list-row.focused");
    await this.#retry(async () => {
      // In a menu that is already open, the same key would apply the first fix.
      if (await focused.isVisible()) return;
      const box = await this.page.locator(".editor-instance .squiggly-info").first().boundingBox(ATTEMPT);
      assert.ok(box);
      await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
      await this.page.keyboard.press("Control+Period");
      await focused.waitFor(ATTEMPT);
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

  /** Applies a quick fix of the editor's first finding, and gives the titles of the whole menu. */
  async quickFix(title: string): Promise<string[]> {
    let titles: string[] = [];
    await this.#retry(async () => {
      await this.showFixes();
      titles = await this.page.locator(".action-widget .monaco-list-row.action .title").allInnerTexts();
      const index = titles.findIndex((text) => text.includes(title));
      assert.ok(index >= 0, `no quick fix says ${title}: ${titles.join("; ")}`);
      for (let row = 0; row < index; row++) await this.page.keyboard.press("ArrowDown");
      await this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title }).waitFor(ATTEMPT);
    });
    await this.page.keyboard.press("Enter");
    return titles;
  }

  /** Rests the pointer on something until a hover shows `text`, and gives the hover. */
  async hover(target: Locator, text: string): Promise<Locator> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text });
    await this.#retry(async () => {
      const box = await target.boundingBox(ATTEMPT);
      assert.ok(box);
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
      await hover.waitFor(ATTEMPT);
    });
    return hover;
  }

  /** Follows a link in the status bar's tooltip. */
  async statusLink(name: string): Promise<void> {
    await this.#retry(async () => {
      await (await this.hover(this.statusItem, name)).getByText(name, { exact: true }).click(ATTEMPT);
    });
  }

  get statusItem(): Locator {
    return this.page.locator('[id="spelt.spelt.findings"]');
  }

  /** Waits for the offer of the model, which comes once the first scan has ended, and declines it. */
  async declineModel(): Promise<void> {
    await this.page.locator(".notifications-toasts").getByRole("button", { name: "No thanks" }).click();
  }

  /** Keeps a picture for a person to look at, if SCREENSHOTS names a folder. */
  async picture(name: string): Promise<void> {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  /** Types a key at a time, and counts the marks of any kind that appear in the editor meanwhile. */
  async typeAndWatch(text: string): Promise<{ marks: number; longestGap: number }> {
    const watch = await this.page.evaluateHandle((selector) => {
      const seen = { marks: 0 };
      new MutationObserver(() => (seen.marks = Math.max(seen.marks, document.querySelectorAll(selector).length))).observe(document.body, { childList: true, subtree: true });
      return seen;
    }, MARKS);
    let longestGap = 0;
    for (const key of text) {
      const start = Date.now();
      await this.page.keyboard.type(key, { delay: KEY_DELAY_MS });
      longestGap = Math.max(longestGap, Date.now() - start);
    }
    return { ...(await watch.jsonValue()), longestGap };
  }

  marks = (): Promise<number> => this.page.locator(MARKS).count();

  underlines = (): Promise<number> => this.page.locator(".editor-instance .squiggly-info").count();

  status = async (): Promise<string> => (await this.statusItem.innerText()).trim();

  /** The quoted words in the Problems panel. */
  problems = async (): Promise<string[]> => {
    const rows = await this.page.locator(".markers-panel .monaco-list-row").allInnerTexts();
    return rows.flatMap((row) => /"(\w+)"/.exec(row)?.[1] ?? []).sort();
  };
}
