// The grid: the library's picture, under a lattice of cells that take the focus and speak to screen readers.

import { draw } from "../package/api.js";
import type { CellName, Marks, Shape } from "../package/types.js";
import { byId, element, fill, parseSvg, showProblem } from "./dom.js";
import { canvasOf, digitsOf } from "./shape.js";
import { type Sheet, shapeOf } from "./sheet.js";

/** A cell's side in the units of the picture. */
const SIDE = 100;
/** A result that comes this soon is drawn together with its edit, so that the grid does not flicker. */
const GRACE_MS = 50;

/** What the colours mean in the view that uses them, for those who cannot see them. */
const TONES = [
  ["focus", "differs between two solutions"],
  ["alternate", "needless"],
  ["wrong", "in conflict"],
] as const;

export class Board {
  #sheet: Sheet;
  #shape: Shape;
  /** The cells of the grids, in board order. Extra cells are in the picture alone. */
  #cells: HTMLElement[] = [];
  #selected = 0;
  #grace?: ReturnType<typeof setTimeout>;

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
    this.#shape = shapeOf(sheet);
    this.#layOut();
  }

  get shape(): Shape {
    return this.#shape;
  }

  /** The index of the cell that digits go to. */
  get selected(): number {
    return this.#selected;
  }

  select(index: number): void {
    const hasFocus = byId("cells").contains(document.activeElement);
    this.#selected = Math.max(0, Math.min(index, this.#cells.length - 1));
    for (const [at, cell] of this.#cells.entries()) {
      cell.tabIndex = at === this.#selected ? 0 : -1;
      cell.setAttribute("aria-selected", `${at === this.#selected}`);
    }
    if (hasFocus) this.focus();
  }

  focus(): void {
    this.#cells[this.#selected]?.focus();
  }

  /** Takes a new sheet, and draws it bare unless marks follow at once. */
  show(sheet: Sheet): void {
    const before = this.#shape;
    this.#sheet = sheet;
    this.#shape = shapeOf(sheet);
    if (JSON.stringify(before) !== JSON.stringify(this.#shape)) this.#layOut();
    this.#point([]);
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => this.paint(), GRACE_MS);
  }

  paint(marks: Marks = {}): void {
    clearTimeout(this.#grace);
    const { puzzle, shape } = this.#sheet;
    const square = `${this.#shape.rows}x${this.#shape.columns}`;
    draw(puzzle, marks).then(
      ({ svg, rules }) => {
        byId("rules").textContent = shape ? rules.join(", ") : `${square} with ${rules.join(", ")}`;
        this.#place(svg);
      },
      (error) => {
        // The last puzzle's picture must not pass for this one's.
        for (const id of ["rules", "picture"]) fill(byId(id));
        showProblem(error);
      },
    );
    this.#label(marks);
  }

  /** Shows a picture that was drawn elsewhere. */
  paintSvg(svg: string): void {
    clearTimeout(this.#grace);
    this.#place(svg);
    this.#label({});
  }

  /** Rings these cells while the pointer or the focus is on `control`. */
  pointFrom(control: HTMLElement, cells: readonly CellName[]): HTMLElement {
    for (const name of ["pointerenter", "focus"]) control.addEventListener(name, () => this.#point(cells));
    for (const name of ["pointerleave", "blur"]) control.addEventListener(name, () => this.#point([]));
    return control;
  }

  #point(names: readonly CellName[]): void {
    const pointed = new Set<string | undefined>(names);
    for (const cell of this.#cells) cell.classList.toggle("pointed", pointed.has(cell.dataset.cell));
  }

  #layOut(): void {
    const { rows, columns, cells: names } = this.#shape;
    const hadFocus = byId("cells").contains(document.activeElement);
    this.#cells = [];
    const cellAt = (index: number | undefined) => {
      if (index === undefined) return element("div", { "aria-hidden": "true" });
      const cell = element("div", { role: "gridcell", "data-cell": `${names[index]}` });
      cell.addEventListener("focus", () => index !== this.#selected && this.select(index));
      this.#cells.push(cell);
      return cell;
    };
    fill(byId("cells"), ...canvasOf(this.#shape).map((row) => element("div", { role: "row" }, ...row.map(cellAt))));
    const numbers = (length: number) => Array.from({ length }, (_, line) => element("span", {}, `${line + 1}`));
    fill(byId("row-numbers"), ...numbers(rows));
    fill(byId("column-numbers"), ...numbers(columns));
    byId("workspace").classList.toggle("large", columns > 12);
    byId("workspace").classList.toggle("huge", columns > 33);
    this.select(0);
    if (hadFocus) this.focus();
  }

  /** Lays the lattice over the picture's cells, which outside clues and captions may have moved. */
  #place(svg: string): void {
    const picture = parseSvg(svg);
    fill(byId("picture"), picture);
    const { x, y, width, height } = picture.viewBox.baseVal;
    const [wide, high] = [this.#shape.columns * SIDE, this.#shape.rows * SIDE];
    const percent = (share: number) => `${share * 100}%`;
    const { style } = byId("lattice");
    style.left = percent(-x / width);
    style.top = percent(-y / height);
    style.width = percent(wide / width);
    style.height = percent(high / height);
    // The numbers of the rows and columns stand clear of any outside clues.
    style.setProperty("--frame-left", percent(-x / wide));
    style.setProperty("--frame-top", percent(-y / high));
  }

  #label(marks: Marks): void {
    const filled = digitsOf(marks.filled ?? "");
    for (const [index, given] of digitsOf(this.#sheet.puzzle.givens).entries()) {
      const name = this.#shape.cells[index] as CellName;
      const isBlank = given === undefined;
      const candidates = isBlank ? (marks.candidates?.[index] ?? []) : [];
      const parts = [
        name.replace("r", "Row ").replace("c", ", column "),
        isBlank ? "blank" : `given ${given}`,
        isBlank && filled[index] !== undefined ? `solution ${filled[index]}` : "",
        candidates.length > 0 ? `may be ${candidates.join(" or ")}` : "",
        ...TONES.map(([tone, meaning]) => (marks[tone]?.includes(name) ? meaning : "")),
      ];
      this.#cells[index]?.setAttribute("aria-label", parts.filter(Boolean).join(", "));
    }
  }
}
