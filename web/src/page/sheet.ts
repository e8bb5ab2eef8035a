// The puzzle on the page, with what was read beside it.

import type { CellDigit, ExtraLines, GridLine, PuzzleJson, PuzzleRecord, Shape } from "../package/types.js";
import { BLANK, digitsOf, squareShape, symbolOf } from "./shape.js";

export interface Sheet {
  puzzle: PuzzleJson;
  /** Absent for one square grid with the digits from 1. Any other board must come from the reader, which states it. */
  shape?: Shape;
  title: string;
  /** What may be a rule and was not read. It stays through every edit, and goes into all that leaves the page. */
  unread: string[];
}

export type SoundRecord = PuzzleRecord & { puzzle: PuzzleJson };

export function sheetOf(puzzle: PuzzleJson, title = ""): Sheet {
  return { puzzle, title, unread: [] };
}

export function sheetOfRecord(record: SoundRecord): Sheet {
  const puzzle = { ...record.puzzle, solution: record.stated_solution };
  return { puzzle, shape: record.shape, title: record.id ?? record.fields?.title ?? "", unread: record.unread ?? [] };
}

export function shapeOf({ shape, puzzle }: Sheet): Shape {
  return shape ?? squareShape(Math.sqrt(puzzle.givens.length));
}

/** The givens of all the cells in board order, the extra ones too. */
export function givensOf({ puzzle, shape }: Sheet): GridLine {
  return (puzzle.givens + (puzzle.extra_givens ?? "")).padEnd(shape?.cells.length ?? 0, BLANK);
}

/** A solution's line, carried on through the extra cells. Those that are mere working stay blank. */
export function withExtra({ puzzle }: Sheet, solution: GridLine, extra: ExtraLines = {}): GridLine {
  const lines = new Map(Object.entries(extra));
  return (
    solution + (puzzle.extra_cells ?? []).map(({ name, count }) => lines.get(name) ?? BLANK.repeat(count)).join("")
  );
}

export function givenCount(sheet: Sheet): number {
  return digitsOf(givensOf(sheet)).filter((digit) => digit !== undefined).length;
}

/** Whether it has clues besides givens, which the page can show but not edit. */
export function hasOtherClues({ puzzle }: Sheet): boolean {
  return [puzzle.regions, puzzle.cages, puzzle.marks, puzzle.constraints].some((clues) => clues !== undefined);
}

/** A variant without its givens, or else a fresh grid of the same shape. */
export function cleared(sheet: Sheet): Sheet {
  const blank = withGivens(sheet, BLANK.repeat(givensOf(sheet).length));
  return hasOtherClues(sheet) ? blank : { ...blank, title: "", unread: [] };
}

/** The sheet with these givens changed. */
export function withDigits(sheet: Sheet, changes: readonly CellDigit[]): Sheet {
  const [shape, before] = [shapeOf(sheet), givensOf(sheet)];
  const changed = new Map(changes.map(({ cell, digit }) => [cell, symbolOf(digit, shape)]));
  const givens = shape.cells.map((cell, index) => changed.get(cell) ?? before[index]).join("");
  return givens === before ? sheet : withGivens(sheet, givens);
}

/** A stated solution was that of the puzzle as it stood, so it goes. */
function withGivens(sheet: Sheet, all: GridLine): Sheet {
  const { solution: _, extra_givens: __, ...puzzle } = sheet.puzzle;
  const [givens, extra] = [all.slice(0, puzzle.givens.length), all.slice(puzzle.givens.length)];
  return { ...sheet, puzzle: { ...puzzle, givens, ...(/[^.]/.test(extra) && { extra_givens: extra }) } };
}

/** The puzzle with what was left unread, for a call under `ignoreUnread` that passes that on. */
export function withUnread({ puzzle, unread }: Sheet): PuzzleJson {
  return unread.length > 0 ? { ...puzzle, unread } : puzzle;
}

/** The shortest text that reads back as the sheet: its line, or JSON where a line would lose a rule or leave a doubt. */
export function statement(sheet: Sheet): string {
  const { solution: _, ...puzzle } = withUnread(sheet);
  const hasOneShape = [16, 81].includes(puzzle.givens.length);
  return Object.keys(puzzle).length === 1 && hasOneShape ? puzzle.givens : JSON.stringify(puzzle);
}
