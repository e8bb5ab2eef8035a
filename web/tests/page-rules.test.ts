// Drawing rules with a mouse, a finger and the keys.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { cell, givens, PHONE, pageTest, paste, press, sees, startEmpty, stated, verdict } from "./browsing.js";
import { SMALL, SOUND } from "./support.js";

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const rules = (page: Page, text: string | RegExp) => sees(page.locator("#rules"), text);

async function centres(page: Page, cells: string): Promise<{ x: number; y: number }[]> {
  await page.locator("#cells").scrollIntoViewIfNeeded();
  const boxes = await Promise.all(cells.split(" ").map((name) => cell(page, name).boundingBox()));
  return boxes.map((box) => (box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : assert.fail(cells)));
}

async function drag(page: Page, cells: string): Promise<void> {
  for (const [index, { x, y }] of (await centres(page, cells)).entries()) {
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function swipe(page: Page, cells: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of (await centres(page, cells)).entries()) {
    await session.send("Input.dispatchTouchEvent", {
      type: index === 0 ? "touchStart" : "touchMove",
      touchPoints: [point],
    });
  }
  // A finger that leaves at speed flings, and the next tap would only stop the fling.
  await page.waitForTimeout(200);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function keys(page: Page, names: string): Promise<void> {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

async function startDrawing(page: Page, size: number | string, tool = "Cage"): Promise<void> {
  await startEmpty(page, size);
  await choose(page, "Rules");
  await choose(page, tool);
}

/** A killer with no givens, whose solution is SMALL's. */
const CAGES = { "r1c1 r1c2": 3, "r1c3 r1c4 r2c4": 9, "r2c1 r3c1": 5, "r2c2 r2c3": 5, "r3c2 r3c3": 7, "r4c1 r4c2": 5 };

pageTest("a killer is drawn to a unique verdict, and a needless cage is removed", async (page) => {
  await startDrawing(page, 4);
  for (const [cells, sum] of Object.entries({ ...CAGES, "r3c4 r4c4": 4, r4c3: 2 })) {
    await drag(page, cells);
    await page.keyboard.type(`${sum}\n`);
  }
  await rules(page, "8 killer cages");
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), ".".repeat(16));

  await choose(page, "Needless");
  await press(page, "Remove Killer cage 2 at r4c3");
  await rules(page, "7 killer cages");
  await verdict(page, "Exactly one solution");
  await press(page, "Undo");
  await rules(page, "8 killer cages");
});

pageTest("a cage is changed and removed, and one that cannot be is refused in words", async (page) => {
  await startDrawing(page, 4);
  await drag(page, "r1c1 r1c2");
  await press(page, "Add");
  await sees(page, "Type its sum first");
  await page.keyboard.type("3\n");
  await drag(page, "r2c2 r1c2");
  await page.keyboard.type("5\n");
  await sees(page, "r1c2 is in another cage");
  await page.keyboard.press("Escape");
  await drag(page, "r2c1 r2c4 r3c4");
  await page.keyboard.type("9\n");
  await sees(page.locator("#remark"), /5 cells/);
  await press(page, "Deselect");
  await page.keyboard.type("4");
  await sees(page, "Choose Givens to type digits");

  await cell(page, "r1c2").click();
  await cell(page, "r1c3").click();
  await page.keyboard.type("6");
  await press(page, "Change");
  assert.deepEqual(await stated(page), {
    givens: ".".repeat(16),
    cages: [{ sum: 6, cells: ["r1c1", "r1c2", "r1c3"] }],
  });
  await press(page, "Killer cage 6 at r1c1");
  await press(page, "Remove");
  await verdict(page, "An empty grid");
});

pageTest(
  "thermometers are drawn by a finger, and the digits that would make it unique are marked",
  async (page) => {
    await startDrawing(page, 4, "Line");
    await choose(page, "Candidates");
    await swipe(page, "r1c1 r1c4");
    await page.getByRole("button", { name: "Add" }).tap();
    for (const name of ["r2c3", "r2c4", "r2c1", "r2c2"]) await cell(page, name).tap();
    await page.getByRole("button", { name: "Add" }).tap();
    await rules(page, "2 thermometers");
    await page.getByRole("gridcell", { name: "Row 3, column 1, blank, may be 2 or 4" }).waitFor();
    await sees(page, "No one digit would make it unique");

    // It goes a cell too far, and back.
    await swipe(page, "r3c1 r4c1 r4c2 r4c1");
    await page.getByRole("button", { name: "Add" }).tap();
    await page.getByRole("gridcell", { name: /^Row 3, column 2, .*1 or 3 would make it unique/ }).waitFor();
    await page.getByRole("button", { name: "Give 3 at r3c2" }).tap();
    await verdict(page, "Exactly one solution");
    await press(page, "Undo");
    await swipe(page, "r4c2 r3c1");
    await page.getByRole("button", { name: "Add" }).tap();
    await verdict(page, "Exactly one solution");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  },
  PHONE,
);

pageTest("keys alone add, choose, change and remove a clue", async (page) => {
  await startDrawing(page, 4);
  await keys(page, "Shift+ArrowRight Shift+ArrowDown 8 Enter ArrowDown Space ArrowDown ArrowRight Space 3 Enter");
  await rules(page, "2 killer cages");
  await keys(page, "Enter 4 Enter");
  await page.getByRole("button", { name: "Killer cage 4 at r3c2" }).waitFor();
  await keys(page, "Enter Delete");
  await rules(page, "1 killer cage");
  await keys(page, "Control+z");
  await page.reload();
  await page.getByRole("button", { name: "Killer cage 4 at r3c2" }).waitFor();
  assert.deepEqual((await stated(page)).cages?.[0], { sum: 8, cells: ["r1c1", "r1c2", "r2c2"] });
});

pageTest("every kind of clue can be drawn, and then chosen as that kind", async (page) => {
  const shapes: Record<string, string> = { Dot: "r1c1 r1c2", Outside: "r2c1", Region: "r1c1 r1c4 r2c4 r2c3 r3c3 r3c1" };
  const special: Record<string, string> = { Quadruple: "r1c1 r1c2 r2c2 r2c1", "Little killer": "r2c1 r3c2" };
  await startDrawing(page, 9);
  for (const tool of ["Cage", "Line", "Dot", "Outside", "Cell", "Region"]) {
    await choose(page, tool);
    for (const kind of await page.locator("#kind option").allTextContents()) {
      await page.locator("#kind").selectOption(kind);
      await drag(page, special[kind] ?? shapes[tool] ?? "r1c2 r1c4 r2c5");
      if (await page.locator("#value").isVisible()) await page.keyboard.type("3");
      await page.keyboard.press("Enter");
      await page.locator("#clue-list button", { hasText: kind }).first().click();
      assert.equal(await page.locator("#kind :checked").textContent(), kind);
      await page.keyboard.press("Control+z");
      await page.locator("#clues").waitFor({ state: "hidden" });
    }
  }
});

pageTest(
  "an outside clue takes its whole line, and a dot is spared by the negative rule while it stands",
  async (page) => {
    await startDrawing(page, 4, "Outside");
    await page.locator("#kind").selectOption("Skyscraper");
    await drag(page, "r1c4");
    await page.keyboard.type("2\n");
    await sees(page, "and then the next one");
    await drag(page, "r2c4");
    await page.keyboard.press("Enter");
    const skyscraper = { type: "skyscraper", cells: ["r1c4", "r2c4", "r3c4", "r4c4"], count: 2 };
    assert.deepEqual((await stated(page)).constraints, [skyscraper]);

    await press(page, "Clear all");
    await choose(page, "Grid");
    await page.locator("#switches").getByLabel("Non-consecutive").check();
    await choose(page, "Dot");
    for (const kind of ["White dot", "Black dot"]) {
      await page.locator("#kind").selectOption(kind);
      await drag(page, "r1c2 r1c1");
      await press(page, "Add");
    }
    const [dot, negative, other] = (await stated(page)).constraints?.sort((a, b) => b.type.localeCompare(a.type)) ?? [];
    assert.deepEqual([dot?.type, negative?.except, other], ["ratio", [["r1c1", "r1c2"]], undefined]);
    await press(page, /^Black dot/);
    await press(page, "Remove");
    assert.deepEqual((await stated(page)).constraints?.[0]?.except ?? [], []);
  },
);

pageTest("a jigsaw has no verdict until its regions are whole, and the last draws itself", async (page) => {
  await paste(page, "12.4.......1...2");
  await rules(page, "4x4");
  await choose(page, "Rules");
  await choose(page, "Region");
  for (const cells of ["r1c1 r1c4", "r2c1 r2c3 r3c3"]) {
    await drag(page, cells);
    await press(page, "Add");
    await verdict(page, "The regions are not finished");
  }
  assert.ok(await page.getByRole("button", { name: "Copy as text" }).isDisabled());
  await page.reload();
  await choose(page, "Region");
  await drag(page, "r2c4 r4c4 r4c3");
  await press(page, "Add");
  assert.equal((await stated(page)).regions, "1111222344234433");

  // A region gives one cell to its neighbour and takes another.
  for (const name of ["r2c1", "r3c3", "r3c1"]) await cell(page, name).click();
  await press(page, "Change");
  assert.equal((await stated(page)).regions, "1111222324434433");
  await choose(page, "Grid");
  await page.getByLabel("Boxes").selectOption({ label: "2×2" });
  await rules(page, "2x2 boxes");
});

pageTest("rules for the whole grid, boxes and boards are switched", async (page) => {
  await choose(page, "Rules");
  await choose(page, "Grid");
  for (const box of await page.locator("#switches input").all()) {
    await box.check();
    await page.locator("#rules", { hasText: /boxes, / }).waitFor();
    await box.uncheck();
    assert.deepEqual(await stated(page), { givens: SOUND });
  }
  await page.locator("#switches").getByLabel("Anti-king").check();
  await page.getByLabel("Board").selectOption("samurai");
  await rules(page, /5 overlapping 9x9 grids.*anti-king/);
  assert.equal((await givens(page)).replaceAll(".", ""), SOUND.replaceAll(".", ""));

  await page.getByLabel("Board").selectOption("6");
  await sees(page, /\d+ clues had no place on this board/);
  await page.getByLabel("Boxes").selectOption({ label: "3×2" });
  await rules(page, "6x6 with 3x2 boxes");
  const windoku = page.locator("#switches").getByLabel("Windoku");
  await windoku.click();
  await sees(page, /windoku needs square boxes/i);
  assert.equal(await windoku.isChecked(), false);
});

pageTest("a clue that cannot be drawn can still be removed, by hand or as needless", async (page) => {
  const machine = { start: [0], accept: [0], moves: [[0, [1, 2, 3, 4], 0]] };
  const constraints = [
    { type: "automaton", segments: [["r1c2", "r1c3"]], machine },
    { type: "sum", cells: ["r1c1", "r1c2"], coefficients: [2, 1], sum: 4 },
  ];
  await paste(page, JSON.stringify({ givens: SMALL, constraints }));
  await choose(page, "Needless");
  await press(page, "Remove Automaton at r1c2");
  await choose(page, "Rules");
  await press(page, "Sum at r1c1");
  await page.getByRole("button", { name: "Change" }).waitFor({ state: "hidden" });
  await press(page, "Remove");
  assert.deepEqual(await stated(page), { givens: SMALL });
});

pageTest("a repair that adds a clue draws it", async (page) => {
  const cages = Object.entries(CAGES).map(([cells, sum]) => ({ sum, cells: cells.split(" ") }));
  await paste(page, JSON.stringify({ givens: ".".repeat(16), cages: cages.slice(0, 4) }));
  await verdict(page, "More than one solution");
  await page
    .locator("#repairs button", { hasText: /^Add a/ })
    .first()
    .click();
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), ".".repeat(16));
});
