// The caller's values as text and bytes. Each function copies, so a later change to an argument changes no result.

import type { Batch as WasmBatch } from "../../target/glue/documents/ninefold.js";
import type { Build, Wasm } from "./runtime.js";
import type { Batch, FileContent, Game, Note, Puzzle, ReadOptions } from "./types.js";

type Row = Record<string, unknown>;

/** The two arguments that every call which reads something takes. */
export type Settings = [json: string, onNote: (text: string) => void];

/** JSON would write NaN as null, which may pass for a blank or a default. As text it is refused. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item))) return `${item}`;
    return ArrayBuffer.isView(item) ? Array.from(item as Uint8Array) : item;
  });
}

/** Unlike `instanceof`, this knows the values of a frame or of a test runner's sandbox too. */
function hasClass(value: unknown, name: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${name}]`;
}

function isBytes(input: unknown): input is Uint8Array | ArrayBuffer {
  return hasClass(input, "Uint8Array") || hasClass(input, "ArrayBuffer");
}

function isRow(value: unknown): value is Row {
  return hasClass(value, "Object");
}

/** What is neither text nor an object, such as a number that has lost most of its digits, holds no puzzle. */
function textOf(puzzle: unknown): string {
  if (typeof puzzle === "string") return puzzle;
  if (!isRow(puzzle) || "toJSON" in puzzle) return typeof puzzle === "object" && puzzle !== null ? toJson(puzzle) : "";
  // JSON would leave out a puzzle that is undefined, and its solution would then be taken for it.
  return toJson(Object.fromEntries(Object.entries(puzzle).map(([key, value]) => [key, value ?? null])));
}

export function bytesOf(input: Puzzle | Game | FileContent): Uint8Array {
  if (!isBytes(input)) return new TextEncoder().encode(textOf(input));
  return new Uint8Array(ArrayBuffer.isView(input) ? input : input.slice(0));
}

/** Text has no control characters to speak of, and nearly every other file has some at its start. */
export function buildFor(bytes: Uint8Array): Build {
  const start = bytes.subarray(0, 1024);
  return start.some((byte) => byte < 9) || /%PDF-|^GIF8/.test(String.fromCharCode(...start)) ? "documents" : "text";
}

/** A batch that waits for its module to start. */
export interface Prepared {
  build: Build;
  make(wasm: Wasm): WasmBatch;
}

export function batchOf(batch: Batch): Prepared {
  if (typeof batch === "string" || isBytes(batch) || !(Symbol.iterator in Object(batch))) {
    const bytes = bytesOf(batch as FileContent);
    return { build: buildFor(bytes), make: (wasm) => wasm.Batch.file(bytes) };
  }
  const items: unknown[] = [...batch];
  if (!isTable(items)) {
    const texts = items.map(textOf);
    return { build: "text", make: (wasm) => wasm.Batch.list(texts) };
  }
  const rows = items.map((row) => new Map(Object.entries(row ?? {})));
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const values = rows.flatMap((row) => columns.map((column) => cellOf(row.get(column))));
  return { build: "text", make: (wasm) => wasm.Batch.table(columns, values) };
}

/** Objects are the rows of one table, whose columns get their roles once, unless they are in a puzzle's own form. */
function isTable(items: unknown[]): items is (Row | null | undefined)[] {
  const rows = items.filter((item) => item !== null && item !== undefined);
  if (rows.length === 0 || !rows.every(isRow) || rows.some(isForeign)) return false;
  const namesPuzzle = (row: Row) => "givens" in row || "puzzle" in row;
  return !(rows.some((row) => "givens" in row) && rows.every(namesPuzzle));
}

/** Whether the object has the look of f-puzzles', SudokuPad's or SudokuMaker's. */
function isForeign({ grid, cells, formatVersion }: Row): boolean {
  return formatVersion !== undefined || [grid, cells].some((list) => Array.isArray(list) && list.flat().some(isRow));
}

/** A value as a table's reader takes it: nothing as empty text, and a list or an object as JSON. */
function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (hasClass(value, "Date")) return (value as Date).toJSON() ?? "";
  return typeof value === "object" ? toJson(value) : String(value);
}

/** The options for reading these inputs. JSON leaves the callbacks out. */
export function settings(options: ReadOptions, ...inputs: unknown[]): Settings {
  const { onNote, rule, charset } = options;
  // A string has been decoded already.
  const json = toJson({ ...options, rule: [rule ?? []].flat(), charset: inputs.some(isBytes) ? charset : undefined });
  return [json, (text) => onNote?.({ text } satisfies Note)];
}
