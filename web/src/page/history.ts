// The sheet and the cursor, with undo and redo. Opening another puzzle is a step like any edit, so it loses nothing.

import { at, type Cursor, type Draft } from "./cursor.js";
import { type Patch, patchBetween, patched } from "./patch.js";
import type { Sheet } from "./sheet.js";
import { Shelf, shelveEarlier } from "./shelf.js";
import { load, save, sayWhatIsKept } from "./storage.js";

/** More than the largest board has cells. */
const MOST_STEPS = 2500;

/** The way from a sheet's JSON to that of its neighbour in time, and the cursor there. */
type Step = [patch: Patch, cursor: Cursor];

/** A sheet in a browser's storage may have `warnings`, which are doubts about its rules too. */
type SavedSheet = Sheet & { warnings?: string[] };

interface Saved {
  present: SavedSheet;
  /** Whole sheets. A browser's storage may have these, and none of the keys below. */
  past: SavedSheet[];
  cursor?: Cursor;
  undo?: Step[];
  redo?: Step[];
}

/** Pages on a disk may all share one storage, so what is found there need not be ours. */
function sound(saved: Saved | undefined): Saved | undefined {
  return typeof saved?.present?.puzzle?.givens === "string" && Array.isArray(saved.past) ? saved : undefined;
}

function restored({ warnings = [], ...sheet }: SavedSheet): Sheet {
  return { ...sheet, unread: [...sheet.unread, ...warnings] };
}

function stepBetween(from: Sheet, { sheet, cursor }: Draft): Step {
  return [patchBetween(JSON.stringify(from), JSON.stringify(sheet)), cursor];
}

function withoutTitle(sheet: Sheet): string {
  return JSON.stringify({ ...sheet, title: "" });
}

export class History implements Draft {
  readonly shelf = new Shelf();
  #present: Draft;
  #past: Step[];
  #future: Step[];
  /** Whether the last step is a title that is still being typed. */
  #isRenaming = false;
  #isShelved = true;
  readonly #puzzleListeners: (() => void)[] = [];
  readonly #listeners: (() => void)[] = [];

  /** Carries on from the last visit, or else starts with `first`. */
  constructor(first: Sheet) {
    const saved = sound(load("history"));
    const sheet = saved ? restored(saved.present) : first;
    const whole = saved?.past.map(restored) ?? [];
    this.#present = { sheet, cursor: saved?.cursor ?? at(0) };
    this.#past =
      saved?.undo ?? whole.map((it, index) => stepBetween(whole[index + 1] ?? sheet, { sheet: it, cursor: at(0) }));
    this.#future = saved?.redo ?? [];
    const latest = sound(load("history", ["localStorage"]));
    if (latest && !latest.undo) shelveEarlier(restored(latest.present));
  }

  get sheet(): Sheet {
    return this.#present.sheet;
  }

  get cursor(): Cursor {
    return this.#present.cursor;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** For a change that bears on the results, which a title and the cursor do not. */
  onPuzzleChange(listener: () => void): void {
    this.#puzzleListeners.push(listener);
  }

  onAnyChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** It is a step only if the sheet is another. */
  edit(sheet: Sheet, cursor = at(this.cursor.index)): void {
    if (sheet !== this.sheet) {
      this.#past = [...this.#past.slice(1 - MOST_STEPS), stepBetween(sheet, this.#present)];
      this.#future = [];
    }
    this.#show({ sheet, cursor });
  }

  /** Puts another puzzle in the sheet's place. Its results start afresh, even if it is the same again. */
  open(sheet: Sheet, cursor: Cursor): void {
    const isTheSame = withoutTitle(sheet) === withoutTitle(this.sheet);
    this.edit(sheet, cursor);
    if (isTheSame) for (const listener of this.#puzzleListeners) listener();
  }

  move(cursor: Cursor): void {
    this.edit(this.sheet, cursor);
  }

  /** The keys of one title are one step. */
  rename(title: string): void {
    if (this.#isRenaming) this.#present = this.#taken(this.#past) ?? this.#present;
    this.edit({ ...this.sheet, title }, this.cursor);
    this.#isRenaming = true;
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #taken(steps: Step[]): Draft | undefined {
    const step = steps.pop();
    return step && { sheet: JSON.parse(patched(JSON.stringify(this.sheet), step[0])), cursor: step[1] };
  }

  #travel(from: Step[], to: Step[]): void {
    const draft = this.#taken(from);
    if (!draft) return;
    to.push(stepBetween(draft.sheet, this.#present));
    this.#show(draft);
  }

  #show(draft: Draft): void {
    const before = this.sheet;
    this.#present = draft;
    this.#isRenaming = false;
    this.#save(draft.sheet !== before);
    if (draft.sheet !== before && withoutTitle(draft.sheet) !== withoutTitle(before)) {
      for (const listener of this.#puzzleListeners) listener();
    }
    for (const listener of this.#listeners) listener();
  }

  #save(isEdited: boolean): void {
    const { sheet: present, cursor } = this.#present;
    if (isEdited) this.#isShelved = this.shelf.put(present);
    const saveWith = (undo: Step[], redo: Step[]) =>
      save("history", { present, past: [], cursor, undo, redo } satisfies Saved);
    if (saveWith(this.#past, this.#future)) sayWhatIsKept(this.#isShelved ? "all" : "not the puzzle");
    else sayWhatIsKept(saveWith([], []) && this.#isShelved ? "not the steps" : "not the puzzle");
  }
}
