// Calls a function that may never return.

export const HUNG = Symbol("hung");

/** As much of `node:vm` as is used. It is asked for at run time, so that no bundler for browsers meets it. */
interface Vm {
  createContext(globals: object): object;
  runInContext(code: string, context: object, options: { timeout: number }): unknown;
}
type Host = { process?: { getBuiltinModule?: (name: string) => Vm | undefined } };

let context: { work?: () => void } | undefined;

/** What `work` gives, or `HUNG` once that many seconds are over. It throws what `work` throws. */
export async function within<T>(seconds: number, work: () => T): Promise<Awaited<T> | typeof HUNG> {
  const milliseconds = Math.ceil(seconds * 1000);
  const start = performance.now();
  let result: Promise<Awaited<T>> | undefined;
  interruptAfter(milliseconds, () => {
    try {
      result = Promise.resolve(work());
    } catch (thrown) {
      result = Promise.reject(thrown);
    }
  });
  if (!result) return HUNG;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<typeof HUNG>((resolve) => {
    timer = setTimeout(resolve, Math.max(0, start + milliseconds - performance.now()), HUNG);
  });
  try {
    const first = await Promise.race([result, late]);
    // A loop that nothing could interrupt may have ended late.
    return performance.now() - start > milliseconds ? HUNG : first;
  } finally {
    clearTimeout(timer);
  }
}

/** Only Node can end a loop from the thread that runs it. Elsewhere this waits for `work`, which must not throw. */
function interruptAfter(timeout: number, work: () => void): void {
  const vm = (globalThis as Host).process?.getBuiltinModule?.("node:vm");
  if (!vm) {
    work();
    return;
  }
  context ??= vm.createContext({});
  context.work = work;
  try {
    vm.runInContext("work()", context, { timeout });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
  } finally {
    context.work = undefined;
  }
}
