import packed from "../../target/glue/text/ninefold.wasm.gz";
import { compileEmbedded } from "./embedded.js";
import { provideModules } from "./runtime.js";

export * from "./api.js";
export { DisagreementError, type Fault, InputError, NinefoldError, TimeoutError } from "./errors.js";
export * from "./fuzz.js";
export type * from "./types.js";

provideModules(async (build) => compileEmbedded(build === "text" ? packed : (await import("./documents.js")).default));
