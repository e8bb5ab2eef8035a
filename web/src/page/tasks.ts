// What a worker can do, and the messages between it and the page.

import type { Walkthrough } from "../../target/glue/ninefold.js";
import * as api from "../package/api.js";
import type { Fault } from "../package/errors.js";
import { bytesOf, settings } from "../package/inputs.js";
import { call } from "../package/runtime.js";
import type * as T from "../package/types.js";
import type { SoundRecord } from "./sheet.js";

/** More findings than this are in the downloads alone. */
const MOST_FINDINGS_LISTED = 300;
const PROGRESS_INTERVAL_MS = 100;

export interface Audited extends T.Audit {
  notes: T.Note[];
  findingCount: number;
  findingLines: string;
}

let explained: { text: string; walkthrough: Walkthrough } | undefined;

async function contentOf(input: Blob | string): Promise<T.FileContent> {
  return typeof input === "string" ? input : input.arrayBuffer();
}

/** The one puzzle of a text or a file, or nothing if it has many. */
async function open(input: Blob | string, options: T.ReadOptions): Promise<SoundRecord | undefined> {
  const content = await contentOf(input);
  const [first, second] = await api.read(content, { ...options, limit: 2 });
  if (second) return undefined;
  if (first?.puzzle) return { ...first, puzzle: first.puzzle };
  // A call on one puzzle throws with the place of the fault and the option that would settle it.
  await api.verify(content, options);
  throw new Error(first?.error);
}

async function audit(input: Blob | string, options: T.AuditOptions): Promise<Audited> {
  const notes: T.Note[] = [];
  let told = 0;
  const onProgress = (progress: T.Progress) => {
    if (performance.now() - told < PROGRESS_INTERVAL_MS) return;
    told = performance.now();
    postMessage({ progress } satisfies Reply);
  };
  const done = await api.audit(await contentOf(input), { ...options, onProgress, onNote: (note) => notes.push(note) });
  return {
    ...done,
    notes,
    findings: done.findings.slice(0, MOST_FINDINGS_LISTED),
    findingCount: done.findings.length,
    findingLines: done.findings.map((finding) => `${JSON.stringify(finding)}\n`).join(""),
  };
}

/** The last explanation is kept, since its pictures are asked for one by one. */
function walk<Result>(puzzle: T.PuzzleJson, use: (walkthrough: Walkthrough) => Result): Promise<Result> {
  return call((wasm) => {
    const text = JSON.stringify(puzzle);
    if (explained?.text !== text) {
      const walkthrough = new wasm.Walkthrough(bytesOf(text), ...settings({}));
      explained?.walkthrough.free();
      explained = { text, walkthrough };
    }
    return use(explained.walkthrough);
  });
}

export const tasks = {
  open,
  audit,
  verify: api.verify,
  count: api.count,
  candidates: api.candidates,
  needless: api.needless,
  rate: api.rate,
  generate: api.generate,
  prove: api.prove,
  explain: (puzzle: T.PuzzleJson) => walk(puzzle, (walkthrough): T.Explained => JSON.parse(walkthrough.report())),
  drawStep: (puzzle: T.PuzzleJson, step: number) => walk(puzzle, (walkthrough) => walkthrough.picture(step)),
};

export type Tasks = typeof tasks;

export interface Request {
  module: WebAssembly.Module;
  task: keyof Tasks;
  values: unknown[];
}

export type Reply = { progress: T.Progress } | { result: unknown } | { fault: Fault } | { crash: string };
