// The tools that add, change and remove a clue on the selected cells.

import type { CellName, Constraint } from "../../package/types.js";
import type { Board } from "../board.js";
import { at, moved } from "../cursor.js";
import { button, byId, element, fill, isForAField, onClick, remark } from "../dom.js";
import type { History } from "../history.js";
import { load, save } from "../storage.js";
import { counted, sentence } from "../words.js";
import { cellsOf, cluesOf, keyOf, withClues } from "./clues.js";
import { KINDS, type Kind, kindOf, made, nameOf, type Tool, valueText } from "./kinds.js";
import { displaced } from "./overlaps.js";
import { showOverlay } from "./overlay.js";
import { REGION } from "./regions.js";
import { Selection } from "./selection.js";
import { WholeGrid } from "./whole.js";

const MOST_CLUES_LISTED = 120;
/** The kinds that cannot share a cell with their like, so that a tap on one can only mean that one. */
const CHOSEN_BY_A_TAP = ["cage", REGION];
const HOW: Record<Tool, string> = {
  cage: "Drag over its cells, or tap each.",
  line: "Drag along it, or tap its cells in order.",
  dot: "Select the cells that it joins.",
  outside: "Select the cell beside the clue. For a diagonal, or in a corner, select the next one too.",
  cell: "Select the cells to mark.",
  region: "Drag over its cells, or tap each.",
};

export class Drawing {
  readonly #board: Board;
  readonly #history: History;
  readonly #selection: Selection;
  readonly #whole: WholeGrid;
  readonly #kinds = byId<HTMLSelectElement>("kind");
  readonly #value = byId<HTMLInputElement>("value");
  #kind = KINDS[0] as Kind;
  /** The clue that is being changed. */
  #chosen?: Constraint;

  constructor(board: Board, history: History) {
    this.#board = board;
    this.#history = history;
    this.#whole = new WholeGrid(history);
    this.#selection = new Selection(board, {
      isOn: () => this.isOn && radio("tool").value !== "grid",
      isALine: () => this.#kind.tool === "line",
      onTap: (cell) => this.#tap(cell),
      onDrag: (cell) => history.move(at(board.shape.cells.indexOf(cell))),
    });
    byId("modes").addEventListener("change", () => this.switchOn(this.isOn));
    byId("tools").addEventListener("change", () => this.#takeTool(radio("tool").value));
    this.#kinds.addEventListener("change", () => this.#take(KINDS[Number(this.#kinds.value)] as Kind));
    byId("clue-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#commit();
    });
    onClick("remove-clue", () => this.#remove());
    onClick("deselect", () => this.#deselect());
    addEventListener("keydown", (event) => this.#onKey(event));
    // As under the keypad: the next space or Enter is meant for the grid.
    for (const id of ["modes", "tools", "clue-actions", "clue-list"]) {
      byId(id).addEventListener("click", (event) => event.detail > 0 && board.focus({ preventScroll: true }));
    }
    radio("mode", load("mode", ["sessionStorage"]) ?? "givens").checked = true;
    radio("tool", this.#kind.tool).checked = true;
    this.#take(this.#kind);
  }

  /** Whether the grid takes rules, and not givens. */
  get isOn(): boolean {
    return radio("mode").value === "rules";
  }

  switchOn(isOn: boolean): void {
    radio("mode", isOn ? "rules" : "givens").checked = true;
    save("mode", radio("mode").value, ["sessionStorage"]);
    remark();
    this.refresh();
  }

  /** Starts afresh on another sheet, whose cells and clues may not be those that were selected. */
  refresh(): void {
    byId("workspace").dataset.mode = radio("mode").value;
    this.#deselect();
    if (this.isOn) this.#whole.refresh();
  }

  /** Shows the cursor and the selection, and what can be done with them. */
  show(): void {
    const { cells } = this.#selection;
    const { sheet, cursor } = this.#history;
    const isOrdered = ["line", "outside"].includes(this.#kind.tool) || this.#kind.base.type === "greater-than";
    this.#board.showCursor(cursor, this.isOn ? cells : undefined);
    byId("cells").ariaMultiSelectable = `${this.isOn}`;
    showOverlay(sheet.unfinished ?? [], cells, isOrdered);
    if (!this.isOn) return;

    const isForTheGrid = radio("tool").value === "grid";
    const isDrawable = !this.#chosen || kindOf(this.#chosen, sheet) !== undefined;
    byId("whole-grid").hidden = !isForTheGrid;
    byId("clue-form").hidden = isForTheGrid;
    for (const id of ["clue-fields", "clue-help", "add-clue"]) byId(id).hidden = !isDrawable;
    byId("add-clue").textContent = this.#chosen ? "Change" : "Add";
    byId("remove-clue").hidden = !this.#chosen;
    byId("deselect").hidden = !this.#chosen && cells.length === 0;
    byId("selected").textContent = cells.length > 0 ? counted(new Set(cells).size, "cell") : "";
    this.#listClues();
  }

  /** All the clues, or those on the selected cells. */
  #listClues(): void {
    const [{ sheet }, { cells }] = [this.#history, this.#selection];
    const isMeant = (clue: Constraint) => cells.length === 0 || cellsOf(clue).some((cell) => cells.includes(cell));
    const clues = cluesOf(sheet).filter(isMeant);
    const chip = (clue: Constraint) => {
      const isChosen = this.#chosen !== undefined && keyOf(clue) === keyOf(this.#chosen);
      const choose = () => {
        this.#choose(clue);
        this.#board.focus({ preventScroll: true });
      };
      const control = button(nameOf(clue, sheet), choose, { "aria-pressed": `${isChosen}` });
      return element("li", {}, this.#board.pointFrom(control, cellsOf(clue)));
    };
    const unlisted = clues.length - MOST_CLUES_LISTED;
    fill(
      byId("clue-list"),
      ...clues.slice(0, MOST_CLUES_LISTED).map(chip),
      unlisted > 0 && element("li", { class: "muted" }, `and ${unlisted} more: select a cell to see its clues`),
    );
    byId("clues").hidden = clues.length === 0;
    byId("clues-heading").textContent = cells.length > 0 ? "Clues on these cells" : "Choose a clue to change or remove";
  }

  #takeTool(tool: string): void {
    const kind = KINDS.find((it) => it.tool === tool);
    // The cells stay for a clue of another sort, which is added beside the chosen one.
    this.#chosen = undefined;
    if (kind) this.#take(kind);
    else this.#deselect();
  }

  #take(kind: Kind): void {
    const { tool, value, help } = kind;
    const options = KINDS.map((it, index) => it.tool === tool && new Option(it.name, `${index}`, false, it === kind));
    if (tool !== this.#kind.tool || this.#kinds.length === 0) fill(this.#kinds, ...options);
    this.#kind = kind;
    this.#kinds.value = `${KINDS.indexOf(kind)}`;
    this.#value.value = `${value?.usual?.(this.#board.shape.digits[1]) ?? ""}`;
    byId("value-field").hidden = !value;
    byId("value-label").textContent = value?.label ?? "";
    byId("clue-help").textContent = help.startsWith("Select") ? help : `${HOW[tool]} ${help}`;
    this.show();
  }

  #choose(clue: Constraint): void {
    const kind = kindOf(clue, this.#history.sheet);
    [this.#chosen, this.#selection.cells] = [clue, cellsOf(clue)];
    radio("tool", (kind ?? this.#kind).tool).checked = true;
    this.#take(kind ?? this.#kind);
    if (kind) this.#value.value = valueText(clue, kind);
  }

  #deselect(): void {
    [this.#chosen, this.#selection.cells] = [undefined, []];
    this.#take(this.#kind);
  }

  #cluesAt(cell: CellName): Constraint[] {
    return cluesOf(this.#history.sheet).filter((clue) => cellsOf(clue).includes(cell));
  }

  #tap(cell: CellName): void {
    const { type } = this.#kind.base;
    const isChoosing = this.#selection.cells.length === 0 && CHOSEN_BY_A_TAP.includes(type);
    const clue = isChoosing ? this.#cluesAt(cell).find((it) => it.type === type) : undefined;
    remark();
    if (clue) this.#choose(clue);
    else this.#selection.toggle(cell);
    this.show();
  }

  #commit(): Promise<void> {
    const [{ sheet }, chosen] = [this.#history, this.#chosen ? [this.#chosen] : []];
    return this.#edit(() => {
      if (this.#chosen && !kindOf(this.#chosen, sheet)) throw new Error("this clue can be removed, but not changed");
      const added = made(this.#kind, this.#selection.cells, this.#value.value, sheet);
      return [[...chosen, ...displaced(cluesOf(sheet), chosen, added)], added];
    });
  }

  #remove(): Promise<void> {
    return this.#edit(() => {
      if (!this.#chosen) throw new Error("choose the clue to remove first");
      return [[this.#chosen], []];
    });
  }

  async #edit(plan: () => [removed: Constraint[], added: Constraint[]]): Promise<void> {
    try {
      this.#history.edit(await withClues(this.#history.sheet, ...plan()));
      this.#deselect();
      this.#board.focus({ preventScroll: true });
    } catch (error) {
      remark(sentence((error as Error).message));
    }
  }

  #onKey(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
    if (!this.isOn || byId("workspace").hidden || ctrlKey || metaKey || altKey) return;
    if (isForAField(event) && !(target === this.#value && key === "Escape")) return;
    if (key === "Escape" && (this.#chosen || this.#selection.cells.length > 0)) {
      event.preventDefault();
      this.#deselect();
      this.#board.focus({ preventScroll: true });
    } else if (/^\d$/.test(key)) {
      this.#typeValue();
    } else if (this.#board.hasFocus && this.#onKeyInGrid(key, shiftKey)) {
      event.preventDefault();
    }
  }

  /** The key goes on to the field that this gives the focus to. */
  #typeValue(): void {
    if (this.#selection.cells.length === 0 || !this.#kind.value) {
      remark("The grid takes rules now. Choose Givens to type digits into it.");
      return;
    }
    this.#value.focus({ preventScroll: true });
    this.#value.select();
  }

  #onKeyInGrid(key: string, isExtending: boolean): boolean {
    const { cells } = this.#board.shape;
    const { sheet, cursor } = this.#history;
    const here = cells[Math.min(cursor.index, sheet.puzzle.givens.length - 1)] as CellName;
    const next = moved(this.#history, key);
    if (key === "Enter") this.#enter(here);
    else if (key === " ") this.#tap(here);
    else if (key === "Delete" || key === "Backspace") this.#remove();
    else if (next) {
      if (isExtending && key.startsWith("Arrow")) this.#selection.extend(here, cells[next.index] as CellName);
      this.#history.move(next);
    } else return false;
    return true;
  }

  /** Enter ends a clue. With nothing selected it chooses the one at the cursor. */
  #enter(here: CellName): void {
    const clues = this.#cluesAt(here);
    const clue = clues.find(({ type }) => type === this.#kind.base.type) ?? clues.at(-1);
    if (this.#selection.cells.length === 0 && clue) this.#choose(clue);
    else this.#commit();
  }
}

/** The button of that group with that value, or else the one that is checked. */
function radio(group: string, value?: string): HTMLInputElement {
  return document.querySelector(`[name=${group}]${value ? `[value=${value}]` : ":checked"}`) as HTMLInputElement;
}
