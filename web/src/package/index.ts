import { compileEmbedded } from "./embedded.js";
import { provideModule } from "./runtime.js";

export * from "./api.js";
export { DisagreementError, type Fault, InputError, NinefoldError, TimeoutError } from "./errors.js";
export * from "./fuzz.js";
export type * from "./types.js";

provideModule(compileEmbedded);
