// The rules for the whole grid, its boxes and its board.

import type { Constraint, NamedRule, PuzzleJson } from "../../package/types.js";
import { BOARDS, boardOf, emptySheet } from "../boards.js";
import { at } from "../cursor.js";
import { byId, element, fill, remark } from "../dom.js";
import type { History } from "../history.js";
import { boxShapes, cleared, type Sheet, shapeOf, usualBoxes } from "../sheet.js";
import { counted, sentence } from "../words.js";
import { cluesOf, keyOf, movedTo, restated, withBoxes, withClues } from "./clues.js";

/** A rule is the library's name for it, which may stand for other constraints on each board, or its constraints. */
const SWITCHES: Record<string, NamedRule | Constraint[]> = {
  "Both diagonals": "diagonals",
  Windoku: "windoku",
  "Diagonal ↘": [{ type: "main-diagonal" }],
  "Diagonal ↗": [{ type: "anti-diagonal" }],
  "Anti-knight": "anti-knight",
  "Anti-king": "anti-king",
  "Disjoint groups": "disjoint-groups",
  "Non-consecutive": "non-consecutive",
  "All black dots given": [{ type: "no-ratio", ratio: 2 }],
  "All X and V given": [5, 10].map((sum) => ({ type: "no-xv", sum })),
};

/** The constraints that a switch comes to on the sheet's board. It fails where the rule means nothing. */
async function constraintsOf(rule: NamedRule | Constraint[], sheet: Sheet): Promise<Constraint[]> {
  if (typeof rule !== "string") return rule;
  const empty = cleared(sheet);
  return cluesOf(await restated(empty, empty.puzzle, [rule]));
}

export class WholeGrid {
  readonly #history: History;
  readonly #boxes = byId<HTMLSelectElement>("boxes");
  readonly #board = byId<HTMLSelectElement>("board-choice");
  readonly #switches = new Map<HTMLInputElement, NamedRule | Constraint[]>();

  constructor(history: History) {
    this.#history = history;
    for (const [label, rule] of Object.entries(SWITCHES)) {
      const input = element("input", { type: "checkbox" });
      input.addEventListener("change", () => this.#change((sheet) => switched(sheet, rule, input.checked)));
      this.#switches.set(input, rule);
      byId("switches").append(element("label", { class: "check" }, input, label));
    }
    this.#boxes.addEventListener("change", () => {
      const { value } = this.#boxes;
      this.#change((sheet) => withBoxes(sheet, value === "none" ? value : (JSON.parse(value) as PuzzleJson["box"])));
    });
    this.#board.addEventListener("change", () => this.#changeBoard(this.#board.value));
  }

  /** Brings the controls into line with the sheet. */
  async refresh(): Promise<void> {
    const { sheet } = this.#history;
    this.#listBoxes(sheet);
    const board = boardOf(sheet);
    const options = Object.entries(BOARDS).map(([value, label]) => new Option(label, value));
    fill(this.#board, ...options, board === undefined && new Option("This board", ""));
    this.#board.value = board ?? "";
    const present = new Set(cluesOf(sheet).map(keyOf));
    for (const [input, rule] of this.#switches) {
      const constraints = await constraintsOf(rule, sheet).catch(() => []);
      input.checked = constraints.length > 0 && constraints.every((clue) => present.has(keyOf(clue)));
    }
  }

  #listBoxes(sheet: Sheet): void {
    const { box, regions, houses, dimensions, arrangement } = sheet.puzzle;
    const { rows, columns } = shapeOf(sheet);
    const size = arrangement ? 9 : Math.max(...(dimensions ?? [rows, columns]));
    const options = boxShapes(size).map((shape) => new Option(shape.join("×"), JSON.stringify(shape)));
    const hasRegions = regions !== undefined || sheet.unfinished !== undefined;
    fill(this.#boxes, ...options, new Option("No boxes", "none"), hasRegions && new Option("Jigsaw regions", "jigsaw"));
    const stated = box ?? houses ?? usualBoxes(size);
    this.#boxes.value = hasRegions ? "jigsaw" : typeof stated === "string" ? stated : JSON.stringify(stated);
  }

  async #change(edit: (sheet: Sheet) => Promise<Sheet>): Promise<void> {
    try {
      this.#history.edit(await edit(this.#history.sheet));
    } catch (error) {
      remark(sentence((error as Error).message));
      await this.refresh();
    }
  }

  async #changeBoard(board: string): Promise<void> {
    const [moved, lost] = await movedTo(this.#history.sheet, await emptySheet(board));
    this.#history.edit(moved, at(0));
    if (lost > 0) remark(`${counted(lost, "clue")} had no place on this board. Undo brings all back.`);
  }
}

async function switched(sheet: Sheet, rule: NamedRule | Constraint[], isOn: boolean): Promise<Sheet> {
  const constraints = await constraintsOf(rule, sheet);
  return withClues(sheet, constraints, isOn ? constraints : []);
}
