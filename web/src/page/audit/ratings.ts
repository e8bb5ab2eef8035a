// How hard a set's puzzles are: by level, by rating, and under the set's own labels.

import type { Statistics } from "../../package/types.js";
import { element } from "../dom.js";
import { capitalised, counted } from "../words.js";

/** Ratings are gathered into bands of this many tenths. */
const BAND = 5;

export function ratings({ levels = {}, ratings = {}, labels = [] }: Statistics = {}): HTMLElement {
  const parts = [
    histogram("Levels", Object.entries(levels)),
    histogram("Sudoku Explainer ratings", banded(ratings)),
    labels.length > 0 &&
      section(
        "The set's own labels",
        labels.map(({ label, puzzles, lowest, median, highest }) => [
          label,
          element("td", {}, `${counted(puzzles, "puzzle")}, median ${median.toFixed(1)}`),
          element("td", { class: "muted" }, `${lowest.toFixed(1)} to ${highest.toFixed(1)}`),
        ]),
      ),
  ];
  const none = !parts.some(Boolean) && element("p", {}, "None could be rated. A rating needs exactly one solution.");
  return element("div", { id: "ratings", tabindex: "-1" }, ...parts, none);
}

function banded(ratings: Record<string, number>): [string, number][] {
  const counts = new Map<number, number>();
  for (const [rating, count] of Object.entries(ratings)) {
    const band = Math.floor(Math.round(Number.parseFloat(rating) * 10) / BAND);
    counts.set(band, (counts.get(band) ?? 0) + count);
  }
  const name = (band: number) => [band * BAND, band * BAND + BAND - 1].map((it) => (it / 10).toFixed(1)).join("–");
  return [...counts].sort(([one], [other]) => one - other).map(([band, count]) => [name(band), count]);
}

function histogram(heading: string, counts: [string, number][]): HTMLElement | false {
  const max = `${Math.max(...counts.map(([, count]) => count))}`;
  const row = ([name, count]: [string, number]): Row => [
    capitalised(name),
    element("td", { class: "bar" }, element("progress", { max, value: `${count}`, "aria-hidden": "true" })),
    element("td", {}, count.toLocaleString("en")),
  ];
  return counts.length > 0 && section(heading, counts.map(row));
}

type Row = [name: string, ...cells: HTMLElement[]];

function section(heading: string, rows: Row[]): HTMLElement {
  const line = ([name, ...cells]: Row) => element("tr", {}, element("th", { scope: "row" }, name), ...cells);
  return element("section", {}, element("h3", {}, heading), element("table", {}, ...rows.map(line)));
}
