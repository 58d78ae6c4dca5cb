// Bundles the extension, and gathers the licences of everything in the package.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

function licences(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /^(licen[cs]e|notice)[^/\\]*\.\w+$|^licen[cs]e(-\w+)?$/i.test(name));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n\n");
}
