// What a worker can do, and the messages between it and the page.

import type { Walkthrough } from "../../target/glue/documents/ninefold.js";
import * as api from "../package/api.js";
import type { Fault } from "../package/errors.js";
import { bytesOf, settings } from "../package/inputs.js";
import { type Build, call } from "../package/runtime.js";
import type * as T from "../package/types.js";
import { canBeMended, type SoundRecord } from "./sheet.js";
import { isATitle, isFreeText } from "./titles.js";

/** More findings than this are in the downloads alone. */
const MOST_FINDINGS_LISTED = 300;
const PROGRESS_INTERVAL_MS = 100;
/** The first bytes of the byte order marks. */
const MARK_STARTS = [0xef, 0xfe, 0xff];

export interface Audited extends T.Audit {
  notes: T.Note[];
  findingCount: number;
  findingLines: string;
  /** Whether the file was in another encoding than plain UTF-8, so that a spreadsheet must be told that of its copy. */
  needsMark: boolean;
}

let explained: { text: string; walkthrough: Walkthrough } | undefined;

/** The one puzzle of a text or a file, or nothing if it has many. */
async function open(content: ArrayBuffer | string, options: T.ReadOptions): Promise<SoundRecord | undefined> {
  const [first, second] = await api.read(content, { ...options, limit: 2 });
  if (second) return undefined;
  if (first?.puzzle) return { ...first, id: titleOf(first, content), puzzle: first.puzzle };
  if (first?.board_as_read && canBeMended(first, options)) {
    // The rules that the user has added are not drawn.
    const [record] = await api.read([first.board_as_read], { rule: options.rule });
    if (!record?.puzzle) throw new Error(record?.error);
    return { ...first, puzzle: record.puzzle };
  }
  // A call on one puzzle throws with the place of the fault and the option that would settle it.
  await api.verify(content, options);
  throw new Error(first?.error);
}

function titleOf({ id, fields = {} }: T.PuzzleRecord, content: ArrayBuffer | string): string | undefined {
  const start = typeof content === "string" ? content : new TextDecoder().decode(content.slice(0, 1000));
  const isStated = Object.values(fields).includes(id ?? "") || !isFreeText(start);
  return id !== undefined && (isStated || isATitle(id)) ? id : undefined;
}

async function audit(content: ArrayBuffer | string, options: T.AuditOptions): Promise<Audited> {
  const notes: T.Note[] = [];
  let told = 0;
  const onProgress = (progress: T.Progress) => {
    if (performance.now() - told < PROGRESS_INTERVAL_MS) return;
    told = performance.now();
    postMessage({ progress } satisfies Reply);
  };
  const [first] = typeof content === "string" ? [] : new Uint8Array(content);
  const done = await api.audit(content, { ...options, onProgress, onNote: (note) => notes.push(note) });
  return {
    ...done,
    notes,
    needsMark: options.charset !== undefined || MARK_STARTS.includes(first ?? 0),
    findings: done.findings.slice(0, MOST_FINDINGS_LISTED),
    findingCount: done.findings.length,
    findingLines: done.findings.map((finding) => `${JSON.stringify(finding)}\n`).join(""),
  };
}

/** The last explanation is kept, since its pictures are asked for one by one. */
function walk<Result>(puzzle: T.PuzzleJson, use: (walkthrough: Walkthrough) => Result): Promise<Result> {
  return call("text", (wasm) => {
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
  linkToPlay: (puzzle: T.PuzzleJson, options: T.BookOptions) =>
    call("text", (wasm) => wasm.linkToPlay(bytesOf(puzzle), ...settings(options))),
  book: api.book,
  explain: (puzzle: T.PuzzleJson) => walk(puzzle, (walkthrough): T.Explained => JSON.parse(walkthrough.report())),
  drawStep: (puzzle: T.PuzzleJson, step: number) => walk(puzzle, (walkthrough) => walkthrough.picture(step)),
};

export type Tasks = typeof tasks;

export interface Task {
  task: keyof Tasks;
  values: unknown[];
}

export type Request = Task | { module: WebAssembly.Module };

export type Reply =
  { needs: Build } | { progress: T.Progress } | { result: unknown } | { fault: Fault } | { crash: string };
