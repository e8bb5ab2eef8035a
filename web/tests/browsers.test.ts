// A short visit in Firefox and in WebKit: open, type, get a verdict, and audit a workbook.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { AMBIGUOUS, findProgram, MISTYPED, SOUND, scratchFolder } from "./support.js";
import { startFirefox, startWebKit, type Tab } from "./webdriver.js";
import { workbook } from "./workbook.js";

const PATIENCE_MS = Number(process.env.PATIENCE ?? 60_000);

async function visit(tab: Tab): Promise<void> {
  async function shows(id: string, text: string): Promise<void> {
    const end = Date.now() + PATIENCE_MS;
    while ((await tab.evaluate(`document.getElementById("${id}").textContent`)) !== text) {
      if (Date.now() > end)
        assert.fail(`#${id} never said "${text}":\n${await tab.evaluate("document.body.innerText")}`);
      await setTimeout(100);
    }
  }
  await tab.open(pathToFileURL(resolve("dist/ninefold.html")).href);
  await shows("headline", "Exactly one solution");
  await tab.click("#clear");
  await shows("headline", "An empty grid");
  await tab.type(MISTYPED.replaceAll(".", " "));
  await shows("headline", "No solution");
  await tab.click("[data-cell=r1c2]");
  await tab.type("9");
  await shows("headline", "Exactly one solution");

  await tab.click("[value=rules]");
  await tab.click("[data-cell=r1c3]");
  await tab.click("[data-cell=r1c4]");
  await tab.type("4");
  await tab.click("#add-clue");
  await shows("rules", "9x9 with 3x3 boxes, 1 killer cage");

  const file = join(scratchFolder(), "week.xlsx");
  writeFileSync(file, workbook([["puzzle"], [SOUND], [AMBIGUOUS]]));
  await tab.choose("#file", file);
  await shows("audit-headline", "1 of 2 puzzles needs attention");
}

const firefox = findProgram("FIREFOX", "firefox-esr", "firefox");
test("the page works in Firefox", { skip: !firefox && "Firefox is not installed" }, async () => {
  const tab = await startFirefox(firefox ?? "");
  await visit(tab).finally(tab.close);
});

const [driver, screen] = [findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), findProgram("XVFB", "Xvfb")];
test("the page works in WebKit", { skip: !(driver && screen) && "its driver or Xvfb is not installed" }, async () => {
  const tab = await startWebKit(driver ?? "", screen ?? "");
  await visit(tab).finally(tab.close);
});
