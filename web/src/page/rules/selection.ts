// The cells that a rule is drawn on, in the order in which a mouse, a finger or the keys took them.

import type { CellName } from "../../package/types.js";
import type { Board } from "../board.js";
import { byId } from "../dom.js";
import { cellName } from "../shape.js";

/** A drag takes a cell this near its centre, in cells. So one that passes a corner takes neither of its sides. */
const REACH = 0.44;
/** A quick drag is followed in steps of this many cells. */
const STRIDE = 0.2;

type Point = [row: number, column: number];

interface Drag {
  pointer: number;
  first: CellName;
  last: CellName;
  point: Point;
  hasMoved: boolean;
}

export interface SelectionEvents {
  isOn(): boolean;
  /** Whether the cells are a line, which may close as a loop. */
  isALine(): boolean;
  /** For a press on one cell that goes to no other. */
  onTap(cell: CellName): void;
  onDrag(cell: CellName): void;
}

export class Selection {
  cells: CellName[] = [];
  readonly #board: Board;
  readonly #events: SelectionEvents;
  #drag?: Drag;

  constructor(board: Board, events: SelectionEvents) {
    this.#board = board;
    this.#events = events;
    byId("cells").addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => event.pointerId === this.#drag?.pointer && this.#follow(event));
    addEventListener("pointerup", (event) => event.pointerId === this.#drag?.pointer && this.#release());
    addEventListener("pointercancel", () => {
      this.#drag = undefined;
    });
  }

  toggle(cell: CellName): void {
    this.cells = this.cells.includes(cell) ? this.cells.filter((other) => other !== cell) : [...this.cells, cell];
  }

  /** Takes a step from one cell to the next. A step back along a line takes its last cell off. */
  extend(from: CellName, to: CellName): void {
    const cells = this.cells.includes(from) ? this.cells : [...this.cells, from];
    const isAtTheEnd = this.#events.isALine() && cells.at(-1) === from;
    const closesALoop = isAtTheEnd && cells.length > 2 && cells[0] === to;
    if (isAtTheEnd && cells.at(-2) === to) this.cells = cells.slice(0, -1);
    else this.cells = closesALoop || !cells.includes(to) ? [...cells, to] : cells;
  }

  #press(event: PointerEvent): void {
    const cell = (event.target as HTMLElement).dataset.cell as CellName | undefined;
    if (!this.#events.isOn() || !cell || !event.isPrimary || event.button !== 0) return;
    this.#drag = { pointer: event.pointerId, first: cell, last: cell, point: this.#pointOf(event), hasMoved: false };
  }

  #follow(event: PointerEvent): void {
    const drag = this.#drag;
    if (!drag) return;
    const [[fromRow, fromColumn], [row, column]] = [drag.point, this.#pointOf(event)];
    const strides = Math.ceil(Math.hypot(row - fromRow, column - fromColumn) / STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      const share = stride / strides;
      const cell = this.#cellNear([fromRow + (row - fromRow) * share, fromColumn + (column - fromColumn) * share]);
      if (!cell || cell === drag.last) continue;
      this.extend(drag.last, cell);
      [drag.last, drag.hasMoved] = [cell, true];
      this.#events.onDrag(cell);
    }
    drag.point = [row, column];
  }

  #release(): void {
    const drag = this.#drag;
    this.#drag = undefined;
    if (drag && !drag.hasMoved) this.#events.onTap(drag.first);
  }

  /** In cells from the top left corner of the canvas. */
  #pointOf({ clientX, clientY }: PointerEvent): Point {
    const [{ left, top, width, height }, { rows, columns }] = [
      byId("cells").getBoundingClientRect(),
      this.#board.shape,
    ];
    return [((clientY - top) / height) * rows, ((clientX - left) / width) * columns];
  }

  #cellNear([row, column]: Point): CellName | undefined {
    const cell = cellName(Math.floor(row), Math.floor(column));
    const isNear = Math.hypot((row % 1) - 0.5, (column % 1) - 0.5) < REACH;
    return isNear && this.#board.shape.cells.includes(cell) ? cell : undefined;
  }
}
