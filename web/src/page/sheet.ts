// The puzzle on the page, with what was read beside it.

import type { CellDigit, CellName, GridLine, PuzzleJson, PuzzleRecord } from "../package/types.js";

export interface Sheet {
  puzzle: PuzzleJson;
  title: string;
  /** What may be a rule and was not read. It stays through every edit, and goes into all that leaves the page. */
  unread: string[];
}

export type SoundRecord = PuzzleRecord & { puzzle: PuzzleJson };

/** A digit's symbol in a grid line is at its index. */
const SYMBOLS = ".123456789ABCDEFGHIJKLMNOP";

export function sheetOf(puzzle: PuzzleJson, title = ""): Sheet {
  return { puzzle, title, unread: [] };
}

export function sheetOfRecord(record: SoundRecord): Sheet {
  const puzzle = { ...record.puzzle, solution: record.stated_solution };
  return { puzzle, title: record.id ?? record.fields?.title ?? "", unread: record.unread ?? [] };
}

export function sizeOf(sheet: Sheet): number {
  return Math.sqrt(sheet.puzzle.givens.length);
}

export function digitsOf(line: GridLine): number[] {
  return [...line].map((symbol) => SYMBOLS.indexOf(symbol));
}

/** The digit that a key stands for, or -1. */
export function digitOfSymbol(symbol: string): number {
  return symbol.length === 1 ? SYMBOLS.indexOf(symbol.toUpperCase()) : -1;
}

export function givenCount(sheet: Sheet): number {
  return digitsOf(sheet.puzzle.givens).filter((digit) => digit > 0).length;
}

/** Whether it has clues besides givens, which the page can show but not edit. */
export function hasOtherClues({ puzzle }: Sheet): boolean {
  return [puzzle.regions, puzzle.cages, puzzle.marks, puzzle.constraints].some((clues) => clues !== undefined);
}

/** A variant without its givens, or else a fresh grid of the same shape. */
export function cleared(sheet: Sheet): Sheet {
  const puzzle = { ...sheet.puzzle, givens: ".".repeat(sheet.puzzle.givens.length), solution: undefined };
  return hasOtherClues(sheet) ? { ...sheet, puzzle } : sheetOf(puzzle);
}

export function cellName(index: number, size: number): CellName {
  return `r${Math.floor(index / size) + 1}c${(index % size) + 1}`;
}

export function cellIndex(name: CellName, size: number): number {
  const [row = 0, column = 0] = name.slice(1).split("c").map(Number);
  return (row - 1) * size + column - 1;
}

/** The sheet with these givens changed. A stated solution was that of the puzzle as it stood, so it goes. */
export function withDigits(sheet: Sheet, changes: readonly CellDigit[]): Sheet {
  const symbols = [...sheet.puzzle.givens];
  for (const { cell, digit } of changes) symbols[cellIndex(cell, sizeOf(sheet))] = SYMBOLS.charAt(digit);
  const givens = symbols.join("");
  return givens === sheet.puzzle.givens
    ? sheet
    : { ...sheet, puzzle: { ...sheet.puzzle, givens, solution: undefined } };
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
