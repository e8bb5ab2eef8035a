// The last puzzle of each tab and visit. Each writes to a place of its own, so none can overwrite another's.

import type { Sheet } from "./sheet.js";
import { load, removeShared, save, sharedKeys } from "./storage.js";

const SHELF = "shelf.";
const MOST_KEPT = 30;

export interface Shelved {
  place: string;
  sheet: Sheet;
  /** In milliseconds since 1970. */
  time: number;
}

/** The latest first. */
function shelved(): Shelved[] {
  const all = sharedKeys(SHELF).flatMap((key) => load<Shelved>(key, ["localStorage"]) ?? []);
  return all.sort((one, other) => other.time - one.time);
}

/** Keeps the puzzle of a browser's storage that has no shelf yet, before another tab writes over it. */
export function shelveEarlier(sheet: Sheet): void {
  put("earlier", sheet);
}

function put(place: string, sheet: Sheet): boolean {
  if (sharedKeys(SHELF).length > MOST_KEPT) {
    for (const old of shelved().slice(MOST_KEPT)) removeShared(SHELF + old.place);
  }
  return save(SHELF + place, { place, sheet, time: Date.now() } satisfies Shelved, ["localStorage"]);
}

export class Shelf {
  readonly #place: string;

  constructor() {
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // A copy of a tab has its session's storage too, so only a reload may take up the place that is noted there.
    const own = arrival?.type === "reload" ? load<string>("place", ["sessionStorage"]) : undefined;
    this.#place = own ?? Math.random().toString(36).slice(2);
    save("place", this.#place, ["sessionStorage"]);
  }

  /** Whether the browser took it. */
  put(sheet: Sheet): boolean {
    return put(this.#place, sheet);
  }

  /** The puzzles of other tabs and visits that differ from `sheet` and from each other, the latest first. */
  others(sheet: Sheet): Shelved[] {
    const seen = new Set([JSON.stringify(sheet)]);
    const isNew = (text: string) => !seen.has(text) && seen.add(text);
    return shelved().filter((kept) => kept.place !== this.#place && isNew(JSON.stringify(kept.sheet)));
  }

  discard({ sheet }: Shelved): void {
    const same = shelved().filter((kept) => JSON.stringify(kept.sheet) === JSON.stringify(sheet));
    for (const { place } of same) removeShared(SHELF + place);
  }
}
