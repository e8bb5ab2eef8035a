// The cells of a picture that were not read for sure. Each waits for the user's word.

import { at, type Cursor, type Draft } from "./cursor.js";
import { type Sheet, shapeOf } from "./sheet.js";

/** On the first doubtful cell from that index on, and round again. */
export function firstDoubt(sheet: Sheet, from = 0): Cursor | undefined {
  const { cells } = shapeOf(sheet);
  const indices = (sheet.doubtful ?? []).map((cell) => cells.indexOf(cell)).sort((one, other) => one - other);
  const index = indices.find((it) => it >= from) ?? indices[0];
  return index === undefined ? undefined : at(index);
}

/** Where the cursor goes when a key has settled the doubtful cell that it was put on. A number may not be whole yet. */
export function nextDoubt(before: Draft, after: Draft): Cursor | undefined {
  const hasSettled = after.sheet.doubtful?.length !== before.sheet.doubtful?.length;
  const isMending = hasSettled && before.cursor.after === "move" && !after.cursor.word;
  return isMending ? firstDoubt(after.sheet, before.cursor.index) : undefined;
}
