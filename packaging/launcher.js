#!/usr/bin/env node
// Runs the binary that npm installed for this platform, as an optional dependency.
const { spawn } = require("node:child_process");

const platform = `spelt-cli-${process.platform}-${process.arch}`;
let binary;
try {
  binary = require.resolve(`${platform}/${process.platform === "win32" ? "spelt.exe" : "spelt"}`);
} catch {
  const isBuilt = platform in require("./package.json").optionalDependencies;
  const cause = isBuilt ? "is not installed; install spelt-cli without --omit=optional" : "does not exist; build spelt with cargo";
  console.error(`error: the package ${platform} ${cause}`);
  process.exit(2);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => {
  console.error(`error: cannot run ${binary}: ${error.message}`);
  process.exit(2);
});
for (const signal of ["SIGINT", "SIGTERM"]) {
  // On Windows the console sends Ctrl-C to both, and `kill` would end spelt in the middle of a fix.
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
child.on("exit", (status, signal) => {
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exitCode = status ?? 2;
});
