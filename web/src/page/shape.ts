// Where a board's cells lie, and how its digits are written.

import type { CellName, GridLine, Shape } from "../package/types.js";

/** A digit's symbol in a grid line is at its index. */
const SYMBOLS = "0123456789ABCDEFGHIJKLMNOP";
export const BLANK = ".";

/** One square grid with the digits from 1. */
export function squareShape(size: number): Shape {
  const cells = Array.from({ length: size * size }, (_, at) => cellName(Math.floor(at / size), at % size));
  return { rows: size, columns: size, digits: [1, size], cells };
}

/** The row and the column count from 0. */
export function cellName(row: number, column: number): CellName {
  return `r${row + 1}c${column + 1}`;
}

/** The row and the column, from 0, of a cell of the grids. */
export function placeOf(name: CellName): [row: number, column: number] {
  const [row = 0, column = 0] = name.slice(1).split("c").map(Number);
  return [row - 1, column - 1];
}

/** The cells that a sentence of the library names. */
export function cellsNamedIn(text = ""): CellName[] {
  return (text.match(/\br\d+c\d+\b/g) ?? []) as CellName[];
}

/** For each row of the canvas, the index of each cell in board order, and nothing for a gap between grids. */
export function canvasOf({ rows, columns, cells }: Shape): (number | undefined)[][] {
  const indices = new Map(cells.map((name, index) => [name, index]));
  const line = (row: number) => Array.from({ length: columns }, (_, column) => indices.get(cellName(row, column)));
  return Array.from({ length: rows }, (_, row) => line(row));
}

/** A blank has no digit. */
export function digitsOf(line: GridLine): (number | undefined)[] {
  return [...line].map(digitOfSymbol);
}

export function digitOfSymbol(symbol: string): number | undefined {
  const digit = symbol.length === 1 ? SYMBOLS.indexOf(symbol.toUpperCase()) : -1;
  return digit < 0 ? undefined : digit;
}

/** Null is a blank, and so is 0 on a board that has no such digit. */
export function symbolOf(digit: number | null, { digits: [lowest] }: Shape): string {
  return digit === null || digit < lowest ? BLANK : SYMBOLS.charAt(digit);
}
