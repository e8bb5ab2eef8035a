// Keys, the cursor, undo and what is kept.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  cell,
  givens,
  newTab,
  PAGE,
  PHONE,
  pageTest,
  paste,
  pasteOnPage,
  press,
  sees,
  startEmpty,
  verdict,
} from "./browsing.js";
import { AMBIGUOUS, MISTYPED, SMALL, SOUND } from "./support.js";

const spaced = (line: string) => line.replaceAll(".", " ");
const title = (page: Page) => page.getByLabel("Title");

async function holds(page: Page, start: string): Promise<void> {
  assert.equal((await givens(page)).replace(/\.+$/, ""), start);
}

pageTest("Clear all leaves an empty classic grid, whatever rules there were", async (page) => {
  const marks = Array.from({ length: 81 }, (_, index) => (index % 2 === 0 ? "12" : "34"));
  await paste(page, Array.from({ length: 9 }, (_, row) => marks.slice(row * 9, row * 9 + 9).join(" ")).join("\n"));
  await sees(page.locator("#rules"), "pencil marks");
  await press(page, "Clear all");
  await verdict(page, "An empty grid");
  await page.keyboard.type(spaced(SOUND));
  await verdict(page, "Exactly one solution");
  assert.equal(await page.locator("#rules").textContent(), "9x9 with 3x3 boxes");

  await page.keyboard.type(" 1");
  await sees(page, "That was the last cell");
  assert.equal(await givens(page), SOUND);
  await cell(page, "r9c9").click();
  await page.keyboard.type(" ");
  await holds(page, SOUND.slice(0, -1));
});

pageTest("the cursor outlives a reload, and so does the undo of a whole puzzle", async (page) => {
  await startEmpty(page, 9);
  await page.keyboard.type(spaced(SOUND.slice(0, 37)));
  await page.reload();
  await page.keyboard.type(spaced(SOUND.slice(37)));
  assert.equal(await givens(page), SOUND);

  await press(page, "Clear all");
  await page.keyboard.type("123456789".repeat(9));
  await page.reload();
  for (let step = 0; step <= 81; step++) await page.keyboard.press("Control+z");
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), SOUND);
});

pageTest("Backspace takes the digit that was just typed, and not the given after it", async (page) => {
  await cell(page, "r1c7").click();
  await page.keyboard.type("6");
  await page.keyboard.press("Backspace");
  assert.equal(await givens(page), SOUND);
  await cell(page, "r1c8").click();
  await page.keyboard.press("Backspace");
  assert.equal(await givens(page), SOUND.replace("4", "."));
});

pageTest("undo and redo take the cursor along, and their buttons leave the keys to the grid", async (page) => {
  await startEmpty(page, 9);
  await page.keyboard.type("54");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("3");
  await holds(page, "53");
  await page.keyboard.type("7");
  await press(page, "Undo");
  await page.keyboard.type("  8");
  await holds(page, "53..8");
  await press(page, "Undo");
  await press(page, "Redo");
  await page.keyboard.type(" 9");
  await holds(page, "53..8.9");
});

pageTest("Enter skips an empty row, and no row after a full one", async (page) => {
  await startEmpty(page, 4);
  await page.keyboard.type("\n1234\n2\n3");
  await holds(page, "....12342...3");
});

pageTest("a large grid takes both ways of writing it, and says how", async (page) => {
  await startEmpty(page, 16);
  await sees(page, "Type numbers with spaces between");
  await page.keyboard.type("1 2 3 12\nG9..12.");
  await holds(page, `${"123C".padEnd(16, ".")}G9..12`);
  await page.keyboard.type("  ");
  await sees(page, "a space only parts two numbers");
});

pageTest("a title is one edit", async (page) => {
  await startEmpty(page, 9);
  await page.keyboard.type("54");
  await title(page).pressSequentially("Tuesday");
  await press(page, "Undo");
  await holds(page, "54");
  assert.equal(await title(page).inputValue(), "");
  await press(page, "Redo");
  await page.keyboard.type("3");
  await press(page, "Undo");
  await holds(page, "54");
  assert.equal(await title(page).inputValue(), "Tuesday");
});

pageTest(
  "the keypad types row by row, as its help says",
  async (page) => {
    await startEmpty(page, 9);
    await sees(page, "Type or tap the digits row by row");
    for (const name of ["5", "3", "7", "Blank", "1", "2", "4", "Erase", "Erase"]) {
      await page.getByRole("button", { name, exact: true }).tap();
    }
    await holds(page, "537.1");
  },
  PHONE,
);

pageTest(
  "on a phone the grid, its keys and the first repair are in sight together",
  async (page) => {
    await pasteOnPage(page, MISTYPED);
    const repair = page.getByRole("button", { name: /^Change r1c2 from 3 to 9/ });
    await repair.waitFor();
    for (const part of [page.locator("#cells"), page.locator("#controls"), page.locator("#headline"), repair]) {
      const box = await part.boundingBox();
      assert.ok(box && box.y >= 0 && box.y + box.height <= PHONE.viewport.height, JSON.stringify(box));
    }
    await repair.tap();
    await verdict(page, "Exactly one solution");
  },
  PHONE,
);

pageTest("the puzzles of two tabs can both be had back", async (page) => {
  const other = await newTab(page);
  await paste(page, AMBIGUOUS);
  await verdict(page, "More than one solution");
  await title(page).fill("First");
  await paste(other, SMALL);
  await sees(other.locator("#rules"), "4x4");
  await title(other).fill("Second");
  await other.reload();
  await title(other).fill("Second tab");

  const later = await newTab(page);
  await Promise.all([page.close(), other.close()]);
  assert.equal(await givens(later), SMALL);
  await press(later, "Earlier puzzles (1)");
  await press(later, "Open First");
  assert.equal(await givens(later), AMBIGUOUS);
  await press(later, "Earlier puzzles (1)");
  await press(later, "Forget Second tab");
  await later.locator("#show-earlier").waitFor({ state: "hidden" });
});

pageTest("it says when the browser refuses to keep the puzzle", async (page) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await page.keyboard.type("1");
  await sees(page, "This browser refuses to keep the puzzle");
  await page.evaluate(() => localStorage.clear());
  await page.keyboard.type("2");
  await page.locator("#storage-notice").waitFor({ state: "hidden" });
});

pageTest("storage and links of the first release open, and another tab does not destroy them", async (page) => {
  const sheet = (puzzle: object, title: string) => ({ puzzle, title, unread: [], warnings: [] });
  const killer = { givens: SMALL, cages: [{ sum: 5, cells: ["r1c2", "r1c3"] }] };
  const stored = {
    past: [sheet({ givens: AMBIGUOUS }, "One"), sheet({ givens: MISTYPED }, "Two")],
    present: sheet(killer, "Three"),
  };
  await page.evaluate((text) => localStorage.setItem("ninefold.1.history", text), JSON.stringify(stored));
  const tab = await newTab(page);
  await sees(tab.locator("#rules"), "killer cage");
  await verdict(tab, "Exactly one solution");
  for (const line of [MISTYPED, AMBIGUOUS]) {
    await press(tab, "Undo");
    assert.equal(await givens(tab), line);
  }
  await press(tab, "Earlier puzzles (1)");
  await sees(tab.locator("#earlier-list"), "Three");

  const linked = await newTab(
    page,
    `${PAGE}#${new URLSearchParams({ title: "Four", puzzle: JSON.stringify(killer) })}`,
  );
  await verdict(linked, "Exactly one solution");
  await sees(linked.locator("#rules"), "killer cage");
  assert.equal(await title(linked).inputValue(), "Four");
});

pageTest("a paste cancels a slow New, and so does a key", async (page) => {
  for (const interrupt of [() => pasteOnPage(page, SMALL), () => page.keyboard.type("2")]) {
    await press(page, "New");
    await page.getByLabel("Start from").selectOption("diabolical");
    await page.getByLabel("Size").selectOption("25");
    await press(page, "Start");
    await sees(page.locator("#busy"), "Making a puzzle");
    await interrupt();
    await sees(page.locator("#rules"), "4x4");
    await page.locator("#busy").waitFor({ state: "hidden" });
    assert.equal((await givens(page)).slice(1), SMALL.slice(1));
  }
});

pageTest("in Steps the line of rules is the puzzle's own, however soon its picture comes", async (page) => {
  await page.getByRole("radio", { name: "Steps" }).check();
  await paste(page, SMALL);
  await sees(page.locator("#rules"), "4x4");
  await sees(page, /^Step 1 of/);
  // Only the steps draw the grid while the timers stand still.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Undo");
  await sees(page, /^Step 1 of \d\d/);
  assert.equal(await page.locator("#rules").textContent(), "9x9 with 3x3 boxes");
});

pageTest("the cell that a reason names is marked", async (page) => {
  await paste(page, ".12.3...4.......");
  await verdict(page, "No solution");
  await sees(page.locator("#reason"), "r1c1 has no candidate");
  await page.getByRole("gridcell", { name: "Row 1, column 1, blank, named in the reason" }).waitFor();
});
