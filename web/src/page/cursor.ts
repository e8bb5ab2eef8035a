// What a key does to the givens and to the cursor. Typing overwrites and moves on, as it would in a text.

import { BLANK, canvasOf, digitOfSymbol } from "./shape.js";
import { type Sheet, shapeOf, withDigits } from "./sheet.js";

export interface Cursor {
  /** The cell that the next digit goes to, in board order. After the last cell it is the number of cells. */
  index: number;
  /** What brought it there. */
  after: "move" | "entry" | "erasure";
  /** On a grid with digits above 9: the first three keys since the last space. */
  word?: string;
}

/** All that an edit changes, and so all that its undo restores. */
export interface Draft {
  sheet: Sheet;
  cursor: Cursor;
}

/** The draft after a key, and why the key did less than it seems to ask for. */
export type Outcome = Draft & { remark?: string };

/** A key that is a digit of the board is no blank there. */
const BLANK_KEYS = [" ", "0", ".", "-"];
const SEPARATORS = [" ", ","];
const AT_THE_END = "That was the last cell. Choose a cell to change it.";
const ONLY_SEPARATES = "On this grid a space only parts two numbers. Type a full stop for a blank.";

export function at(index: number): Cursor {
  return { index, after: "move" };
}

export function hasLongDigits(sheet: Sheet): boolean {
  return shapeOf(sheet).digits[1] > 9;
}

/** Extra cells cannot be typed in. */
function cellCount({ puzzle }: Sheet): number {
  return puzzle.givens.length;
}

/** Nothing for a key that types nothing. */
export function typed(draft: Draft, key: string): Outcome | undefined {
  const { sheet, cursor } = draft;
  if (hasLongDigits(sheet) && SEPARATORS.includes(key)) {
    return { sheet, cursor: { ...cursor, word: undefined }, remark: cursor.word ? undefined : ONLY_SEPARATES };
  }
  const digit = digitOfKey(key, sheet);
  if (digit === undefined) {
    return /^[\p{L}\d]$/u.test(key) ? { ...draft, remark: `${key} is not a digit of this grid.` } : undefined;
  }
  return hasLongDigits(sheet) ? inWord(draft, key, digit) : entered(draft, digit);
}

/** Null is a blank. */
function digitOfKey(key: string, sheet: Sheet): number | null | undefined {
  const [digit, [lowest, highest]] = [digitOfSymbol(key), shapeOf(sheet).digits];
  if (digit !== undefined && digit >= lowest && digit <= highest) return digit;
  return BLANK_KEYS.includes(key) ? null : undefined;
}

/**
 * Large grids are written in two ways: numbers apart (`16 9 . 12`), or a sign for each cell (`G9..12.`). So two figures
 * are one number while they are a whole word, and become two cells if the word goes on.
 */
function inWord(draft: Draft, key: string, digit: number | null): Outcome {
  const { sheet, cursor } = draft;
  const before = cursor.word ?? "";
  const word = (before + key).slice(0, 3);
  const isNumber = (keys: string) => /^[1-9]\d$/.test(keys) && Number(keys) <= shapeOf(sheet).digits[1];
  const fromLastCell = { sheet, cursor: at(cursor.index - 1) };
  let outcome: Outcome;
  if (isNumber(word)) {
    outcome = entered(fromLastCell, Number(word));
  } else if (isNumber(before) && cursor.index < cellCount(sheet)) {
    const digits = [...before].map((figure) => digitOfKey(figure, sheet) ?? null);
    outcome = [...digits, digit].reduce<Outcome>((last, next) => entered(last, next), fromLastCell);
  } else {
    outcome = entered(draft, digit);
  }
  return { ...outcome, cursor: { ...outcome.cursor, word } };
}

/** Writes a digit or a blank, and moves on. */
export function entered({ sheet, cursor }: Draft, digit: number | null): Outcome {
  if (cursor.index >= cellCount(sheet)) return { sheet, cursor, remark: AT_THE_END };
  return { sheet: written(sheet, cursor.index, digit), cursor: { index: cursor.index + 1, after: "entry" } };
}

function written(sheet: Sheet, index: number, digit: number | null): Sheet {
  const cell = index < cellCount(sheet) ? shapeOf(sheet).cells[index] : undefined;
  return cell ? withDigits(sheet, [{ cell, digit }]) : sheet;
}

/** Delete: erases the cell at the cursor. */
export function deleted({ sheet, cursor }: Draft): Draft {
  return { sheet: written(sheet, cursor.index, null), cursor: at(cursor.index) };
}

/** Backspace: erases what was just typed, or else the given at the cursor, or else the cell before it. */
export function backspaced({ sheet, cursor }: Draft): Draft {
  const isOnGiven = (sheet.puzzle.givens[cursor.index] ?? BLANK) !== BLANK;
  const index = cursor.after !== "entry" && isOnGiven ? cursor.index : Math.max(0, cursor.index - 1);
  return { sheet: written(sheet, index, null), cursor: { index, after: "erasure" } };
}

/** The Erase button: a cell that was chosen is the one that is meant, and otherwise it works as Backspace. */
export function erased(draft: Draft): Draft {
  return draft.cursor.after === "move" ? deleted(draft) : backspaced(draft);
}

/** Nothing for a key that does not move the cursor. */
export function moved({ sheet, cursor }: Draft, key: string): Cursor | undefined {
  const count = cellCount(sheet);
  const from = Math.min(cursor.index, count - 1);
  const canvas = canvasOf(shapeOf(sheet));
  const existing = (places: (number | undefined)[] = []) => places.filter((index) => index !== undefined);
  const line = canvas.findIndex((places) => places.includes(from));
  const [row, across] = [existing(canvas[line]), canvas[line]?.indexOf(from) ?? 0];
  const column = existing(canvas.map((places) => places[across]));
  // After a row's last digit the next row has already begun, and Enter must not skip it.
  const hasWrapped = cursor.after === "entry" && cursor.index === row[0];
  const targets = new Map([
    ["ArrowLeft", Math.max(0, cursor.index - 1)],
    ["ArrowRight", Math.min(from + 1, count - 1)],
    ["ArrowUp", column.findLast((index) => index < from)],
    ["ArrowDown", column.find((index) => index > from)],
    ["Home", row[0]],
    ["End", row.at(-1)],
    ["Enter", hasWrapped ? from : (existing(canvas.slice(line + 1).flat())[0] ?? count)],
  ]);
  return targets.has(key) ? at(targets.get(key) ?? from) : undefined;
}
