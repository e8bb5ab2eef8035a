import type { CellDigit } from "../../package/types.js";
import { button, callout, element, fill } from "../dom.js";
import { BLANK } from "../shape.js";
import { givensOf, withDigits } from "../sheet.js";
import { counted } from "../words.js";
import type { Stage, View } from "./view.js";

const MOST_LISTED = 24;

export const showCandidates: View = async (stage) => {
  const { board, history, runner, panel } = stage;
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
  if (verdict === "multiple") await showDeciding(stage, candidates);
};

/** The digits that would each make the puzzle unique. They take longer to find than the candidates do. */
async function showDeciding({ board, history, runner, panel }: Stage, candidates: number[][]): Promise<void> {
  const counting = { counts: true, limit: 2 };
  const found = await runner.run("Looking for the digits that decide it", "candidates", history.sheet.puzzle, counting);
  const { making_unique: ringed = [], finished } = found;
  const item = (clue: CellDigit) => {
    const give = () => {
      history.edit(withDigits(history.sheet, [clue]));
      board.focus();
    };
    const name = `${clue.digit} at ${clue.cell}`;
    return element("li", {}, board.pointFrom(button(name, give, { "aria-label": `Give ${name}` }), [clue.cell]));
  };
  const none = finished
    ? "No one digit would make it unique."
    : "Time ran out in the search for a digit that decides it.";
  board.paint({ candidates, ringed });
  if (ringed.length === 0) {
    panel.append(element("p", { class: "muted" }, none));
    return;
  }
  panel.append(
    element("h3", {}, `${counted(ringed.length, "digit")}${finished ? "" : " or more"} would make it unique`),
    element("p", { class: "muted" }, "Each is ringed in green, and is enough alone. Choose one to give it."),
    element("ul", { class: "chips" }, ...ringed.slice(0, MOST_LISTED).map(item)),
  );
}
