import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  cell,
  downloaded,
  givens,
  newTab,
  openFile,
  PAGE,
  PHONE,
  pageTest,
  paste,
  pasteOnPage,
  press,
  sees,
  sharedLink,
  startEmpty,
  verdict,
} from "./browsing.js";
import { AMBIGUOUS, MARKUP, MISTYPED, SOLUTION, SOUND } from "./support.js";
import { workbook } from "./workbook.js";

test("all that the first verdict waits for is in the page's first 5 MB", () => {
  assert.ok(readFileSync("dist/ninefold.html").indexOf('<script type="text/plain" id="documents">') < 5_000_000);
});

pageTest("the first verdict does not need the module for documents", async (page) => {
  const whole = readFileSync("dist/ninefold.html", "utf8");
  const start = whole.slice(0, whole.indexOf('<script type="text/plain" id="documents">'));
  await page.route(`${PAGE}?start`, (route) => route.fulfill({ contentType: "text/html", body: start }));
  await page.goto(`${PAGE}?start`);
  await verdict(page, "Exactly one solution");
  await sees(page.locator("#facts"), "Hard");
});

pageTest("it opens on a sample, checked and rated, and shows the solution only when asked", async (page) => {
  assert.equal(await givens(page), SOUND);
  await sees(page.locator("#facts"), "Hard");
  await sees(page.locator("#facts"), "Two methods that agree");
  assert.equal(await cell(page, "r1c3").getAttribute("aria-label"), "Row 1, column 3, blank");
  assert.equal(await page.locator("#picture text").count(), SOUND.replaceAll(".", "").length);
  await page.getByLabel("Show the solution").check();
  await (await newTab(page)).getByRole("gridcell", { name: "Row 1, column 3, blank, solution 1" }).waitFor();
});

pageTest("a typed puzzle with a typo is mended by one click, which can be undone", async (page) => {
  await startEmpty(page, 9);
  await page.keyboard.type(MISTYPED.replaceAll(".", " "));
  await verdict(page, "No solution");
  await page.getByRole("gridcell", { name: "Row 1, column 2, given 3, in conflict" }).waitFor();
  await press(page, /^Change r1c2 from 3 to 9/);
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), SOUND);
  await page.keyboard.press("Control+z");
  await verdict(page, "No solution");
  await page.keyboard.press("Control+y");
  await verdict(page, "Exactly one solution");
});

pageTest(
  "a phone needs no keyboard and no sideways scrolling",
  async (page) => {
    await cell(page, "r1c3").tap();
    await page.getByRole("button", { name: "5", exact: true }).tap();
    await verdict(page, "No solution");
    await sees(page, "5 twice in row 1");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    await page.getByRole("button", { name: "Erase" }).tap();
    await verdict(page, "Exactly one solution");
  },
  PHONE,
);

pageTest("what was typed outlives a reload, with its undo", async (page) => {
  await page.getByLabel("Title").fill("Tuesday");
  await cell(page, "r1c3").click();
  await page.keyboard.type("5");
  await press(page, "Paste");
  await page.locator("#paste-text").fill("half a puzz");
  await page.reload();
  await verdict(page, "No solution");
  assert.equal(await page.getByLabel("Title").inputValue(), "Tuesday");
  assert.equal(await page.locator("#paste-text").inputValue(), "half a puzz");
  await press(page, "Undo");
  await verdict(page, "Exactly one solution");
});

pageTest("cells from a spreadsheet are pasted straight onto the page", async (page) => {
  const rows = AMBIGUOUS.match(/.{9}/g)?.map((row) => [...row].join("\t").replaceAll(".", "")) ?? [];
  await pasteOnPage(page, `${rows.join("\r\n")}\r\n`);
  await verdict(page, "More than one solution");
  assert.equal(await givens(page), AMBIGUOUS);
  assert.ok((await page.getByRole("gridcell", { name: /differs/ }).count()) >= 4);
});

pageTest("text that is no puzzle is refused with its place, and the grid stays", async (page) => {
  await paste(page, SOUND.replace("95", "9@"));
  await sees(page.getByRole("alert"), /column 14.*"@"/);
  assert.equal(await page.locator("#paste-problem mark").textContent(), "@");
  await press(page, "Cancel");
  assert.equal(await givens(page), SOUND);
});

pageTest("a variant's link is drawn with its rules, and its givens can be edited", async (page) => {
  const constraints = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R2C3~R2C4~R2C1.~R3C1_2~R4C4_3~R3C3_4";
  await paste(page, `https://sigh.github.io/Interactive-Sudoku-Solver/?q=${constraints}`);
  await sees(page, "4x4 with 2x2 boxes, 2 thermometers");
  await verdict(page, "Exactly one solution");
  await cell(page, "r1c1").click();
  await page.keyboard.type("3");
  await verdict(page, "No solution");
  await sees(page.locator("#reason"), /thermometer/);
});

pageTest(
  "in the dark a black dot is still the darker one",
  async (page) => {
    const constraints = [
      { type: "difference", cells: ["r1c1", "r1c2"], difference: 1 },
      { type: "ratio", cells: ["r4c1", "r4c2"], ratio: 2 },
    ];
    await paste(page, JSON.stringify({ givens: "1...............", constraints }));
    await verdict(page, "More than one solution");
    const paint = (one: Element) => `${one.getAttribute("fill")} as ${getComputedStyle(one).fill}`;
    const dots = await Promise.all((await page.locator("#picture circle").all()).map((dot) => dot.evaluate(paint)));
    // The whole picture is inverted after this.
    assert.deepEqual(dots, ["#fff as rgb(17, 17, 17)", "#111 as rgb(255, 255, 255)"]);
  },
  { colorScheme: "dark" },
);

pageTest("candidates, needless clues and steps are shown", async (page) => {
  await page.getByRole("radio", { name: "Steps" }).check();
  await sees(page, /^Step 1 of \d+/);
  await press(page, "Next");
  await sees(page, /^Step 2 of \d+/);
  await page.getByRole("slider").press("End");
  await sees(page, /Solved in \d+ steps/);

  await paste(page, "1..4..1..3..4..3");
  await page.getByRole("radio", { name: "Needless" }).check();
  await press(page, "Remove 1 at r1c1");
  await page.getByRole("gridcell", { name: "Row 1, column 1, blank" }).waitFor();
  await verdict(page, "Exactly one solution");

  await page.getByRole("radio", { name: "Candidates" }).check();
  await paste(page, "1..4........4..3");
  await page.getByRole("gridcell", { name: "Row 1, column 2, blank, may be 2 or 3" }).waitFor();
});

pageTest("a damaged file is refused, and the next one is read", async (page) => {
  const whole = workbook([["puzzle"], [AMBIGUOUS]]);
  await openFile(page, "cut.xlsx", whole.subarray(0, 300));
  await sees(page, "Open cut.xlsx");
  await sees(page.getByRole("alert"), /workbook|zip/i);
  await press(page, "Cancel");
  await openFile(page, "whole.xlsx", whole);
  await verdict(page, "More than one solution");
});

/** A 25x25 killer with no givens and loose cages, which takes the engines far longer than any test. */
function longSearch(): string {
  const digit = (row: number, column: number) => ((row * 5 + Math.floor(row / 5) + column) % 25) + 1;
  const cages = Array.from({ length: 25 * 5 }, (_, index) => {
    const [row, start] = [Math.floor(index / 5), (index % 5) * 5];
    const places = [0, 1, 2, 3, 4].map((step) => [(row + step) % 25, start + step] as const);
    const sum = places.reduce((total, place) => total + digit(...place), 0);
    const isApart = new Set(places.map((place) => digit(...place))).size === places.length;
    return isApart ? [{ sum, cells: places.map(([r, c]) => `r${r + 1}c${c + 1}`) }] : [];
  });
  return JSON.stringify({ givens: ".".repeat(625), cages: cages.flat() });
}

pageTest("a long search is cancelled by Stop, and by an edit", async (page) => {
  await paste(page, longSearch());
  await verdict(page, "Checking…");
  await press(page, "Stop");
  await verdict(page, "Stopped");

  await press(page, "Check again");
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await cell(page, "r1c1").click();
  await page.keyboard.type("77");
  await sees(page, "7 twice in row 1");
});

pageTest("a shared link reopens its variant, and markup in its title stays text", async (page) => {
  await press(page, "New");
  await press(page, "a variant");
  await sees(page.locator("#rules"), "thermometer");
  await page.getByLabel("Title").fill(MARKUP);
  await verdict(page, "Exactly one solution");
  const [link, rules, before] = [await sharedLink(page), await page.locator("#rules").innerText(), await givens(page)];
  await startEmpty(page, 4);

  const other = await page.context().newPage();
  await other.goto(link);
  await verdict(other, "Exactly one solution");
  await sees(other, rules);
  assert.equal(await givens(other), before);
  assert.equal(await other.getByLabel("Title").inputValue(), MARKUP);
  assert.equal(await other.locator("#printout h1").textContent(), MARKUP);
  assert.equal(await other.locator("img").count(), 0);
  assert.equal(other.url(), PAGE);
  // The link took the place of the earlier work, and did not destroy it.
  await press(other, "Undo");
  await verdict(other, "An empty grid");
});

pageTest("a new puzzle has its level, and leaves as SVG, as a certificate and on paper", async (page) => {
  const digits = (svg: Buffer) => svg.toString().match(/<text /g)?.length;
  assert.equal(digits((await downloaded(page, "Puzzle SVG")).content), SOUND.replaceAll(".", "").length);
  assert.equal(digits((await downloaded(page, "Solution SVG")).content), SOLUTION.length);
  const certificate = await downloaded(page, "Certificate");
  assert.equal(certificate.name, "Sample-puzzle-certificate.zip");
  assert.ok(certificate.content.includes("proof.lrat"));

  await press(page, "New");
  await page.getByLabel("Start from").selectOption("medium");
  await press(page, "Start");
  await sees(page.locator("#facts"), "Medium");
  const clues = (await givens(page)).replaceAll(".", "").length;
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("text:visible").count(), clues);
});
