// What outlives a reload. Each tab has its own copy, and a new tab starts from the latest of any.

import { byId } from "./dom.js";

const PREFIX = "ninefold.1.";
type Store = "sessionStorage" | "localStorage";
const BOTH: Store[] = ["sessionStorage", "localStorage"];

const NOTICES = {
  all: "",
  "not the steps": "This browser has room for the puzzle, but not for its undo steps. They go when the page closes.",
  "not the puzzle": "This browser refuses to keep the puzzle. Copy it as text before you close the page.",
};

/** A browser may have no room, or may keep nothing for this page. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Whether every store took it. */
export function save(key: string, value: unknown, stores = BOTH): boolean {
  const text = JSON.stringify(value);
  const saveIn = (store: Store) => {
    window[store].setItem(PREFIX + key, text);
    return true;
  };
  return stores.map((store) => attempt(() => saveIn(store))).every(Boolean);
}

export function load<Value>(key: string, stores = BOTH): Value | undefined {
  const text = stores.map((store) => attempt(() => window[store].getItem(PREFIX + key))).find(Boolean);
  return text ? attempt(() => JSON.parse(text)) : undefined;
}

/** The keys that start so, among those that all tabs share. */
export function sharedKeys(start: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

export function removeShared(key: string): void {
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function sayWhatIsKept(kept: keyof typeof NOTICES): void {
  const notice = byId("storage-notice");
  // A screen reader would read out the same words at every key.
  if (notice.textContent !== NOTICES[kept]) notice.textContent = NOTICES[kept];
}
