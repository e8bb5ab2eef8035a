// The page on pictures and PDFs. Chromium draws them from the page's own SVG.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  cell,
  downloaded,
  givens,
  openFile,
  pageTest,
  paste,
  pasteOnPage,
  press,
  sees,
  stated,
  verdict,
} from "./browsing.js";
import { pdfOf } from "./pdf.js";
import { MISTYPED, SMALL, SOLUTION, SOUND } from "./support.js";

/** The sheet's puzzle as a PNG, with the SVG in `ink` drawn over it. */
async function picture(page: Page, ink = ""): Promise<Buffer> {
  const svg = (await downloaded(page, "Puzzle SVG")).content.toString().replace("</svg>", `${ink}</svg>`);
  const easel = await page.context().newPage();
  await easel.setContent(`<div style="width: fit-content; padding: 40px">${svg}</div>`);
  return easel
    .locator("div")
    .screenshot()
    .finally(() => easel.close());
}

/** Paints over the digit of a cell in the first row, and puts a sign there that is none. */
function scrawl(column: number): string {
  const x = column * 100 - 50;
  return `<circle cx="${x}" cy="50" r="40" fill="#fff"/><text x="${x}" y="72" font-size="62">&amp;</text>`;
}

pageTest("a pasted picture stands beside its grid, and a misprint in it stays a misprint", async (page) => {
  await paste(page, MISTYPED);
  await verdict(page, "No solution");
  const base64 = (await picture(page)).toString("base64");
  await press(page, "Clear all");
  await pasteOnPage(page, { name: "image.png", base64 });
  await verdict(page, "No solution");
  assert.equal(await givens(page), MISTYPED);
  await sees(page, "Read from a picture");
  const [grid, photo] = await Promise.all(["#cells", "#photo img"].map((part) => page.locator(part).boundingBox()));
  assert.ok(grid && photo && photo.x > grid.x + grid.width && photo.y < grid.y + grid.height / 2);
  await press(page, "Put away");
  await page.locator("#photo").waitFor({ state: "hidden" });
});

pageTest("a picture in doubt has no verdict until one tap has mended or confirmed each marked cell", async (page) => {
  const buffer = await picture(page, scrawl(2) + scrawl(8));
  await press(page, "Clear all");
  await page.locator("#camera").setInputFiles({ name: "paper.png", mimeType: "image/png", buffer });
  await verdict(page, "Check 2 cells against the picture");
  assert.ok(await page.getByRole("button", { name: "Copy link" }).isDisabled());
  await page.reload();
  await page.locator("#photo img").waitFor();
  for (const name of ["r1c2", "r1c8"])
    assert.match((await cell(page, name).getAttribute("aria-label")) ?? "", /doubtful/);

  await press(page, "9");
  await verdict(page, "Check 1 cell against the picture");
  await press(page, "4");
  await verdict(page, "Exactly one solution");
  assert.equal(await givens(page), SOUND);

  await press(page, "Undo");
  const asRead = await givens(page);
  await press(page, /^Confirm: r1c8 is/);
  await page.locator("#doubts").waitFor({ state: "hidden" });
  await sees(page.locator("#facts"), "Checked by");
  assert.equal(await givens(page), asRead);
});

pageTest("a picture with no grid is refused", async (page) => {
  await openFile(page, "wall.png", await picture(page, '<rect x="-9" y="-9" width="999" height="999" fill="#fff"/>'));
  await sees(page.getByRole("alert"), /no grid/);
});

pageTest("a set's clean puzzles become a PDF book, which is opened and audited", async (page) => {
  await openFile(page, "week.csv", `title,puzzle\nMonday,${SOUND}\nTuesday,${MISTYPED}\nFriday,${SMALL}\n`);
  await press(page, "Save as a PDF book");
  await sees(page, "Left out: 1 puzzle with a finding");
  const book = await downloaded(page, "Save");
  await openFile(page, book.name, book.content);
  await sees(page, "Audit of week-book.pdf");
  await sees(page, "All 2 puzzles are sound");
});

pageTest("a PDF's broken puzzle is named by its page, and opens in the grid", async (page) => {
  const svgs = [(await downloaded(page, "Puzzle SVG")).content];
  await paste(page, MISTYPED);
  await verdict(page, "No solution");
  svgs.push((await downloaded(page, "Puzzle SVG")).content);
  const printer = await page.context().newPage();
  await printer.setContent(svgs.map((svg) => `<div style="break-after: page; padding: 80px">${svg}</div>`).join(""));
  await openFile(page, "book.pdf", await printer.pdf());
  await sees(page, "1 of 2 puzzles needs attention");
  await press(page, "Open Page 2");
  await verdict(page, "No solution");
  assert.equal(await givens(page), MISTYPED);
});

/** In digits that have no characters. */
const BY_SHAPE = SOUND.replace(/\d/g, (digit) => "abcdefghi".charAt(Number(digit) - 1));
/** A blot in r1c3, and a cage of 6 around r5c2 and r5c3. */
const BLOT_AND_CAGE =
  "168 347 m 182 347 l 175 363 l f [2 2] 0 d 0.5 w 133 223 54 24 re S BT /F 7 Tf 134 241 Td (f) Tj ET";

async function mendBlot(page: Page): Promise<void> {
  await verdict(page, "Check 1 cell against the picture");
  await press(page, "Confirm: r1c3 is blank");
  await verdict(page, "Exactly one solution");
  const { givens, cages } = await stated(page);
  assert.deepEqual({ givens, cages }, { givens: SOUND, cages: [{ sum: 6, cells: ["r5c2", "r5c3"] }] });
}

pageTest("a PDF's grid in doubt is offered to mend with its cages, alone or from an audit", async (page) => {
  await openFile(page, "one.pdf", pdfOf([BY_SHAPE], BLOT_AND_CAGE));
  await mendBlot(page);
  await openFile(page, "two.pdf", pdfOf([SOUND, BY_SHAPE], BLOT_AND_CAGE));
  await press(page, "Open Page 2");
  await mendBlot(page);
});

pageTest("the answers to a PDF may be in another, which is added later or dropped with it", async (page) => {
  const relabelled = (line: string) => line.replace(/[12]/g, (digit) => (digit === "1" ? "2" : "1"));
  const puzzles = pdfOf([SOUND, relabelled(SOLUTION.slice(0, 9) + SOUND.slice(9))]);
  const answers = pdfOf([SOLUTION.replace("591", "594"), relabelled(SOLUTION)]);
  await openFile(page, "puzzles.pdf", puzzles);
  await sees(page, "All 2 puzzles are sound");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add the PDF of answers")]);
  await chooser.setFiles({ name: "key.pdf", mimeType: "application/pdf", buffer: answers });
  await sees(page, "wrong in r1c3; the answer is on page 1 of key.pdf");

  const files = { "back.pdf": [...answers], "front.pdf": [...puzzles] };
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
  await sees(page, "wrong in r1c3; the answer is on page 1 of back.pdf");
  await sees(page, "Page 1 of front.pdf");
  await sees(page, "1 of 2 puzzles needs attention");
});

pageTest("a panic while a PDF is read gives a message, and the next file is read", async (page) => {
  await openFile(page, "first.pdf", pdfOf([MISTYPED]));
  await verdict(page, "No solution");
  // No file is known to cause one. This throws through the module's frames, as the trap after a panic does.
  const setTrap = () => {
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (...values) {
      const text = decode.apply(this, values);
      if (text.includes("damaged.pdf")) throw new WebAssembly.RuntimeError("unreachable");
      return text;
    };
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(setTrap)));
  await openFile(page, "damaged.pdf", pdfOf([SOUND]));
  await sees(page.getByRole("alert"), "the input is damaged");
  await press(page, "Cancel");
  await openFile(page, "whole.pdf", pdfOf([SOUND]));
  await verdict(page, "Exactly one solution");
});
