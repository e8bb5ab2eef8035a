// The page on what it cannot read whole.

import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import {
  downloaded,
  givens,
  newTab,
  openFile,
  PAGE,
  pageTest,
  paste,
  press,
  sees,
  sharedLink,
  startEmpty,
  verdict,
} from "./browsing.js";
import { CYRILLIC, GIRAFFE, SMALL, SOUND } from "./support.js";

const AS_READ = "Exactly one solution under the rules that were read";

pageTest("an unread sentence is shown whole, left out by one click, and never forgotten", async (page) => {
  await paste(page, JSON.stringify({ givens: SOUND, rules: GIRAFFE }));
  await sees(page.getByRole("alert"), GIRAFFE);
  await sees(page.getByRole("alert"), "The rules that were read give exactly one solution.");
  await press(page, "Go on without it");
  await verdict(page, AS_READ);
  assert.match((await downloaded(page, "Puzzle SVG")).content.toString(), /Not read.*giraffe/);
  const manifest = unzipSync((await downloaded(page, "Certificate")).content)["certificate.json"] ?? [];
  assert.ok(Buffer.from(manifest).includes(GIRAFFE));
  assert.match((await page.locator("#printout").textContent()) ?? "", /giraffe/);
  await press(page, "Copy as text");
  await page.locator("#copied").waitFor();
  const text = await page.locator("#copied").inputValue();
  await startEmpty(page, 4);
  await paste(page, text);
  await sees(page.getByRole("alert"), GIRAFFE);
  await press(page, "Go on without it");
  await verdict(page, AS_READ);

  const link = await sharedLink(page);
  await startEmpty(page, 4);
  await page.goto(link);
  await verdict(page, AS_READ);
  await sees(page.locator("#caveats"), GIRAFFE);
});

pageTest("rules that a title names are each added by one click", async (page) => {
  await paste(page, `Anti-knight and anti-king Sudoku\n${SOUND}`);
  await press(page, "Add the anti-knight rule");
  await sees(page.getByRole("alert"), "The rules that were read give no solution.");
  await press(page, "Add the anti-king rule");
  await verdict(page, "No solution");
  await sees(page.locator("#rules"), /knight.*king|king.*knight/);
  // The next text does not inherit them.
  await paste(page, SOUND);
  await verdict(page, "Exactly one solution");
});

pageTest("an audit with something unread is never sound", async (page) => {
  await openFile(page, "week.csv", `title,puzzle\nMonday,${SMALL}\nAnti-knight Tuesday,${SOUND}\n`);
  await sees(page, "1 of 2 puzzles needs attention");
  await sees(page.locator(".audit-findings"), /anti-knight Sudoku; the rules that were read give unique/);
  // The rule would be forced on Monday too.
  assert.equal(await page.getByRole("button", { name: /^Add the/ }).count(), 0);
  await press(page, "Go on without it");
  await sees(page, "No fault in 2 puzzles under the rules that were read");
  assert.notEqual(await page.locator("#audit-verdict").getAttribute("data-verdict"), "unique");
  assert.match((await downloaded(page, "Download the clean file")).content.toString(), /^title,puzzle,unread/);

  await openFile(page, "anti-knight.txt", `${SMALL}\n${SOUND}\n`);
  await press(page, "Add the anti-knight rule");
  await sees(page.locator(".tiles"), "with no solution");
});

pageTest("a file that is not UTF-8 is given its encoding", async (page) => {
  await openFile(page, "morning.csv", CYRILLIC);
  await sees(page.getByRole("alert"), /^Line 2: .*not UTF-8.*Encoding/);
  await page.getByLabel("Encoding").selectOption("windows-1251");
  await press(page, "Check");
  await page.locator("#paste-dialog").waitFor({ state: "hidden" });
  assert.equal(await page.getByLabel("Title").inputValue(), "Утро");
});

pageTest("boxes that may lie the other way are chosen by one click, and a link states them", async (page) => {
  const line = "1.......1".padEnd(36, ".");
  await paste(page, line);
  await press(page, "Use boxes of 3x2");
  await sees(page, "6x6 with 3x2 boxes");

  await startEmpty(page, 6);
  await page.keyboard.type("1.......1");
  await verdict(page, "No solution");
  const link = await sharedLink(page);
  await startEmpty(page, 4);
  await page.goto(link);
  await verdict(page, "No solution");
  assert.equal(await givens(page), line);
});

pageTest("a link or a stored puzzle with a warning opens, and keeps its doubt", async (page) => {
  await page.goto(`${PAGE}#title=Old&unread=a+drawing&warning=the+title+may+name+a+rule&puzzle=${SMALL}`);
  await verdict(page, AS_READ);
  assert.deepEqual(await page.locator("#caveats li").allTextContents(), ["a drawing", "the title may name a rule"]);

  const sheet = (title: string, warnings: string[]) => ({ puzzle: { givens: SOUND }, title, unread: [], warnings });
  const stored = JSON.stringify({ past: [sheet("Plain", [])], present: sheet("Doubtful", ["a doubt"]) });
  await page.evaluate((text) => sessionStorage.setItem("ninefold.1.history", text), stored);
  await page.reload();
  await verdict(page, AS_READ);
  await sees(page.locator("#caveats"), "a doubt");
  await press(page, "Undo");
  await verdict(page, "Exactly one solution");
  assert.equal(await page.getByLabel("Title").inputValue(), "Plain");
});

pageTest("a link that is cut before its puzzle is an error, and no other puzzle's verdict stands in", async (page) => {
  for (const fragment of ["#title=Sunday&puz", "#title=Sun", "#ti", "#puzzle=", "#"]) {
    const tab = await newTab(page, PAGE + fragment);
    await sees(tab.getByRole("alert"), "The link is cut short");
    await verdict(tab, "The link did not open");
    assert.equal(await givens(tab), ".".repeat(81));
    await tab.close();
  }
  await page.goto(`${PAGE}#title=Sunday`);
  await verdict(page, "The link did not open");
  await press(page, "Check the grid as it is");
  await verdict(page, "Exactly one solution");
  await paste(page, "https://example.org/ninefold.html#title=Sunday&puzz");
  await sees(page.getByRole("alert"), "The link is cut short");
});

pageTest("on a disk, Copy link gives what a friend can use", async (page) => {
  await press(page, "Copy link");
  await sees(page.locator("#exported"), "a friend could not open its address");
  const link = await page.locator("#copied").inputValue();
  assert.match(link, /^https:\/\/sudokupad\.app\//);
  await startEmpty(page, "twodoku");
  await press(page, "Copy link");
  await sees(page.locator("#exported"), "This is the puzzle as text");
  assert.equal(JSON.parse(await page.locator("#copied").inputValue()).arrangement, "twodoku");
  await paste(page, link);
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), SOUND);
  assert.equal(await page.getByLabel("Title").inputValue(), "Sample puzzle");
});

pageTest("a post's boilerplate is no title, but a heading and a stated title are", async (page) => {
  const grid = SOUND.match(/.{9}/g)?.join("\n");
  const titles = {
    [`Re: A nice one\nby bob » Mon Jan 3, 2011 4:00 pm\nCode: Select all\n${grid}`]: "",
    [`Code:\n${grid}`]: "",
    [`Thanks, I am stuck here\n${grid}`]: "",
    [`Code breaker 12\n${grid}`]: "Code breaker 12",
    [JSON.stringify({ title: "Can you?", givens: SOUND })]: "Can you?",
  };
  for (const [text, title] of Object.entries(titles)) {
    await press(page, "Clear all");
    await verdict(page, "An empty grid");
    await paste(page, text);
    await verdict(page, "Exactly one solution");
    assert.equal(await page.getByLabel("Title").inputValue(), title);
  }
});
