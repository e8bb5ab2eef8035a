import type { CellName, GridLine, Reading, Verdict } from "./types.js";

/** What is known of a fault, as `rust/failure.rs` states it. */
export interface Fault {
  kind: "input" | "timeout" | "disagreement";
  /** Where there is an `option`, this ends in advice that "with" and the option's name complete. */
  message: string;
  option?: Exclude<keyof Reading, "resume"> | null;
  /** The value to try for that option, if one suggests itself. */
  value?: Reading["rule" | "box"] | null;
  /** What may be a rule and was not read, in words. */
  unread?: string[];
  /** Where only that stands in the way, the verdict under the rules that were read. */
  verdict_as_read?: Verdict | null;
  /** For a picture: the best reading, and the cells of it that are in doubt. */
  puzzle_as_read?: GridLine | null;
  doubtful?: CellName[] | null;
  line?: number | null;
  column?: number | null;
  excerpt?: [before: string, fault: string, after: string] | null;
}

/** The base of the package's errors. */
export class NinefoldError extends Error {
  override name = "NinefoldError";
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(inWords(fault));
    this.fault = fault;
  }
}

/** A puzzle is not a board, a file has no puzzle, an option is bad, or the job needs a puzzle that is unique. */
export class InputError extends NinefoldError {
  override name = "InputError";
}

/** There was no answer in time. `verify` says `undecided` instead. */
export class TimeoutError extends NinefoldError {
  override name = "TimeoutError";
}

/** The engines disagree, which is a bug in ninefold. */
export class DisagreementError extends NinefoldError {
  override name = "DisagreementError";
}

const CLASSES = { input: InputError, timeout: TimeoutError, disagreement: DisagreementError };

export function errorOf(fault: Fault): NinefoldError {
  return new CLASSES[fault.kind](fault);
}

function inWords({ message, option, value }: Fault): string {
  if (!option) return message;
  return `${message} with the option ${option}${value ? `: ${JSON.stringify(value)}` : ""}`;
}
