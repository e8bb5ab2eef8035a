// Takes keys, clicks and taps to the model of typing in `cursor.ts`.

import type { Board } from "./board.js";
import { at, backspaced, deleted, entered, erased, hasLongDigits, moved, type Outcome, typed } from "./cursor.js";
import { button, byId, fill, isForAField, onClick, remark } from "./dom.js";
import { nextDoubt } from "./doubts.js";
import type { History } from "./history.js";
import type { Drawing } from "./rules/drawing.js";
import { cleared } from "./sheet.js";

const HELP = {
  short: "Type or tap the digits row by row. Space leaves a blank.",
  long: "Type numbers with spaces between (16 9 . 12), or one sign a cell with A for 10 (G9.C). A full stop leaves a blank.",
};

export class Typing {
  readonly #board: Board;
  readonly #history: History;
  readonly #drawing: Drawing;

  constructor(board: Board, history: History, drawing: Drawing) {
    this.#board = board;
    this.#history = history;
    this.#drawing = drawing;
    board.onChoose((index) => history.move(at(index)));
    addEventListener("keydown", (event) => this.#onKey(event));
    onClick("blank", () => this.#apply(entered(history, null)));
    onClick("erase", () => this.#apply(erased(history)));
    onClick("clear", () => history.edit(cleared(history.sheet), at(0)));
    onClick("undo", () => history.undo());
    onClick("redo", () => history.redo());
    // A button that kept the focus would take the next space as another click. One that a key pressed does keep it.
    byId("controls").addEventListener("click", (event) => event.detail > 0 && board.focus({ preventScroll: true }));
  }

  /** Brings the keypad, its buttons and the help into line with the sheet. */
  refresh(): void {
    const [lowest, highest] = this.#board.shape.digits;
    const digits = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index);
    if (byId("keypad").textContent !== digits.join("")) {
      const key = (digit: number) => button(`${digit}`, () => this.#apply(entered(this.#history, digit)));
      fill(byId("keypad"), ...digits.map(key));
    }
    byId("typing-help").textContent = HELP[hasLongDigits(this.#history.sheet) ? "long" : "short"];
    // Unlike `disabled`, this does not throw the focus off a button that has just done its last step.
    byId("undo").setAttribute("aria-disabled", `${!this.#history.canUndo}`);
    byId("redo").setAttribute("aria-disabled", `${!this.#history.canRedo}`);
  }

  #apply(outcome: Outcome): void {
    this.#history.edit(outcome.sheet, nextDoubt(this.#history, outcome) ?? outcome.cursor);
    remark(outcome.remark);
  }

  #onKey(event: KeyboardEvent): void {
    if (isForAField(event) || byId("workspace").hidden || event.altKey || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey) {
      if (this.#undoOrRedo(event)) event.preventDefault();
    } else if (!this.#drawing.isOn && this.#isForTheGrid(event)) {
      const outcome = this.#outcome(event.key);
      if (!outcome) return;
      event.preventDefault();
      this.#apply(outcome);
      this.#board.focus();
    }
  }

  /** No other control has a use for a digit, so typing needs no click first. Nor does it stop at a click on nothing. */
  #isForTheGrid({ key, target }: KeyboardEvent): boolean {
    if (this.#board.hasFocus || /^[\d.]$/.test(key)) return true;
    const isIdle = target === document.body || (target as Element).matches("[type=radio]:checked");
    return isIdle && this.#history.cursor.after !== "move" && !key.startsWith("Arrow");
  }

  #outcome(key: string): Outcome | undefined {
    const history = this.#history;
    if (key === "Backspace") return backspaced(history);
    if (key === "Delete") return deleted(history);
    const cursor = moved(history, key);
    return cursor ? { sheet: history.sheet, cursor } : typed({ sheet: history.sheet, cursor: history.cursor }, key);
  }

  #undoOrRedo({ key, shiftKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (letter === "z" && !shiftKey) this.#history.undo();
    else if (letter === "z" || letter === "y") this.#history.redo();
    else return false;
    return true;
  }
}
