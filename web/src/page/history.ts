// The current sheet, with undo and redo. Opening another puzzle is a step like any edit, so it loses nothing.

import type { Sheet } from "./sheet.js";
import { load, save } from "./storage.js";

const MOST_STEPS = 1000;
/** Fewer outlive a reload, since a variant may take many kilobytes. */
const MOST_STEPS_SAVED = 30;

/** A sheet in a browser's storage may have `warnings`, which are doubts about its rules too. */
type SavedSheet = Sheet & { warnings?: string[] };

interface Saved {
  past: SavedSheet[];
  present: SavedSheet;
}

function restored({ warnings = [], ...sheet }: SavedSheet): Sheet {
  return { ...sheet, unread: [...sheet.unread, ...warnings] };
}

export class History {
  #past: Sheet[];
  #present: Sheet;
  #future: Sheet[] = [];
  readonly #listeners: (() => void)[] = [];

  /** Carries on from the last visit, or else starts with `first`. */
  constructor(first: Sheet) {
    const saved = load<Saved>("history");
    this.#past = saved?.past.map(restored) ?? [];
    this.#present = saved ? restored(saved.present) : first;
  }

  get sheet(): Sheet {
    return this.#present;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  push(sheet: Sheet): void {
    if (sheet === this.#present) return;
    this.#past = [...this.#past.slice(1 - MOST_STEPS), this.#present];
    this.#future = [];
    this.#show(sheet);
  }

  /** A title changes no result, so it is no step of its own. */
  rename(title: string): void {
    this.#present = { ...this.#present, title };
    this.#save();
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #step(from: Sheet[], to: Sheet[]): void {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.#present);
    this.#show(sheet);
  }

  #show(sheet: Sheet): void {
    this.#present = sheet;
    this.#save();
    for (const listener of this.#listeners) listener();
  }

  #save(): void {
    const saveWith = (past: Sheet[]) => save("history", { past, present: this.#present } satisfies Saved);
    if (!saveWith(this.#past.slice(-MOST_STEPS_SAVED))) saveWith([]);
  }
}
