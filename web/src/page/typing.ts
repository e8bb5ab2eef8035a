// Entering givens with keys, a mouse or a finger.

import type { Board } from "./board.js";
import { button, byId, fill, isForAField, onClick } from "./dom.js";
import type { History } from "./history.js";
import { BLANK, canvasOf, digitOfSymbol } from "./shape.js";
import { cleared, withDigits } from "./sheet.js";

/** A key that is a digit of the board is no blank there. */
const BLANK_KEYS = [" ", "0", ".", "-"];

export class Typing {
  readonly #board: Board;
  readonly #history: History;
  /** On a large grid, the figure just typed if a second may follow it, as 6 follows 1 in 16. */
  #tens = 0;

  constructor(board: Board, history: History) {
    this.#board = board;
    this.#history = history;
    byId("cells").addEventListener("focusin", () => {
      this.#tens = 0;
    });
    addEventListener("keydown", (event) => this.#onKey(event));
    onClick("erase", () => this.#put(null));
    onClick("clear", () => {
      history.push(cleared(history.sheet));
      board.select(0);
      board.focus();
    });
    onClick("undo", () => history.undo());
    onClick("redo", () => history.redo());
  }

  /** Brings the keypad and its buttons into line with the sheet. */
  refresh(): void {
    const [lowest, highest] = this.#board.shape.digits;
    const digits = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index);
    if (byId("keypad").textContent !== digits.join("")) {
      fill(byId("keypad"), ...digits.map((digit) => button(`${digit}`, () => this.#put(digit))));
    }
    // Unlike `disabled`, this does not throw the focus off a button that has just done its last step.
    byId("undo").setAttribute("aria-disabled", `${!this.#history.canUndo}`);
    byId("redo").setAttribute("aria-disabled", `${!this.#history.canRedo}`);
  }

  #put(digit: number | null): void {
    const cell = this.#board.shape.cells[this.#board.selected];
    if (cell) this.#history.push(withDigits(this.#history.sheet, [{ cell, digit }]));
  }

  #onKey(event: KeyboardEvent): void {
    if (isForAField(event) || byId("workspace").hidden || event.altKey || event.key === "Shift") return;
    const isInGrid = byId("cells").contains(event.target as Node);
    const tens = this.#tens;
    this.#tens = 0;
    if (event.ctrlKey || event.metaKey) {
      if (this.#undoOrRedo(event)) event.preventDefault();
    } else if (isInGrid) {
      if (this.#move(event.key) || this.#erase(event.key) || this.#enter(event.key, tens)) event.preventDefault();
    } else if (/^[1-9]$/.test(event.key)) {
      // No other control has a use for a digit, so typing needs no click first.
      this.#board.focus();
      this.#enter(event.key, 0);
    }
  }

  #undoOrRedo({ key, shiftKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (letter === "z" && !shiftKey) this.#history.undo();
    else if (letter === "z" || letter === "y") this.#history.redo();
    else return false;
    return true;
  }

  #move(key: string): boolean {
    const { selected, shape } = this.#board;
    const canvas = canvasOf(shape);
    const existing = (places: (number | undefined)[] = []) => places.filter((index) => index !== undefined);
    const at = canvas.findIndex((places) => places.includes(selected));
    const [row, across] = [existing(canvas[at]), canvas[at]?.indexOf(selected) ?? 0];
    const column = existing(canvas.map((places) => places[across]));
    const targets = new Map([
      ["ArrowLeft", selected - 1],
      ["ArrowRight", selected + 1],
      ["ArrowUp", column.findLast((index) => index < selected)],
      ["ArrowDown", column.find((index) => index > selected)],
      ["Home", row[0]],
      ["End", row.at(-1)],
      // After a row's last digit the next row has already begun, and Enter must not skip it.
      ["Enter", selected === row[0] ? selected : existing(canvas.slice(at + 1).flat())[0]],
    ]);
    if (targets.has(key)) this.#board.select(targets.get(key) ?? selected);
    return targets.has(key);
  }

  #erase(key: string): boolean {
    if (key !== "Backspace" && key !== "Delete") return false;
    const { selected } = this.#board;
    if (key === "Backspace" && this.#history.sheet.puzzle.givens[selected] === BLANK) {
      this.#board.select(selected - 1);
    }
    this.#put(null);
    return true;
  }

  /** Writes a digit or a blank and moves on, as in a text. */
  #enter(key: string, tens: number): boolean {
    const [lowest, highest] = this.#board.shape.digits;
    const advance = () => this.#board.select(this.#board.selected + 1);
    const typed = digitOfSymbol(key);
    const digit = typed !== undefined && typed >= lowest && typed <= highest ? typed : null;
    if (digit === null && !BLANK_KEYS.includes(key)) return false;
    if (tens > 0) {
      const number = tens * 10 + Number.parseInt(key, 10);
      if (number <= highest) this.#put(number);
      advance();
      // A space only ends the number, but any other key that is no part of it belongs to the next cell.
      if (number <= highest || key === " ") return true;
    }
    this.#put(digit);
    if (digit && digit * 10 <= highest) this.#tens = digit;
    else advance();
    return true;
  }
}
