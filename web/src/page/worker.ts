// The script of a worker. It does one task at a time, and the page cancels one by ending the worker.

import { NinefoldError } from "../package/errors.js";
import { provideModules } from "../package/runtime.js";
import { type Reply, type Request, type Task, tasks } from "./tasks.js";

let receiveModule: (module: WebAssembly.Module) => void;

provideModules((needs) => {
  postMessage({ needs } satisfies Reply);
  return new Promise((resolve) => {
    receiveModule = resolve;
  });
});

async function answer({ task, values }: Task): Promise<Reply> {
  try {
    return { result: await Reflect.apply(tasks[task], undefined, values) };
  } catch (error) {
    if (error instanceof NinefoldError) return { fault: error.fault };
    return { crash: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if ("module" in data) receiveModule(data.module);
  else postMessage(await answer(data));
});
addEventListener("messageerror", () => postMessage({ crash: "This browser cannot run the engines." } satisfies Reply));
