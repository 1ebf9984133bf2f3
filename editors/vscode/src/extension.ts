// Starts `zxkit lsp` and `zxkit dap`, which do all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

function zxkit(): string {
  return vscode.workspace.getConfiguration("zxkit").get<string>("path") || "zxkit";
}

async function stopServer(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) {
    await running.dispose();
  }
}

async function restartServer(outputChannel: vscode.OutputChannel): Promise<void> {
  await stopServer();
  const documentSelector = [
    { scheme: "file", language: "z80" },
    { scheme: "untitled", language: "z80" },
    { scheme: "file", pattern: "**/zxkit.toml" },
  ];
  // Not the project's folder, where Windows would look for the program before the PATH.
  const server = { command: zxkit(), args: ["lsp"], options: { cwd: __dirname } };
  client = new LanguageClient("zxkit", server, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    void offerSettings();
  }
}

async function offerSettings(): Promise<void> {
  const message = `Cannot run "${zxkit()}". Install zxkit, or say where it is.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "zxkit.path");
  }
}

/** With no launch.json, F5 debugs the program that the open file belongs to. */
function completeLaunch(
  folder: vscode.WorkspaceFolder | undefined,
  given: vscode.DebugConfiguration,
): vscode.DebugConfiguration {
  const program = vscode.window.activeTextEditor?.document.uri.fsPath;
  const usual = { type: "zxkit", request: "launch", name: "Debug on the Spectrum", program };
  return { cwd: folder?.uri.fsPath, ...(given.type ? given : { ...given, ...usual }) };
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("zxkit");
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("zxkit.restart", () => restartServer(output)),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("zxkit.path")) {
        await restartServer(output);
      }
    }),
    vscode.debug.registerDebugConfigurationProvider("zxkit", {
      resolveDebugConfiguration: completeLaunch,
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("zxkit", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(zxkit(), ["dap"]),
    }),
  );
  await restartServer(output);
}

export const deactivate = stopServer;
