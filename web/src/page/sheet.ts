// The puzzle on the page, with what was read beside it.

import type {
  CellDigit,
  CellName,
  ExtraLines,
  GridLine,
  Origin,
  PuzzleJson,
  PuzzleRecord,
  Reading,
  Shape,
} from "../package/types.js";
import { BLANK, digitsOf, squareShape, symbolOf } from "./shape.js";
import { counted, sentence } from "./words.js";

/** The kinds of constraint that mean nothing without boxes or regions. */
const NEED_HOUSES = ["region-sum", "disjoint-groups", "box-index"];

export interface Sheet {
  puzzle: PuzzleJson;
  /** Absent for one square grid with the digits from 1. Any other board must come from the reader, which states it. */
  shape?: Shape;
  title: string;
  /** What may be a rule and was not read. It stays through every edit, and goes into all that leaves the page. */
  unread: string[];
  /** The regions of a jigsaw while they do not divide the grid yet. The puzzle keeps its earlier houses until then. */
  unfinished?: CellName[][];
  /** Names the picture that it was read from. */
  photo?: string;
  /** The cells of that picture that the user has yet to mend or confirm. */
  doubtful?: CellName[];
  /** Why the reader doubted them. */
  doubt?: string;
}

export type SoundRecord = PuzzleRecord & { puzzle: PuzzleJson };

export function sheetOf(puzzle: PuzzleJson, title = ""): Sheet {
  return { puzzle, title, unread: [] };
}

export function sheetOfRecord(record: SoundRecord): Sheet {
  const puzzle = { ...record.puzzle, solution: record.stated_solution };
  const { shape, id, fields, unread = [], doubtful, error } = record;
  const doubt = error?.match(/in doubt: (.*?)(?:; look at| \(|$)/)?.[1];
  return { puzzle, shape, title: id ?? fields?.title ?? "", unread, doubtful, doubt };
}

/** Whether doubtful cells are all that keeps a picture's reading from a verdict. */
export function canBeMended({ doubtful = [], unread = [] }: Origin, { ignoreUnread }: Reading): boolean {
  return doubtful.length > 0 && (unread.length === 0 || ignoreUnread === true);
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

/** Whether it has clues besides givens. */
export function hasOtherClues({ puzzle, unfinished }: Sheet): boolean {
  return [puzzle.regions, puzzle.cages, puzzle.marks, puzzle.constraints, unfinished].some(Boolean);
}

/** Why the sheet is not a puzzle yet, and so has no results and does not leave the page. */
export function awaited({ doubtful, doubt, unfinished }: Sheet): [headline: string, reason: string] | undefined {
  if (doubtful) {
    const cells = counted(doubtful.length, "cell");
    return [`Check ${cells} against the picture`, doubt ? sentence(doubt) : "Mend or confirm each marked cell."];
  }
  if (unfinished) return ["The regions are not finished", "Each needs as many cells as a row has. Draw the others."];
  return undefined;
}

/** The puzzle as it is to be drawn: regions that are being drawn take the place of its houses. */
export function drawn({ puzzle, unfinished }: Sheet): PuzzleJson {
  if (!unfinished) return puzzle;
  const constraints = puzzle.constraints?.filter(({ type }) => !NEED_HOUSES.includes(type));
  return { ...puzzle, box: "none", regions: undefined, constraints };
}

/** The houses of a grid that has lost its regions: the usual boxes, if its size has any. */
export function withoutRegions({ puzzle, shape }: Sheet): PuzzleJson {
  const { regions, ...rest } = puzzle;
  const hasBoxes = !shape && boxShapes(Math.sqrt(puzzle.givens.length)).length > 0;
  return regions === undefined || hasBoxes ? rest : { ...rest, box: "none" };
}

export function boxShapes(size: number): [rows: number, columns: number][] {
  const heights = Array.from({ length: size }, (_, rows) => rows).filter((rows) => rows > 1 && size % rows === 0);
  return heights.map((rows) => [rows, size / rows]);
}

/** The squarest that are no taller than wide. */
export function usualBoxes(size: number): NonNullable<PuzzleJson["box"]> {
  return boxShapes(size).findLast(([rows, columns]) => rows <= columns) ?? "none";
}

/** The same board with no clue of any kind, and nothing that was read beside it. */
export function cleared(sheet: Sheet): Sheet {
  const { givens, dimensions, arrangement, corners, digit_range, houses, box } = withoutRegions(sheet);
  const board = { givens: BLANK.repeat(givens.length), dimensions, arrangement, corners, digit_range, houses, box };
  const shape = sheet.shape && { ...sheet.shape, cells: sheet.shape.cells.slice(0, givens.length) };
  const isPlain = [dimensions, arrangement, corners, digit_range].every((key) => key === undefined);
  // By way of JSON, which drops the keys that have no value.
  const empty: Sheet = JSON.parse(JSON.stringify({ ...sheetOf(board), shape: isPlain ? undefined : shape }));
  return JSON.stringify(empty) === JSON.stringify(sheet) ? sheet : empty;
}

/** The sheet with these givens changed. A doubtful cell that is written to is settled, even by the same digit. */
export function withDigits(sheet: Sheet, changes: readonly CellDigit[]): Sheet {
  const [shape, before] = [shapeOf(sheet), givensOf(sheet)];
  const changed = new Map(changes.map(({ cell, digit }) => [cell, symbolOf(digit, shape)]));
  const givens = shape.cells.map((cell, index) => changed.get(cell) ?? before[index]).join("");
  return confirmed(givens === before ? sheet : withGivens(sheet, givens), [...changed.keys()]);
}

/** The sheet with no doubt about these cells. */
export function confirmed(sheet: Sheet, cells: readonly CellName[]): Sheet {
  const left = sheet.doubtful?.filter((cell) => !cells.includes(cell));
  return left?.length === sheet.doubtful?.length ? sheet : { ...sheet, doubtful: left?.length ? left : undefined };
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
