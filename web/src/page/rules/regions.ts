// A jigsaw's regions. The library takes only regions that divide the grid, so a sheet keeps the others until they do.

import type { CellName } from "../../package/types.js";
import { type Sheet, shapeOf, withoutRegions } from "../sheet.js";
import { counted } from "../words.js";

/** The `type` of a region among the clues. The library has no such kind. */
export const REGION = "region";

function gridCells(sheet: Sheet): CellName[] {
  return shapeOf(sheet).cells.slice(0, sheet.puzzle.givens.length);
}

export function regionsOf(sheet: Sheet): CellName[][] {
  if (sheet.unfinished) return sheet.unfinished;
  const [cells, labels] = [gridCells(sheet), [...(sheet.puzzle.regions ?? [])]];
  return [...new Set(labels)].map((label) => cells.filter((_, index) => labels[index] === label));
}

/** A later region takes its cells from an earlier one. With `mayFinish`, the cells that are left make the last. */
export function withRegions({ unfinished: _, ...sheet }: Sheet, drawn: CellName[][], mayFinish: boolean): Sheet {
  if (drawn.length === 0) return { ...sheet, puzzle: withoutRegions(sheet) };
  const [cells, { rows, columns }] = [gridCells(sheet), shapeOf(sheet)];
  const size = Math.max(rows, columns);
  const large = drawn.find((region) => region.length > size);
  if (large) throw new Error(`a region has ${size} cells, but this one has ${counted(large.length, "cell")}`);

  const labels = cells.map((cell) => drawn.findLastIndex((region) => region.includes(cell)));
  const cellsWith = (label: number) => cells.filter((_, index) => labels[index] === label);
  const regions = drawn.map((_, label) => cellsWith(label)).filter((region) => region.length > 0);
  const whole = regions.filter((region) => region.length === size);
  const missing = cells.length / size - whole.length;
  if (missing > (mayFinish ? 1 : 0)) return { ...sheet, unfinished: regions };
  const finished = cells.map((cell) => whole.findIndex((region) => region.includes(cell)) + 1);
  return { ...sheet, puzzle: { ...sheet.puzzle, box: undefined, houses: undefined, regions: finished } };
}
