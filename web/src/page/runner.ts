// Runs tasks in workers, so that the page never freezes and any work can be stopped.

import { errorOf } from "../package/errors.js";
import type { Build } from "../package/runtime.js";
import type { Progress } from "../package/types.js";
import { byId } from "./dom.js";
import { compiled } from "./modules.js";
import type { Reply, Request, Tasks } from "./tasks.js";

/** The bundler puts in the text of `worker.ts`. */
declare const WORKER_SCRIPT: string;

/** Work that ends sooner than this is not worth a word. */
const PATIENCE_MS = 400;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** The user pressed Stop. */
export class Stopped extends Error {
  override message = "Stopped.";
}

interface Pending {
  /** What the user is told while it lasts. */
  doing: string;
  since: number;
  settle(reply: Reply | Stopped): void;
}

/** A file may stand wherever a task takes bytes. */
type WithFiles<Values> = { [At in keyof Values]: ArrayBuffer extends Values[At] ? Values[At] | Blob : Values[At] };

const runners: Runner[] = [];

/** One line of work. Its next task replaces the last, whose promise then never settles: no stale result is shown. */
export class Runner {
  onProgress: (progress: Progress) => void = () => {};
  #worker?: Worker;
  #pending?: Pending;

  constructor() {
    runners.push(this);
  }

  static stopAll(): void {
    for (const runner of runners) {
      const pending = runner.#pending;
      runner.cancel();
      pending?.settle(new Stopped());
    }
  }

  static #showBusy(): void {
    const slow = runners
      .map((runner) => runner.#pending)
      .find((task) => task && Date.now() - task.since >= PATIENCE_MS);
    byId("busy").hidden = !slow;
    byId("busy-text").textContent = slow ? `${slow.doing}…` : "";
  }

  run<Name extends keyof Tasks>(
    doing: string,
    task: Name,
    ...values: WithFiles<Parameters<Tasks[Name]>>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply | Stopped) => {
        if (reply instanceof Stopped) reject(reply);
        else if ("fault" in reply) reject(errorOf(reply.fault));
        else if ("crash" in reply) reject(new Error(reply.crash));
        else if ("result" in reply) resolve(reply.result as Awaited<ReturnType<Tasks[Name]>>);
      };
      const pending = { doing, since: Date.now(), settle };
      this.#pending = pending;
      setTimeout(Runner.#showBusy, PATIENCE_MS + 10);
      this.#worker ??= this.#startWorker();
      this.#send(pending, task, values);
    });
  }

  /** What it is doing, as its caller put it. */
  get doing(): string | undefined {
    return this.#pending?.doing;
  }

  cancel(): void {
    if (this.#pending) this.#endWorker();
    this.#pending = undefined;
    Runner.#showBusy();
  }

  #startWorker(): Worker {
    const worker = new Worker(workerUrl);
    const receive = (reply: Reply) => worker === this.#worker && this.#receive(reply);
    worker.addEventListener("message", (event) => receive(event.data));
    worker.addEventListener("error", (event) => receive({ crash: event.message ?? "The engines could not start." }));
    return worker;
  }

  /** Files are read here, since WebKit lets no worker of a page on a disk read one. */
  async #send(pending: Pending, task: keyof Tasks, given: unknown[]): Promise<void> {
    try {
      const values = await Promise.all(given.map((value) => (value instanceof Blob ? value.arrayBuffer() : value)));
      const files = values.filter((value) => value instanceof ArrayBuffer);
      if (this.#pending === pending) this.#worker?.postMessage({ task, values } satisfies Request, files);
    } catch (why) {
      if (this.#pending === pending) this.#receive({ crash: (why as Error).message });
    }
  }

  async #provide(build: Build): Promise<void> {
    const worker = this.#worker;
    try {
      worker?.postMessage({ module: await compiled(build) } satisfies Request);
    } catch (why) {
      if (worker === this.#worker) this.#receive({ crash: `This browser cannot run the engines: ${why}` });
    }
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #receive(reply: Reply): void {
    if ("progress" in reply) {
      this.onProgress(reply.progress);
      return;
    }
    if ("needs" in reply) {
      this.#provide(reply.needs);
      return;
    }
    if ("crash" in reply) this.#endWorker();
    const pending = this.#pending;
    this.#pending = undefined;
    Runner.#showBusy();
    pending?.settle(reply);
  }
}
