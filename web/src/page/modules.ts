// The WebAssembly modules. Each is compiled once, when it is first needed, and shared by every worker.

import packed from "../../target/glue/text/ninefold.wasm.gz";
import { compileEmbedded } from "../package/embedded.js";
import type { Build } from "../package/runtime.js";
import { byId } from "./dom.js";

const modules: Partial<Record<Build, Promise<WebAssembly.Module>>> = { text: compileEmbedded(packed) };

export function compiled(build: Build): Promise<WebAssembly.Module> {
  modules[build] ??= embeddedDocuments().then(compileEmbedded);
  return modules[build];
}

/** It stands last in the file, so that the page works while it is still on its way. */
async function embeddedDocuments(): Promise<string> {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  return byId("documents").textContent ?? "";
}
