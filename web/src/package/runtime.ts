// The border with WebAssembly: starting the module, and results and errors on their way back.

import start, * as wasm from "../../target/glue/ninefold.js";
import { errorOf } from "./errors.js";

let provider: () => Promise<WebAssembly.Module>;
let started: Promise<unknown> | undefined;

/** Says where the module comes from. It is asked for at the first call. */
export function provideModule(provide: () => Promise<WebAssembly.Module>): void {
  provider = provide;
}

/**
 * Runs `work` on the started module, and turns what that throws into the package's errors. That is after an `await`,
 * so `work` must use copies of the caller's arguments, and never those themselves.
 */
export async function call<T>(work: (module: typeof wasm) => T): Promise<T> {
  started ??= provider().then((module) => start({ module_or_path: module }));
  await started;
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
