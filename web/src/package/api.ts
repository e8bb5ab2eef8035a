import { batchOf, buildFor, bytesOf, settings, toJson } from "./inputs.js";
import { call, rows } from "./runtime.js";
import type * as T from "./types.js";

type Job = "verify" | "count" | "candidates" | "needless" | "rate" | "explain" | "hint";

async function one<Answer>(job: Job, puzzle: T.Puzzle | T.Game | T.FileContent, options: T.Options): Promise<Answer> {
  const [bytes, stated] = [bytesOf(puzzle), settings(options, puzzle)];
  const [answer] = await call(buildFor(bytes), (wasm) =>
    rows<Answer>((onLines) => wasm.runOnOne(job, bytes, ...stated, onLines)),
  );
  return answer as Answer;
}

async function all<Answer>(job: Job, batch: T.Batch, options: T.Options): Promise<T.Row<Answer>[]> {
  const [puzzles, stated] = [batchOf(batch), settings(options, batch)];
  return call(puzzles.build, (wasm) => rows((onLines) => wasm.runOnBatch(job, puzzles.make(wasm), ...stated, onLines)));
}

/** Says whether a puzzle has exactly one solution. The result is the object that `verify --format jsonl` prints. */
export function verify(puzzle: T.Puzzle | T.FileContent, options: T.VerifyOptions = {}): Promise<T.Verified> {
  return one("verify", puzzle, options);
}

/** Counts a puzzle's solutions, up to a limit. */
export function count(puzzle: T.Puzzle | T.FileContent, options: T.CountOptions = {}): Promise<T.Counted> {
  return one("count", puzzle, options);
}

/** Finds the true candidates: for each cell, the digits that it has in some solution. */
export function candidates(puzzle: T.Puzzle | T.FileContent, options: T.CandidatesOptions = {}): Promise<T.Candidates> {
  return one("candidates", puzzle, options);
}

/** Finds the givens and constraints of a unique puzzle that could each go, alone, and leave it unique. */
export function needless(puzzle: T.Puzzle | T.FileContent, options: T.Options = {}): Promise<T.Needless> {
  return one("needless", puzzle, options);
}

/** Rates a unique puzzle by the hardest step that a person needs. */
export function rate(puzzle: T.Puzzle | T.FileContent, options: T.Options = {}): Promise<T.Rated> {
  return one("rate", puzzle, options);
}

/** Gives the steps that a person would take. */
export function explain(puzzle: T.Puzzle | T.FileContent, options: T.ExplainOptions = {}): Promise<T.Explained> {
  return one("explain", puzzle, options);
}

/** Names a game's mistakes, or else gives the steps up to its next digit. Another program's saved game is resumed. */
export function hint(game: T.Game | T.Puzzle | T.FileContent, options: T.Options = {}): Promise<T.Hinted> {
  return one("hint", game, { resume: true, ...options });
}

/** `verify` for each puzzle, in order and many times faster than one by one. A bad one is a row that is `invalid`. */
export function verifyAll(batch: T.Batch, options: T.VerifyOptions = {}): Promise<T.Row<T.Verified>[]> {
  return all("verify", batch, options);
}

/** `count` for each puzzle, in order. */
export function countAll(batch: T.Batch, options: T.CountOptions = {}): Promise<T.Row<T.Counted>[]> {
  return all("count", batch, options);
}

/** `candidates` for each puzzle, in order. */
export function candidatesAll(batch: T.Batch, options: T.CandidatesOptions = {}): Promise<T.Row<T.Candidates>[]> {
  return all("candidates", batch, options);
}

/** `needless` for each puzzle, in order. */
export function needlessAll(batch: T.Batch, options: T.Options = {}): Promise<T.Row<T.Needless>[]> {
  return all("needless", batch, options);
}

/** `rate` for each puzzle, in order. */
export function rateAll(batch: T.Batch, options: T.Options = {}): Promise<T.Row<T.Rated>[]> {
  return all("rate", batch, options);
}

/** `explain` for each puzzle, in order. */
export function explainAll(batch: T.Batch, options: T.ExplainOptions = {}): Promise<T.Row<T.Explained>[]> {
  return all("explain", batch, options);
}

/** `hint` for each game, in order. */
export function hintAll(batch: T.Batch, options: T.Options = {}): Promise<T.Row<T.Hinted>[]> {
  return all("hint", batch, { resume: true, ...options });
}

/** Makes new puzzles, each verified to have exactly one solution. */
export function generate(options?: T.GenerateOptions & { count?: 1 }): Promise<[T.Generated, ...T.Generated[]]>;
export function generate(options?: T.GenerateOptions): Promise<T.Generated[]>;
export async function generate(options: T.GenerateOptions = {}): Promise<T.Generated[]> {
  const seeded = { ...options, seed: options.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) };
  const [stated] = settings(seeded);
  return call("text", (wasm) => rows((onLines) => onLines(wasm.generate(stated))));
}

/** Reads the records of a batch, or the first `limit` of them. One that is not a board has an `error`. */
export async function read(
  batch: T.Batch,
  options: T.ReadOptions & { limit?: number } = {},
): Promise<T.PuzzleRecord[]> {
  const [puzzles, stated] = [batchOf(batch), settings(options, batch)];
  return call(puzzles.build, (wasm) => rows((onLines) => wasm.read(puzzles.make(wasm), ...stated, onLines)));
}

/** Checks a whole set: verdicts, stated solutions, repeats in any disguise, and house rules. */
export async function audit(batch: T.Batch, options: T.AuditOptions = {}): Promise<T.Audit> {
  const { against, answers, onProgress, ...others } = options;
  const [puzzles, other] = [batchOf(batch), against === undefined ? undefined : batchOf(against)];
  const key = answers && batchOf(answers.content);
  const named = { ...others, answersName: answers?.name };
  const stated = settings(named, batch, against);
  const tell = (json: string) => onProgress?.(JSON.parse(json));
  const build = [puzzles, other, key].some((input) => input?.build === "documents") ? "documents" : "text";
  return call(build, (wasm) => {
    let rest = "";
    const findings = rows<T.Finding>((onLines) => {
      rest = wasm.audit(puzzles.make(wasm), other?.make(wasm), key?.make(wasm), ...stated, onLines, tell);
    });
    const { is_from_workbook, ...audited } = JSON.parse(rest);
    const workbook = is_from_workbook && audited.clean !== undefined ? wasm.workbook(audited.clean) : undefined;
    return { ...audited, findings, ...(workbook && { workbook }) };
  });
}

/** Lays a set out as a PDF book with its answers. It fails if a puzzle does not have exactly one solution. */
export async function book(batch: T.Batch, options: T.BookOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  const [puzzles, stated] = [batchOf(batch), settings(options, batch)];
  return call("documents", (wasm) => wasm.book(puzzles.make(wasm), ...stated) as Uint8Array<ArrayBuffer>);
}

/** Draws a puzzle with all its constraints, and any marks. */
export async function draw(puzzle: T.Puzzle, marks: T.Marks = {}, options: T.ReadOptions = {}): Promise<T.Drawing> {
  const [bytes, marked, stated] = [bytesOf(puzzle), toJson(marks), settings(options, puzzle)];
  return call(buildFor(bytes), (wasm) => JSON.parse(wasm.draw(bytes, marked, ...stated)));
}

/** Proves a puzzle's verdict. The result is a zip archive of the folder that `ninefold check-proof` checks. */
export async function prove(
  puzzle: T.Puzzle | T.FileContent,
  options: T.Options = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const [bytes, stated] = [bytesOf(puzzle), settings(options, puzzle)];
  return call(buildFor(bytes), (wasm) => wasm.prove(bytes, ...stated) as Uint8Array<ArrayBuffer>);
}
