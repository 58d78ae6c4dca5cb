import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest, LanguageClient, State } from "vscode-languageclient/node";

import { serverPath, serverSettings } from "./settings";

/** Saved files, untitled buffers, notebook cells and the commit box; not `git:` views or output. */
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

/** The language server, through all of its restarts. */
export class Server {
  state: "starting" | "running" | "stopped" = "starting";
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.#changed.event;
  readonly #context: vscode.ExtensionContext;
  readonly #log = vscode.window.createOutputChannel("spelt", { log: true });
  #client?: LanguageClient;
  /** Starts and stops take turns, so that two quick restarts leave one server. */
  #lastTurn = Promise.resolve();

  constructor(context: vscode.ExtensionContext) {
    this.#context = context;
    context.subscriptions.push(this.#log, this.#changed);
  }

  restart(): Promise<void> {
    return (this.#lastTurn = this.stop().then(() => this.#start()));
  }

  stop(): Promise<void> {
    return (this.#lastTurn = this.#lastTurn.then(async () => {
      const stopping = this.#client;
      this.#client = undefined;
      // A server that has died or never started refuses to stop, which is as good.
      await stopping?.dispose().catch(() => undefined);
    }));
  }

  async sendSettings(): Promise<void> {
    // A server that is starting was given the settings of a moment ago.
    await this.#lastTurn;
    if (this.#client?.isRunning()) {
      await this.#client.sendNotification(DidChangeConfigurationNotification.type, { settings: { spelt: serverSettings() } });
    }
  }

  async request<T>(method: string, params: object): Promise<T> {
    await this.#lastTurn;
    if (!this.#client?.isRunning()) throw new Error('spelt is not running. Try the command "spelt: Restart Server".');
    return this.#client.sendRequest<T>(method, params);
  }

  async execute(command: string, ...args: unknown[]): Promise<void> {
    await this.request(ExecuteCommandRequest.method, { command, arguments: args });
  }

  async #start(): Promise<void> {
    const command = serverPath(this.#context);
    const client = new LanguageClient(
      "spelt",
      // Windows looks for a program in the current folder first, so that must not be the workspace.
      { command, args: ["lsp"], options: { cwd: this.#context.extensionPath } },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme })),
        diagnosticCollectionName: "spelt",
        initializationOptions: serverSettings,
        middleware: { workspace: { configuration: ({ items }) => items.map(({ scopeUri }) => (scopeUri ? null : serverSettings())) } },
        outputChannel: this.#log,
      },
    );
    this.#client = client;
    client.onDidChangeState(({ newState }) => {
      if (this.#client === client) this.#enter(newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped");
    });
    try {
      await client.start();
    } catch (error) {
      this.#enter("stopped");
      void vscode.window.showErrorMessage(`spelt could not run "${command}". Check the setting spelt.path. ${String(error)}`);
    }
  }

  #enter(state: Server["state"]): void {
    this.state = state;
    this.#changed.fire();
  }
}
