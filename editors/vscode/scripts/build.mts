// Bundles the extension, and gathers the licences of everything in the package.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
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

const packages = Object.keys(metafile.inputs).flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
const notices = ["../..", "../../data", ...new Set(packages)].flatMap((folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name))
    .map(({ name }) => `${join(folder.replace("../..", "spelt"), name)}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("LICENSE.txt", notices.join(`\n${"-".repeat(80)}\n`));
