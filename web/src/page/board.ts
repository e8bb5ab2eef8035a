// The grid: the library's picture, under a lattice of cells that take the focus and speak to screen readers.

import { draw } from "../package/api.js";
import type { CellName, Marks, Shape } from "../package/types.js";
import type { Cursor } from "./cursor.js";
import { byId, element, fill, parseSvg, showProblem } from "./dom.js";
import { canvasOf, digitsOf } from "./shape.js";
import { drawn, type Sheet, shapeOf } from "./sheet.js";

/** A cell's side in the units of the picture. */
const SIDE = 100;
/** A result that comes this soon is drawn together with its edit, so that the grid does not flicker. */
const GRACE_MS = 50;

const TONES = ["focus", "alternate", "wrong"] as const;

/** What the colours mean in the view that uses them, for those who cannot see them. */
export type Meanings = Partial<Record<(typeof TONES)[number], string>>;

export class Board {
  #sheet: Sheet;
  #shape: Shape;
  /** The cells of the grids, in board order. Extra cells are in the picture alone. */
  #cells: HTMLElement[] = [];
  /** The cell that shows the cursor, which is the last if the cursor is past the end. */
  #current = 0;
  #onChoose: (index: number) => void = () => {};
  #grace?: ReturnType<typeof setTimeout>;

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
    this.#shape = shapeOf(sheet);
    this.#layOut();
  }

  get shape(): Shape {
    return this.#shape;
  }

  get hasFocus(): boolean {
    return byId("cells").contains(document.activeElement);
  }

  /** For a cell that is clicked, or that a screen reader goes to. */
  onChoose(listener: (index: number) => void): void {
    this.#onChoose = listener;
  }

  /** `selected` are the cells that a rule is being drawn on. While givens are typed, the cursor's cell is selected. */
  showCursor({ index }: Cursor, selected?: readonly CellName[]): void {
    const hadFocus = this.hasFocus;
    this.#current = Math.min(index, this.#cells.length - 1);
    for (const [at, cell] of this.#cells.entries()) {
      const isCurrent = at === this.#current;
      cell.tabIndex = isCurrent ? 0 : -1;
      cell.setAttribute("aria-selected", `${selected?.includes(cell.dataset.cell as CellName) ?? isCurrent}`);
    }
    byId("cells").classList.toggle("at-the-end", index > this.#current);
    if (hadFocus) this.focus({ preventScroll: true });
  }

  focus(options?: FocusOptions): void {
    this.#cells[this.#current]?.focus(options);
  }

  /** Takes a new sheet, and draws it bare unless marks follow at once. */
  show(sheet: Sheet): void {
    const before = this.#shape;
    this.#sheet = sheet;
    this.#shape = shapeOf(sheet);
    if (JSON.stringify(before) !== JSON.stringify(this.#shape)) this.#layOut();
    this.#point([]);
    for (const cell of this.#cells) {
      cell.classList.toggle("doubtful", sheet.doubtful?.includes(cell.dataset.cell as CellName) ?? false);
    }
    this.#label({}, {});
    this.#stateRules();
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => this.paint(), GRACE_MS);
  }

  paint(marks: Marks = {}, meanings: Meanings = {}): void {
    clearTimeout(this.#grace);
    draw(drawn(this.#sheet), marks).then(
      ({ svg }) => this.#place(svg),
      (error) => {
        // The last puzzle's picture must not pass for this one's.
        fill(byId("picture"));
        showProblem(error);
      },
    );
    this.#label(marks, meanings);
  }

  /** Shows a picture that was drawn elsewhere. */
  paintSvg(svg: string): void {
    clearTimeout(this.#grace);
    this.#place(svg);
    this.#label({}, {});
  }

  /** The line of rules follows the sheet, whichever view draws the picture. */
  async #stateRules(): Promise<void> {
    const [sheet, { rows, columns }] = [this.#sheet, this.#shape];
    // `paint` says why a sheet cannot be drawn.
    const { rules } = await draw(drawn(sheet)).catch(() => ({ rules: [] }));
    const stated = rules.map((rule) => (sheet.unfinished && rule === "no boxes" ? "unfinished regions" : rule));
    const start = sheet.shape || rules.length === 0 ? "" : `${rows}x${columns} with `;
    byId("rules").textContent = start + stated.join(", ");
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
    const hadFocus = this.hasFocus;
    this.#cells = [];
    const cellAt = (index: number | undefined) => {
      if (index === undefined) return element("div", { "aria-hidden": "true" });
      const cell = element("div", { role: "gridcell", "data-cell": `${names[index]}` });
      cell.addEventListener("focus", () => index !== this.#current && this.#onChoose(index));
      cell.addEventListener("click", () => this.#onChoose(index));
      this.#cells.push(cell);
      return cell;
    };
    fill(byId("cells"), ...canvasOf(this.#shape).map((row) => element("div", { role: "row" }, ...row.map(cellAt))));
    const numbers = (length: number) => Array.from({ length }, (_, line) => element("span", {}, `${line + 1}`));
    fill(byId("row-numbers"), ...numbers(rows));
    fill(byId("column-numbers"), ...numbers(columns));
    byId("workspace").classList.toggle("large", columns > 12);
    byId("workspace").classList.toggle("huge", columns > 33);
    byId("overlay").setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.showCursor({ index: 0, after: "move" });
    if (hadFocus) this.focus({ preventScroll: true });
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

  #label(marks: Marks, meanings: Meanings): void {
    const filled = digitsOf(marks.filled ?? "");
    for (const [index, given] of digitsOf(this.#sheet.puzzle.givens).entries()) {
      const name = this.#shape.cells[index] as CellName;
      const isBlank = given === undefined;
      const candidates = isBlank ? (marks.candidates?.[index] ?? []) : [];
      const deciding = (marks.ringed ?? []).filter(({ cell }) => cell === name).map(({ digit }) => digit);
      const parts = [
        name.replace("r", "Row ").replace("c", ", column "),
        isBlank ? "blank" : `given ${given}`,
        isBlank && filled[index] !== undefined ? `solution ${filled[index]}` : "",
        candidates.length > 0 ? `may be ${candidates.join(" or ")}` : "",
        deciding.length > 0 ? `${deciding.join(" or ")} would make it unique` : "",
        ...TONES.map((tone) => (marks[tone]?.includes(name) ? meanings[tone] : "")),
        this.#sheet.doubtful?.includes(name) ? "doubtful" : "",
      ];
      this.#cells[index]?.setAttribute("aria-label", parts.filter(Boolean).join(", "));
    }
  }
}
