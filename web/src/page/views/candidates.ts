import { callout, element, fill } from "../dom.js";
import { BLANK } from "../shape.js";
import { givensOf } from "../sheet.js";
import { counted } from "../words.js";
import type { View } from "./view.js";

export const showCandidates: View = async ({ board, history, runner, panel }) => {
  const { puzzle } = history.sheet;
  const { candidates, verdict, finished } = await runner.run("Finding the candidates", "candidates", puzzle);
  if (verdict === "unsolvable") {
    fill(panel, element("p", {}, "With no solution, no cell has a candidate."));
    return;
  }
  board.paint({ candidates });
  if (!finished) {
    fill(panel, callout("doubtful", "Time ran out. Each small digit is a true candidate, but there may be more."));
    return;
  }
  const givens = givensOf(history.sheet);
  // Extra cells that are mere working have no candidates.
  const blanks = candidates.filter((digits, index) => givens[index] === BLANK && digits.length > 0);
  const open = blanks.filter((digits) => digits.length > 1).length;
  const summary = open === 0 ? "Every cell is settled" : `${open} of ${counted(blanks.length, "blank")} are still open`;
  fill(
    panel,
    element("h3", {}, summary),
    element(
      "p",
      { class: "muted" },
      "Each small digit stands in that cell in at least one solution. ",
      open > 0 && "Give any one of them, and the puzzle still has a solution.",
    ),
  );
};
