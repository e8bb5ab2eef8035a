// What is drawn over the library's picture while rules are edited. A cell is one unit wide.

import type { CellName } from "../../package/types.js";
import { byId, figure, fill } from "../dom.js";
import { cellName, placeOf } from "../shape.js";

/** Regions that are drawn one after another get hues far apart. */
const HUE_STEP = 137;

/** `isOrdered` if the selection's order matters, which a line from its first cell then shows. */
export function showOverlay(unfinished: CellName[][], selected: CellName[], isOrdered: boolean): void {
  const regions = unfinished.flatMap((cells, index) => [
    figure("path", { d: squares(cells), class: "region", fill: `hsl(${(index * HUE_STEP) % 360} 70% 55%)` }),
    figure("path", { d: outline(cells), class: "border" }),
  ]);
  const centres = selected.map(placeOf).map(([row, column]) => [column + 0.5, row + 0.5] as const);
  const [cx, cy] = centres[0] ?? [];
  fill(
    byId("overlay"),
    ...regions,
    figure("path", { d: squares([...new Set(selected)]), class: "selected" }),
    figure("path", { d: outline(selected), class: "selected-border" }),
    isOrdered && figure("polyline", { points: centres.join(" "), class: "order" }),
    isOrdered && cx !== undefined && cy !== undefined && figure("circle", { cx, cy, r: 0.14, class: "start" }),
  );
}

function squares(cells: CellName[]): string {
  return cells
    .map(placeOf)
    .map(([row, column]) => `M${column} ${row}h1v1h-1z`)
    .join("");
}

function outline(cells: CellName[]): string {
  const side = (row: number, column: number, path: string) => (cells.includes(cellName(row, column)) ? "" : path);
  const sides = ([row, column]: [number, number]) => [
    side(row - 1, column, `M${column} ${row}h1`),
    side(row + 1, column, `M${column} ${row + 1}h1`),
    side(row, column - 1, `M${column} ${row}v1`),
    side(row, column + 1, `M${column + 1} ${row}v1`),
  ];
  return cells.map(placeOf).flatMap(sides).join("");
}
