// What becomes of the clues that stand where a new one is drawn.

import type { Constraint } from "../../package/types.js";
import { cellsOf, edgeOf, keyOf } from "./clues.js";

/** Kinds of which a place has room for one. */
const RIVALS = [
  ["difference", "ratio", "xv", "greater-than"],
  ["odd", "even"],
  ["quadruple"],
  ["sandwich"],
  ["little-killer"],
  ["x-sum"],
  ["skyscraper"],
];
/** A clue of these at the other end of the same line is another clue. */
const DIRECTED = ["x-sum", "skyscraper"];

/** The clues that the added ones replace. It fails for a cage on another's cell, which is a slip in nearly any killer. */
export function displaced(clues: Constraint[], changed: Constraint[], added: Constraint[]): Constraint[] {
  const staying = clues.filter((clue) => !changed.some((it) => keyOf(it) === keyOf(clue)));
  const caged = (list: Constraint[]) => list.filter(({ type }) => type === "cage").flatMap(cellsOf);
  const overlapsAlready = new Set(caged(clues)).size < caged(clues).length;
  const shared = caged(added).find((cell) => caged(staying).includes(cell));
  if (shared && !overlapsAlready) throw new Error(`${shared} is in another cage. Change that one first`);
  return staying.filter((clue) => added.some((it) => keyOf(it) === keyOf(clue) || areRivals(it, clue)));
}

function areRivals(one: Constraint, other: Constraint): boolean {
  const place = (clue: Constraint) => (DIRECTED.includes(clue.type) ? cellsOf(clue).join() : edgeOf(cellsOf(clue)));
  return RIVALS.some((kinds) => kinds.includes(one.type) && kinds.includes(other.type)) && place(one) === place(other);
}
