// The border with WebAssembly: starting a module, and results and errors on their way back.

import * as documents from "../../target/glue/documents/ninefold.js";
import * as text from "../../target/glue/text/ninefold.js";
import { errorOf } from "./errors.js";

/** The library is built twice. `documents` adds workbooks, PDFs and pictures to `text`, and weighs far more. */
export type Build = "text" | "documents";
export type Wasm = typeof documents;

const GLUE: Record<Build, Wasm> = { text: text as Wasm, documents };

let provider: (build: Build) => Promise<WebAssembly.Module>;
const started: Partial<Record<Build, Promise<unknown>>> = {};

/** Says where the modules come from. Each is asked for at the first call that needs it. */
export function provideModules(provide: typeof provider): void {
  provider = provide;
}

/**
 * Runs `work` on the started module, and turns what that throws into the package's errors. That is after an `await`,
 * so `work` must use copies of the caller's arguments, and never those themselves.
 */
export async function call<T>(build: Build, work: (module: Wasm) => T): Promise<T> {
  const wasm = GLUE[build];
  started[build] ??= provider(build).then((module) => wasm.default({ module_or_path: module }));
  await started[build];
  try {
    return work(wasm);
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError) {
      // A trap unwinds nothing, so the next call needs a fresh instance.
      wasm.__wbg_reset_state();
      throw new Error("ninefold stopped short: the input is damaged, or too large for its memory", { cause: thrown });
    }
    throw typeof thrown === "string" && thrown.startsWith('{"kind"') ? errorOf(JSON.parse(thrown)) : thrown;
  }
}

/** Gathers the JSON Lines that `produce` sends, in one piece or many. */
export function rows<Row>(produce: (onLines: (lines: string) => void) => void): Row[] {
  const pieces: Row[][] = [];
  produce((lines) => pieces.push(JSON.parse(`[${lines.trimEnd().replaceAll("\n", ",")}]`)));
  return pieces.flat();
}
