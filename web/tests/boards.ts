// Boards that are not one square grid.

const CORNERS = [
  [0, 0],
  [0, 12],
  [6, 6],
  [12, 0],
  [12, 12],
] as const;

/** A Samurai's canvas as text, with a space for each gap. */
function canvas(symbolAt: (row: number, column: number) => string): string {
  const isNear = (start: number, at: number) => start <= at && at < start + 9;
  const symbol = (row: number, column: number) =>
    CORNERS.some(([top, left]) => isNear(top, row) && isNear(left, column)) ? symbolAt(row, column) : " ";
  const lines = Array.from({ length: 21 }, (_, line) => line);
  return lines.map((row) => lines.map((column) => symbol(row, column)).join("")).join("\n");
}

/** Any nine rows and columns of this pattern that start at a box are a solved grid. */
const digit = (row: number, column: number) => `${(((row % 3) * 3 + Math.floor(row / 3) + column) % 9) + 1}`;

export const lineOf = (text: string) => text.replace(/\s/g, "");
export const SAMURAI = canvas((row, column) => ((row * row + column) % 4 === 0 ? "." : digit(row, column)));
export const SAMURAI_SOLUTION = lineOf(canvas(digit));
/** With gaps that look like blanks and givens in the middle alone, this may be a Windmill too. */
export const SAMURAI_OR_OTHER = canvas((row, column) =>
  [row, column].every((at) => at >= 6 && at < 15) ? digit(row, column) : ".",
).replaceAll(" ", ".");

const ISS = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";
/** Two rows of the digits 0 to 2, and an extra cell that equals r2c3. The one solution is 012, 120 and 0. */
export const FROM_ZERO = `${ISS}.Shape~2x3~0-2.Var~S~copy~1.~R1C1_0~R1C2_1~R2C1_1.SameValues~2~R2C3~VS1`;
