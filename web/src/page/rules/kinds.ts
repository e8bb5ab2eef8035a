// The kinds of clue that can be drawn: their names, what they mean, and how selected cells become one.

import type { CellName, Constraint } from "../../package/types.js";
import { cellName, placeOf } from "../shape.js";
import { type Sheet, shapeOf } from "../sheet.js";
import { capitalised, spaced } from "../words.js";
import { cellsOf, keyOf } from "./clues.js";
import { REGION } from "./regions.js";

/** The tools of index.html. */
export type Tool = "cage" | "line" | "dot" | "outside" | "cell" | "region";

/** The number that is written with a clue, and its key in JSON. */
interface Value {
  key: string;
  label: string;
  /** What the field starts with on a grid whose highest digit is that. */
  usual?: (highest: number) => number;
}

export interface Kind {
  tool: Tool;
  name: string;
  /** What all its clues have in JSON. */
  base: Constraint;
  help: string;
  value?: Value;
  /** The keys that state the cells, for each clue that they make. By default that is one clue's `cells`. */
  place?: (cells: CellName[], sheet: Sheet, value: number) => Partial<Constraint>[];
}

const SUM: Value = { key: "sum", label: "Sum" };
const difference = (usual: Value["usual"]): Value => ({ key: "difference", label: "Difference", usual });

function kind(tool: Tool, name: string, type: string, help: string, more: Partial<Kind> = {}): Kind {
  return { tool, name, base: { type }, help, ...more };
}

function edge(cells: CellName[]): Partial<Constraint>[] {
  if (cells.length !== 2) throw new Error("select the two cells on either side of it");
  return [{ cells }];
}

function eachCell(cells: CellName[]): Partial<Constraint>[] {
  return cells.map((cell) => ({ cell }));
}

function halves(cells: CellName[]): Partial<Constraint>[] {
  return [{ cells: cells.slice(0, cells.length / 2), copy: cells.slice(cells.length / 2) }];
}

function arrow(cells: CellName[], _: Sheet, bulb: number): Partial<Constraint>[] {
  return [{ bulb: cells.slice(0, bulb), cells: cells.slice(bulb) }];
}

function block(cells: CellName[]): Partial<Constraint>[] {
  if (cells.length !== 4) throw new Error("select the four cells around it");
  return [{ cells }];
}

/** The whole line that starts with the selected cells. One cell at the edge is enough if only one line starts there. */
function ray(steps: [down: number, right: number][]): Kind["place"] {
  return (cells, sheet) => {
    const shape = shapeOf(sheet);
    const [height = 9, width = 9] = sheet.puzzle.arrangement
      ? []
      : (sheet.puzzle.dimensions ?? [shape.rows, shape.columns]);
    const [row, column] = placeOf(cells[0] as CellName);
    const lines = steps.flatMap(([down, right]) => {
      const along = (distance: number) => cellName(row + distance * down, column + distance * right);
      const reach = Array.from({ length: Math.max(height, width) }, (_, distance) => along(distance));
      const end = reach.findIndex((cell) => !shape.cells.includes(cell));
      const line = end < 0 ? reach : reach.slice(0, end);
      const mayStart = cells.length > 1 || !shape.cells.includes(along(-1));
      return mayStart && cells.every((cell, index) => line[index] === cell) ? [line] : [];
    });
    const [line, other] = lines.length > 1 ? lines.filter(({ length }) => length > 1) : lines;
    if (!line || other) throw new Error("select the cell beside the clue, and then the next one that it looks at");
    return [{ cells: line }];
  };
}

const ACROSS = ray([
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
]);
const SLANTING = ray([
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
]);

// biome-ignore format: a table reads best with a row on each line.
export const KINDS: Kind[] = [
  kind("cage", "Killer cage", "cage", "Its digits differ and add up to the sum.", { value: SUM }),
  kind("cage", "Cage with no sum", "distinct", "Its digits differ."),
  kind("cage", "Sum with repeats", "sum", "Its digits add up to the sum, and may repeat.", { value: SUM }),
  kind("cage", "Clone", "clone", "Select a shape, and then its copy in the same order.", { place: halves }),

  kind("line", "Thermometer", "thermo", "Digits rise from the bulb, where the line starts."),
  kind("line", "Arrow", "arrow", "The digits on the shaft add up to the bulb, where the line starts.", { value: { key: "bulb", label: "Bulb cells", usual: () => 1 }, place: arrow }),
  kind("line", "Whisper", "whisper", "Neighbours differ by at least the difference.", { value: difference((highest) => Math.ceil(highest / 2)) }),
  kind("line", "Renban", "renban", "Its digits form a run, in any order."),
  kind("line", "Region sum line", "region-sum", "Its pieces between the borders of boxes have one sum."),
  kind("line", "Palindrome", "palindrome", "It reads the same from both ends."),
  kind("line", "Between line", "between", "The inner digits lie between those at the ends."),
  kind("line", "Slow thermometer", "slow-thermo", "Digits never fall from the bulb, where the line starts."),
  kind("line", "Double arrow", "double-arrow", "The ends add up to the same as the rest."),
  kind("line", "Zipper", "zipper", "Mirrored pairs have one sum, which is the middle digit if there is one."),
  kind("line", "Entropic line", "entropic", "Any three in a row are a low, a middle and a high digit."),
  kind("line", "Modular line", "modular", "Any so many in a row leave different remainders.", { value: { key: "modulus", label: "Modulus", usual: () => 3 } }),
  kind("line", "Nabner", "nabner", "Any two of its digits differ by 2 or more."),
  kind("line", "Lockout line", "lockout", "The ends differ by at least the difference, and the inner digits lie outside them.", { value: difference((highest) => Math.floor(highest / 2)) }),

  kind("dot", "White dot", "difference", "The two digits have this difference.", { value: difference(() => 1), place: edge }),
  kind("dot", "Black dot", "ratio", "One digit is so many times the other.", { value: { key: "ratio", label: "Ratio", usual: () => 2 }, place: edge }),
  kind("dot", "X", "xv", "The two digits add up to 10.", { base: { type: "xv", sum: 10 }, place: edge }),
  kind("dot", "V", "xv", "The two digits add up to 5.", { base: { type: "xv", sum: 5 }, place: edge }),
  kind("dot", "Greater than", "greater-than", "The cell that is selected first holds the greater digit.", { place: edge }),
  kind("dot", "Quadruple", "quadruple", "Select four cells around a corner. They hold these digits.", { value: { key: "digits", label: "Digits" }, place: block }),

  kind("outside", "Sandwich", "sandwich", "The digits between the lowest and the highest add up to the sum.", { value: SUM, place: ACROSS }),
  kind("outside", "Little killer", "little-killer", "The digits on the diagonal add up to the sum.", { value: SUM, place: SLANTING }),
  kind("outside", "X-sum", "x-sum", "If the first digit is X, the first X digits add up to the sum.", { value: SUM, place: ACROSS }),
  kind("outside", "Skyscraper", "skyscraper", "So many digits are greater than all before them.", { value: { key: "count", label: "Count" }, place: ACROSS }),

  kind("cell", "Odd", "odd", "Each holds an odd digit.", { place: eachCell }),
  kind("cell", "Even", "even", "Each holds an even digit.", { place: eachCell }),
  kind("cell", "Minimum", "minimum", "Each is less than its unmarked neighbours."),
  kind("cell", "Maximum", "maximum", "Each is greater than its unmarked neighbours."),
  kind("cell", "Counting circles", "counting-circles", "Select all the circles. A digit in one is the number of circles that hold it."),
  kind("cell", "Column indexer", "column-index", "Its digit is the column in which its own column's number stands in its row.", { place: eachCell }),
  kind("cell", "Row indexer", "row-index", "Its digit is the row in which its own row's number stands in its column.", { place: eachCell }),
  kind("cell", "Box indexer", "box-index", "Its digit is the place at which its own place's number stands in its box.", { place: eachCell }),

  kind("region", "Jigsaw region", REGION, "Regions take the place of the boxes. The last one draws itself."),
  kind("region", "Extra region", "distinct", "Its digits differ, and the boxes stay."),
];

/** The clues that the cells and the text of the value's field make. It fails with what is missing. */
export function made({ base, value, place }: Kind, cells: CellName[], text: string, sheet: Sheet): Constraint[] {
  if (cells.length === 0) throw new Error("select its cells first");
  const stated = value ? { [value.key]: valueIn(text, value, sheet) } : {};
  const places = place?.(cells, sheet, Number(text)) ?? [{ cells }];
  return places.map((where) => ({ ...base, ...stated, ...where }));
}

function valueIn(text: string, { key, label }: Value, sheet: Sheet): number | number[] {
  if (text.trim() === "") throw new Error(`type its ${label.toLowerCase()} first`);
  if (key === "digits" && /^[\d\s,]+$/.test(text)) {
    return (text.match(shapeOf(sheet).digits[1] > 9 ? /\d+/g : /\d/g) ?? []).map(Number);
  }
  if (!/^\s*\d{1,6}\s*$/.test(text)) throw new Error(`“${text}” is not a whole number that fits here`);
  return Number(text);
}

/** What the value's field holds for a clue of that kind. */
export function valueText(clue: Constraint, { value }: Kind): string {
  const stated = value && clue[value.key];
  if (!Array.isArray(stated)) return `${stated ?? ""}`;
  return value?.key === "bulb" ? `${stated.length}` : stated.join(" ");
}

/** The kind that would draw this very clue, if there is one. A sum with coefficients, for one, has none. */
export function kindOf(clue: Constraint, sheet: Sheet): Kind | undefined {
  const drawsIt = (kind: Kind) => {
    try {
      return made(kind, cellsOf(clue), valueText(clue, kind), sheet).map(keyOf).join() === keyOf(clue);
    } catch {
      return false;
    }
  };
  const [first, second] = KINDS.filter((kind) => kind.base.type === clue.type && drawsIt(kind));
  // A cage with no sum that holds every digit is an extra region.
  return second && cellsOf(clue).length === shapeOf(sheet).digits[1] ? second : first;
}

/** Such as "Killer cage 15 at r1c1". */
export function nameOf(clue: Constraint, sheet: Sheet): string {
  const [kind, [first, second]] = [kindOf(clue, sheet), cellsOf(clue)];
  const value = kind ? valueText(clue, kind) : "";
  const isUsual = value === `${kind?.value?.usual?.(shapeOf(sheet).digits[1])}`;
  const where = kind?.place === edge ? `${first}–${second}` : first;
  return [kind?.name ?? capitalised(spaced(clue.type)), !isUsual && value, first && `at ${where}`]
    .filter(Boolean)
    .join(" ");
}
