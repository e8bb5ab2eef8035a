// The page on boards that are not one square grid.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { FROM_ZERO, lineOf, SAMURAI, SAMURAI_OR_OTHER } from "./boards.js";
import { cell, givens, openFile, pageTest, paste, press, sees, sharedLink, startEmpty, verdict } from "./browsing.js";

const focused = (page: Page) => page.locator("[role=gridcell]:focus").getAttribute("data-cell");

pageTest("a Samurai is drawn, checked, edited across its gaps and mended", async (page) => {
  await paste(page, SAMURAI);
  await sees(page.locator("#rules"), "5 overlapping 9x9 grids");
  await verdict(page, "Exactly one solution");
  await sees(page.locator("#facts"), "Easy");
  assert.equal(await givens(page), lineOf(SAMURAI));

  // The cell that takes a click lies over the digit that it stands for.
  const box = await cell(page, "r21c20").boundingBox();
  const digit = await page
    .locator('#picture text[x="1950"]')
    .evaluateAll((texts) =>
      texts
        .map((text) => text.getBoundingClientRect())
        .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
    );
  assert.ok(
    box && digit.some(([x = 0, y = 0]) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height),
  );

  await cell(page, "r9c1").click();
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(page), "r13c1");
  await cell(page, "r1c9").click();
  await page.keyboard.type(".5");
  assert.equal(await focused(page), "r1c14");
  await verdict(page, "No solution");
  await sees(page.locator("#reason"), "r1c13");
  await press(page, /^Remove 5 at r1c13/);
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), lineOf(SAMURAI));

  await page.reload();
  await verdict(page, "Exactly one solution");
  const link = await sharedLink(page);
  await startEmpty(page, 4);
  await page.goto(link);
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), lineOf(SAMURAI));
});

pageTest("an arrangement is offered when the text leaves it open", async (page) => {
  await openFile(page, "sunday.txt", SAMURAI_OR_OTHER);
  await sees(page.getByRole("alert"), "Overlapping grids");
  await page.getByLabel("Overlapping grids").selectOption("samurai");
  await press(page, "Check");
  await verdict(page, "More than one solution");
  assert.equal(await page.getByRole("gridcell").count(), 369);
});

pageTest("an audit can be given an arrangement, and opens its boards", async (page) => {
  await openFile(page, "week.txt", `${SAMURAI_OR_OTHER}\n\n${SAMURAI_OR_OTHER}\n`);
  await sees(page.locator(".tiles"), "unreadable");
  await press(page, "Read it another way");
  await page.getByLabel("Overlapping grids").selectOption("samurai");
  await press(page, "Check");
  await page.getByRole("button", { name: "Open Line 1", exact: true }).click();
  await verdict(page, "More than one solution");
  await page.getByRole("gridcell", { name: "Row 11, column 7, given 4" }).waitFor();
});

pageTest("where 0 is a digit, it is typed as one and is no blank", async (page) => {
  await paste(page, FROM_ZERO);
  await sees(page.locator("#rules"), "2x3 with the digits 0 to 2 and 1 extra cell");
  await page.getByLabel("Show the solution").check();
  await page.getByRole("gridcell", { name: "Row 2, column 3, blank, solution 0" }).waitFor();
  assert.deepEqual(await page.locator("#keypad button").allTextContents(), ["0", "1", "2"]);
  // Six cells of the grid and the extra one show their digits.
  assert.equal(await page.locator("#picture text", { hasText: /^\d$/ }).count(), 7);

  await cell(page, "r1c3").click();
  await page.keyboard.type("0");
  await verdict(page, "No solution");
  assert.equal(await givens(page), "0101..");
  await press(page, /^Move 0 from r1c3 to r2c3/);
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), "01.1.0");
  await cell(page, "r1c1").click();
  await press(page, "Erase");
  await page.getByRole("gridcell", { name: "Row 1, column 1, blank" }).waitFor();
  await page.keyboard.type("      ");
  await verdict(page, "More than one solution");
  await page.getByRole("radio", { name: "Candidates" }).check();
  await page.getByRole("gridcell", { name: "Row 1, column 1, blank, may be 0 or 1 or 2" }).waitFor();
  await sees(page, "7 of 7 blanks are still open");
  await press(page, "Clear all");
  await page.locator("#rules", { hasText: /^2x3 with the digits 0 to 2(?!.*extra)/ }).waitFor();
});

pageTest("a given extra cell outlives an edit and an audit, and can be removed", async (page) => {
  const puzzle = { givens: "1..4..1..3..4..3", extra_cells: [{ name: "free", count: 1 }], extra_givens: "2" };
  await paste(page, `${JSON.stringify(puzzle)}\n${JSON.stringify(puzzle)}`);
  await press(page, "Open Line 2");
  await sees(page.locator("#rules"), "1 extra cell");
  await cell(page, "r1c2").click();
  await page.keyboard.type("2");
  await sees(page.locator('[data-fact="Givens"]'), "8");
  await verdict(page, "Exactly one solution");
  await press(page, "Clear all");
  await verdict(page, "An empty grid");
});
