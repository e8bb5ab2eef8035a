// The page on sets.

import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "fflate";
import { downloaded, openFile, pageTest, press, sees, verdict } from "./browsing.js";
import { AMBIGUOUS, CYRILLIC, MARKUP, MISTYPED, SMALL, SOLUTION, SOUND } from "./support.js";
import { workbook } from "./workbook.js";

pageTest("a workbook is audited, and its clean file is a workbook that no spreadsheet spoils", async (page) => {
  const zeros = SOUND.replaceAll(".", "0");
  const rows = [
    ["title", "puzzle", "solution", "note", "week"],
    ["Lundi d'été", zeros, SOLUTION, '=1+1, "<b>"', "7"],
    [MARKUP, AMBIGUOUS],
    ["Wednesday", MISTYPED],
    ["Thursday", SOUND],
    ["007", "0234341223414123"],
  ];
  await openFile(page, "week.xlsx", workbook(rows));
  await sees(page, "3 of 5 puzzles need attention");
  await sees(page, MARKUP);
  assert.equal(await page.locator("#audit img").count(), 0);
  const report = (await downloaded(page, "Download the report")).content.toString();
  assert.ok(report.includes("Wednesday") && !report.includes(MARKUP));

  const clean = await downloaded(page, "Download the clean file");
  assert.equal(clean.name, "week-clean.xlsx");
  const sheet = strFromU8(unzipSync(clean.content)["xl/worksheets/sheet1.xml"] ?? new Uint8Array());
  const texts = [...sheet.matchAll(/t="inlineStr"><is><t[^>]*>(.*?)<\/t>/g)].map(([, text]) => text);
  assert.deepEqual(texts.slice(5), ["Lundi d'été", zeros, SOLUTION, '=1+1, "&lt;b&gt;"', "007", "0234341223414123"]);
  assert.ok(sheet.includes('<c r="E2"><v>7</v></c>'));

  await press(page, "Open Wednesday");
  await verdict(page, "No solution");
  await press(page, "← Back to the audit");
  await sees(page, "3 of 5 puzzles need attention");
  await openFile(page, clean.name, clean.content);
  await sees(page, "All 2 puzzles are sound");
});

pageTest("a clean CSV tells a spreadsheet its encoding if the file had another", async (page) => {
  await openFile(page, "morning.csv", Buffer.concat([CYRILLIC, Buffer.from(`b,${SMALL}\n`)]));
  await page.getByLabel("Encoding").selectOption("windows-1251");
  await press(page, "Check");
  assert.match((await downloaded(page, "Download the clean file")).content.toString(), /^\uFEFFid,puzzle\nУтро,/);
});

pageTest("repeats are named by their ids, from a column of choice, and ratings are shown", async (page) => {
  await openFile(page, "week.csv", `id,day,difficulty,puzzle\na1,Monday,easy,${SOUND}\na2,Friday,easy,${SOUND}\n`);
  await sees(page.locator(".audit-findings"), "Repeats a1 (line 2)");
  await page.getByLabel("Name the puzzles by").selectOption("day");
  await sees(page.locator(".audit-findings"), "Repeats Monday (line 2)");
  await page.getByRole("button", { name: "Open Friday" }).waitFor();

  await press(page, "Rate them too");
  await page.getByRole("row", { name: /^Hard [12]$/ }).waitFor();
  await sees(page.locator("#ratings"), "Sudoku Explainer ratings");
  await page.getByRole("row", { name: /^easy .*median \d\.\d/ }).waitFor();
  await sees(page.locator(".audit-findings"), "Repeats Monday (line 2)");
});

pageTest("New makes each variant, and a set that is saved as a book", async (page) => {
  const clues = {
    killer: "killer cage",
    jigsaw: "region",
    thermo: "thermometer",
    arrow: "arrow",
    kropki: "dot",
    sandwich: "sandwich",
  };
  async function make(choices: Record<string, string>): Promise<void> {
    await press(page, "New");
    for (const [name, value] of Object.entries(choices)) await page.selectOption(`#new-form [name=${name}]`, value);
    await press(page, "Start");
  }
  for (const [variant, clue] of Object.entries(clues)) {
    await make({ level: "easy", size: "6", variant });
    await sees(page.locator("#rules"), clue);
    await verdict(page, "Exactly one solution");
    await sees(page.locator("#facts"), "Easy");
  }
  await make({ size: "samurai" });
  await sees(page.locator("#rules"), "5 overlapping 9x9 grids");

  await make({ size: "6", variant: "killer", count: "6" });
  await sees(page, "All 6 puzzles are sound");
  await press(page, "Save as a PDF book");
  await page.getByLabel("Paper").selectOption("a5");
  const { name, content } = await downloaded(page, "Save");
  assert.deepEqual([name, content.subarray(0, 5).toString()], ["new-puzzles-book.pdf", "%PDF-"]);
});
