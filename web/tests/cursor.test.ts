// The model of typing, and the patches of undo, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { at, backspaced, type Draft, moved, typed } from "../src/page/cursor.js";
import { patchBetween, patched } from "../src/page/patch.js";
import { sheetOf } from "../src/page/sheet.js";

/** The givens after these keys, without the blanks at their end. ⌫ is Backspace, ⏎ Enter and ← the left arrow. */
function after(size: number, keys: string, givens = ""): string {
  let draft: Draft = { sheet: sheetOf({ givens: givens.padEnd(size * size, ".") }), cursor: at(0) };
  for (const key of keys) {
    const cursor = moved(draft, { "⏎": "Enter", "←": "ArrowLeft" }[key] ?? "");
    if (cursor) draft = { ...draft, cursor };
    else draft = key === "⌫" ? backspaced(draft) : (typed(draft, key) ?? draft);
  }
  return draft.sheet.puzzle.givens.replace(/\.+$/, "");
}

test("typing on a small grid", () => {
  const cases: [keys: string, givens: string, before?: string][] = [
    ["1 2.30-4", "1.2.3..4"],
    ["1x92", "12"],
    ["1234⏎2", "12342"],
    ["1234⏎⏎2", "1234....2"],
    ["12⏎3", "12..3"],
    ["1234 ⌫⏎2", "1234....2"],
    ["⏎⏎⏎1⏎2", "............1"],
    ["⏎⏎⏎1234 1.", "............1234"],
    ["⏎⏎⏎1234⌫1", "............1231"],
    ["⏎⏎⏎1234←1", "............1231"],
    ["123⌫⌫4", "14"],
    ["1⌫", ".2", ".2"],
    ["⌫", ".2", "12"],
  ];
  for (const [keys, givens, before] of cases) assert.equal(after(4, keys, before), givens, keys);
});

test("a large grid takes numbers apart, and a sign for each cell", () => {
  const cases = {
    "1 2 3": "123",
    "G9..12.": "G9..12",
    "16 9 . . 12 1": "G9..C1",
    " 1  10,0,2": "1A.2",
    "12..g": "12..G",
    "10.5": "1..5",
    "123": "123",
    "17": "17",
    "12⌫3": "3",
    "1←2": "2",
  };
  for (const [keys, givens] of Object.entries(cases)) assert.equal(after(16, keys), givens, keys);
  assert.equal(after(25, "25 2 5 26"), "P2526");
  assert.equal(after(12, `${"⏎".repeat(11)}${".".repeat(11)} 12 3`).slice(-2), ".C");
});

test("a patch turns one text into the other", () => {
  const texts = ["", "a", "aa", "aba", "abab", "ba", "😀", "😁"];
  for (const from of texts) {
    for (const to of texts) assert.equal(patched(from, JSON.parse(JSON.stringify(patchBetween(from, to)))), to);
  }
});
