// Fuzzing a function. The library makes the boards and judges the answers; this runs the function and times it.

import { errorOf } from "./errors.js";
import { batchOf, settings, toJson } from "./inputs.js";
import { call } from "./runtime.js";
import { HUNG, within } from "./stopwatch.js";
import type { Batch, EngineOptions, PuzzleJson, ReadOptions, Verdict } from "./types.js";

/** What the solver is given, by the name of the form. A malformed board may have any length, and text for a number. */
export interface BoardForms {
  /** One line, with `.` for a blank. */
  line: string;
  /** One line, with `0` for a blank. */
  zeros: string;
  /** Integers with spaces between. */
  numbers: string;
  /** A line for each row. */
  grid: string;
  /** Rows of numbers, with 0 for a blank. */
  json: number[][];
  "json-flat": number[];
  /** The only form that states the rules. */
  "json-object": PuzzleJson;
}

export interface FuzzOptions<Form extends keyof BoardForms = "line"> extends ReadOptions, EngineOptions {
  /** What the solver promises: some solution (the default), a verdict, a count, or whether the givens clash. */
  claims?: "solve" | "unique" | "count" | "valid";
  /** By default `line`. */
  as?: Form;
  /** How many boards to make: by default 400. */
  count?: number;
  /** By default 0. A seed gives the same boards as it does on the command line. */
  seed?: number;
  /** By default that of the first of your own boards, or 9. */
  size?: number;
  /** The kinds of board to leave out, such as `malformed`. */
  skip?: readonly string[];
  /** The seconds for one board before it counts as a hang: by default 5. */
  patience?: number;
  /** Boards of your own, which are tried first. */
  puzzles?: Batch;
  /** The `saved` lines of earlier failures, which are tried before those. */
  saved?: readonly string[];
  /** Whether the solver throws this on purpose, to turn a board down. Whatever else it throws is a crash. */
  isRefusal?: (thrown: unknown) => boolean;
  /** Called after a hang and before a failure is confirmed, for a solver that keeps state or runs in a worker. */
  restart?: () => unknown;
}

/** One distinct failure, with the fields that `fuzz --format jsonl` prints. */
export interface FuzzFailure {
  failure: "crash" | "hang" | "wrong-solution" | "wrong-verdict" | "accepted-malformed" | "unreadable-answer";
  /** The shrunk board, and the one that it came from, as lines. */
  puzzle: string;
  original: string;
  /** The right verdict on `puzzle`. */
  verdict: Exclude<Verdict, "undecided"> | "invalid";
  /** What the solver returned or threw, as text. */
  answer: string;
  reason: string;
  original_reason: string;
  /** The kind of the original. */
  kind: string;
  /** How many boards failed in this way. */
  boards: number;
  /** Whether `puzzle` failed again when it was tried once more. */
  repeats: boolean;
  /** `puzzle` in the form that the solver got, as text. */
  input: string;
  /** A line for the option `saved`, or for a file that the command replays. */
  saved: string;
}

export interface Fuzzed {
  failures: FuzzFailure[];
  /** How the boards went, and the further calls that went into shrinking. */
  totals: { boards: number; right: number; gave_up: number; failed: number; shrinking: number };
}

interface Trial {
  text: string;
  is_brief: boolean;
  is_fresh: boolean;
}

type Reply = [ending: "answer" | "refusal" | "crash" | "hang", text: string];

const PATIENCE = { usual: 5, least: 0.001, most: 86_400 };
/** A hang that will be tried again anyway gets this share of the patience. */
const BRIEF = 0.1;

/**
 * Calls `solver` on sound, awkward and malformed boards, and resolves to its failures, each shrunk to a small board.
 * The solver returns or resolves to a grid in any usual form, a word such as `"unsolvable"`, a count, a boolean or null.
 */
export async function fuzz<Form extends keyof BoardForms = "line">(
  solver: (board: BoardForms[Form]) => unknown,
  options: FuzzOptions<Form> = {},
): Promise<Fuzzed> {
  const { patience = PATIENCE.usual, puzzles = [], isRefusal, restart, ...others } = options;
  if (typeof solver !== "function") throw errorOf({ kind: "input", message: "the solver must be a function" });
  if (!(typeof patience === "number" && patience >= PATIENCE.least && patience <= PATIENCE.most)) {
    throw errorOf({ kind: "input", message: `the patience must be ${PATIENCE.least} to ${PATIENCE.most} seconds` });
  }
  const [own, stated] = [batchOf(puzzles), settings(others, puzzles)];
  const takesJson = others.as?.startsWith("json");

  async function ask({ text, is_brief }: Trial): Promise<Reply> {
    const board: BoardForms[Form] = takesJson ? JSON.parse(text) : text;
    let answer: unknown;
    try {
      answer = await within(is_brief ? patience * BRIEF : patience, () => solver(board));
    } catch (thrown) {
      return isRefusal?.(thrown) ? ["refusal", String(thrown)] : ["crash", traceOf(thrown)];
    }
    if (answer === HUNG) return ["hang", ""];
    return ["answer", typeof answer === "object" ? toJson(answer) : String(answer)];
  }

  const fuzzer = await call(own.build, (wasm) => new wasm.Fuzzer(own.make(wasm), ...stated));
  const nextTrial = () => call(own.build, (): Trial | null => JSON.parse(fuzzer.trial()));
  let isFresh = true;
  for (let trial = await nextTrial(); trial; trial = await nextTrial()) {
    if (trial.is_fresh && !isFresh) await restart?.();
    const reply = await ask(trial);
    isFresh = reply[0] === "hang";
    if (isFresh) await restart?.();
    await call(own.build, () => fuzzer.tell(...reply));
  }
  return call(own.build, () => JSON.parse(fuzzer.finish()));
}

/** Crashes are grouped by their place in the code. Some browsers leave the message out of the stack. */
function traceOf(thrown: unknown): string {
  const { stack } = Object(thrown);
  if (typeof stack !== "string") return typeof thrown === "object" ? toJson(thrown) : String(thrown);
  return stack.includes(String(thrown)) ? stack : `${thrown}\n${stack}`;
}
