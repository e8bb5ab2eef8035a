// Makes dist/ninefold.html and dist/package from the sources and the WebAssembly in target/glue. `build` runs it.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const COMMON: BuildOptions = { bundle: true, target: "es2022", loader: { ".gz": "base64" }, logLevel: "warning" };
/** The declarations that the package's entry point reaches. */
const DECLARATIONS = ["index", "api", "errors", "fuzz", "types"];

const packed = (build: string): string => `target/glue/${build}/ninefold.wasm.gz`;

function bundle(entry: string, options: BuildOptions): string {
  const { outputFiles = [] } = buildSync({ ...COMMON, ...options, entryPoints: [entry], write: false });
  return outputFiles.map((file) => file.text).join("");
}

function manifestField(name: string): string {
  const value = readFileSync("../Cargo.toml", "utf8").match(new RegExp(`^${name} = "(.*)"`, "m"))?.[1];
  if (value === undefined) throw new Error(`Cargo.toml has no ${name}`);
  return value;
}

function writePage(): void {
  const worker = bundle("src/page/worker.ts", { minify: true });
  const script = bundle("src/page/main.ts", { minify: true, define: { WORKER_SCRIPT: JSON.stringify(worker) } });
  const style = bundle("src/page/styles/all.css", { minify: true });
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  // The browser itself then refuses any request, and any script but this one.
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const parts: Record<string, string> = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    style: `<style>${style}</style>`,
    script: `<script>${script}</script>`,
    // Data, not a script: the browser passes over it, and the page unpacks it when a file needs it.
    documents: `<script type="text/plain" id="documents">${readFileSync(packed("documents"), "base64")}</script>`,
    version: manifestField("version"),
  };
  const template = readFileSync("src/page/index.html", "utf8");
  const page = template.replace(/<!-- (\w+) -->/g, (comment, name) => parts[name] ?? comment);
  writeFileSync("dist/ninefold.html", page);
}

function writePackage(): void {
  const manifest = {
    name: "ninefold",
    version: manifestField("version"),
    description: manifestField("description"),
    license: manifestField("license"),
    keywords: ["sudoku", "solver", "sat", "puzzle", "wasm"],
    type: "module",
    main: "./index.js",
    types: "./index.d.ts",
    exports: { ".": { types: "./index.d.ts", default: "./index.js" }, "./package.json": "./package.json" },
    engines: { node: ">=20" },
  };
  writeFileSync("dist/package/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
  writeFileSync(
    "dist/package/index.js",
    bundle("src/package/index.ts", { format: "esm", external: ["./documents.js"] }),
  );
  writeFileSync("dist/package/documents.js", bundle("src/package/documents.ts", { format: "esm" }));
  for (const name of DECLARATIONS) copyFileSync(`target/types/${name}.d.ts`, `dist/package/${name}.d.ts`);
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${name}`, `dist/package/${name}`);
  copyFileSync("src/package/README.md", "dist/package/README.md");
}

for (const build of ["text", "documents"]) {
  const module = `target/glue/${build}/ninefold_bg.wasm`;
  const isPacked = existsSync(packed(build)) && statSync(packed(build)).mtimeMs > statSync(module).mtimeMs;
  if (!isPacked) writeFileSync(packed(build), gzipSync(readFileSync(module), { level: 9 }));
}
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/package", { recursive: true });
writePage();
writePackage();
