import type { CellName, Constraint } from "../../package/types.js";
import { button, callout, element, fill, showProblem } from "../dom.js";
import { cellsOf, restated, withClues } from "../rules/clues.js";
import { nameOf } from "../rules/kinds.js";
import { digitsOf } from "../shape.js";
import { givensOf, withDigits } from "../sheet.js";
import { counted } from "../words.js";
import type { View } from "./view.js";

export const showNeedless: View = async ({ board, history, runner, panel }) => {
  const { puzzle } = history.sheet;
  const { givens, constraints, verdict, finished } = await runner.run("Finding the needless clues", "needless", puzzle);
  if (verdict !== "unique") {
    fill(panel, element("p", {}, "Clues can be spared only from a puzzle that is known to have exactly one solution."));
    return;
  }
  const total = givens.length + constraints.length;
  const digits = digitsOf(givensOf(history.sheet));

  const givenItem = (cell: CellName) => {
    const remove = () => {
      history.edit(withDigits(history.sheet, [{ cell, digit: null }]));
      board.focus();
    };
    const name = `${digits[board.shape.cells.indexOf(cell)]} at ${cell}`;
    return element("li", {}, board.pointFrom(button(name, remove, { "aria-label": `Remove ${name}` }), [cell]));
  };
  const constraintItem = (clue: Constraint) => {
    const remove = async () => {
      // The report spells a clue as the library does, and the sheet may not.
      history.edit(await withClues(await restated(history.sheet, history.sheet.puzzle), [clue]));
      board.focus();
    };
    const name = nameOf(clue, history.sheet);
    const control = button(name, () => remove().catch(showProblem), { "aria-label": `Remove ${name}` });
    return element("li", {}, board.pointFrom(control, cellsOf(clue)));
  };

  const isMinimal = total === 0 && finished;
  const advice = isMinimal
    ? "Take away any one, and the puzzle has more than one solution."
    : "Any one of them could go and leave exactly one solution, but perhaps not two together.";
  board.paint({ alternate: givens }, { alternate: "needless" });
  fill(
    panel,
    element("h3", {}, isMinimal ? "Every clue is needed" : counted(total, "needless clue")),
    element("p", { class: "muted" }, advice, total > 0 && " Choose one to remove it."),
    !finished && callout("doubtful", "Time ran out, so there may be more."),
    element("ul", { class: "chips" }, ...constraints.map(constraintItem), ...givens.map(givenItem)),
  );
};
