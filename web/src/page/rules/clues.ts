// A sheet's rules as one list of clues, and the sheet that has other clues. The library judges and restates each edit.

import { read } from "../../package/api.js";
import type { CellName, Constraint, NamedRule, PuzzleJson } from "../../package/types.js";
import { type Sheet, shapeOf, withoutRegions } from "../sheet.js";
import { REGION, regionsOf, withRegions } from "./regions.js";

/** For each kind of mark on an edge, the negative rules that it is an exception to. */
const EXCEPTED_FROM: Record<string, string[]> = {
  difference: ["no-difference", "no-ratio"],
  ratio: ["no-difference", "no-ratio"],
  xv: ["no-xv"],
};

/** Every constraint, whichever key states it, and a jigsaw's regions as clues of their own. */
export function cluesOf(sheet: Sheet): Constraint[] {
  const { diagonals, cages = [], marks, constraints = [] } = sheet.puzzle;
  const lines = diagonals === true ? ["main", "anti"] : [diagonals ?? []].flat();
  return [
    ...regionsOf(sheet).map((cells) => ({ type: REGION, cells })),
    ...lines.map((line) => ({ type: `${line}-diagonal` })),
    ...cages.map((cage) => ({ type: "cage", ...cage })),
    ...(marks ? [{ type: "marks", digits: marks }] : []),
    ...constraints,
  ];
}

/** The cells of the grids that a clue names, in the order in which it is drawn. */
export function cellsOf({ bulb, cell, cells, except: _, ...others }: Constraint): CellName[] {
  const within = (value: unknown): CellName[] => {
    if (typeof value === "string") return /^r\d+c\d+$/.test(value) ? [value as CellName] : [];
    return typeof value === "object" && value !== null ? Object.values(value).flatMap(within) : [];
  };
  return within([bulb, cell, cells, others]);
}

/** Equal for the same clue. A machine may be named or written out, and exceptions follow the dots. */
export function keyOf({ machine: _, except: __, ...clue }: Constraint): string {
  return JSON.stringify(Object.entries(clue).sort(([one], [other]) => one.localeCompare(other)));
}

export function edgeOf(cells: readonly CellName[]): string {
  return cells.toSorted().join();
}

/** The sheet without some clues and with others. It fails, with the library's reason, if one is malformed. */
export async function withClues(sheet: Sheet, removed: Constraint[], added: Constraint[] = []): Promise<Sheet> {
  const before = cluesOf(sheet);
  const gone = new Set(removed.map(keyOf));
  const clues = [...before.filter((clue) => !gone.has(keyOf(clue))), ...added];
  const isRegion = ({ type }: Constraint) => type === REGION;
  const housed = [...removed, ...added].some(isRegion)
    ? withRegions(sheet, clues.filter(isRegion).map(cellsOf), added.some(isRegion))
    : sheet;
  const { diagonals: _, cages: __, marks: ___, ...board } = housed.puzzle;
  const constraints = clues.filter((clue) => !isRegion(clue)).map((clue) => withExceptions(clue, before, clues));
  return restated(housed, { ...board, constraints });
}

/** A negative rule spares the edges that are marked, and those that it spared with no mark. */
function withExceptions(rule: Constraint, before: Constraint[], after: Constraint[]): Constraint {
  if (!Object.values(EXCEPTED_FROM).flat().includes(rule.type)) return rule;
  const marked = (clues: Constraint[]) => clues.filter(({ type }) => EXCEPTED_FROM[type]?.includes(rule.type));
  const [had, has] = [before, after].map((clues) => new Set(marked(clues).map((mark) => edgeOf(cellsOf(mark)))));
  const spared = ((rule.except ?? []) as CellName[][]).map(edgeOf).filter((edge) => has?.has(edge) || !had?.has(edge));
  // Some programs' rules do not spare the marks that they came with, and an edit elsewhere must not change that.
  const fresh = [...(has ?? [])].filter((edge) => !had?.has(edge) || !before.includes(rule));
  return { ...rule, except: [...new Set([...spared, ...fresh])].map((edge) => edge.split(",")) };
}

/** The sheet with this puzzle as the library states it. A stated solution was that of the old rules, so it goes. */
export async function restated(sheet: Sheet, puzzle: PuzzleJson, rule: NamedRule[] = []): Promise<Sheet> {
  const [record] = await read([{ ...puzzle, solution: undefined }], { rule });
  // The place is one in a text that the user never saw.
  if (!record?.puzzle) throw new Error(record?.error?.replace(/^line \d+, column \d+: /, ""));
  return { ...sheet, puzzle: record.puzzle, shape: record.shape };
}

/** The sheet with these boxes, or none, in place of its boxes or regions. */
export function withBoxes({ unfinished: _, ...sheet }: Sheet, box: PuzzleJson["box"]): Promise<Sheet> {
  return restated(sheet, { ...withoutRegions(sheet), houses: undefined, box });
}

/** The sheet's givens and clues on another board, and how many of them have no place there. */
export async function movedTo(sheet: Sheet, empty: Sheet): Promise<[moved: Sheet, lost: number]> {
  const [from, to] = [shapeOf(sheet), shapeOf(empty)];
  const fits = (symbol: string) => Number.parseInt(symbol, 36) >= 1 && Number.parseInt(symbol, 36) <= to.digits[1];
  const symbols = new Map(from.cells.map((cell, index) => [cell, sheet.puzzle.givens[index] ?? "."]));
  const givens = to.cells.map((cell) => symbols.get(cell) ?? ".").map((symbol) => (fits(symbol) ? symbol : "."));
  const count = (line: Iterable<string>) => [...line].filter((symbol) => symbol !== ".").length;
  let lost = count(sheet.puzzle.givens) - count(givens) + regionsOf(sheet).length;
  const puzzle = { ...empty.puzzle, givens: givens.join("") };
  const { title, unread, photo } = sheet;
  const doubtful = sheet.doubtful?.filter((cell) => to.cells.includes(cell));
  let moved: Sheet = { ...empty, puzzle, title, unread, photo, doubtful: doubtful?.length ? doubtful : undefined };
  const clues = cluesOf(sheet).filter(({ type }) => type !== REGION);
  const whole = await withClues(moved, [], clues).catch(() => undefined);
  if (whole) return [whole, lost];
  for (const clue of clues) {
    try {
      moved = await withClues(moved, [], [clue]);
    } catch {
      lost++;
    }
  }
  return [moved, lost];
}
