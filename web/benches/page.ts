// Times the page in Chromium: from opening to the first verdict, and from choosing a 12-megapixel photo to its verdict.
// `npm run bench:page -- PHOTO.jpg` takes a photo of your own. Without one, the sample is drawn at that size.

import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { launchChromium } from "../tests/support.js";

const PAGE = resolve("dist/ninefold.html");
const ROUNDS = 5;

const browser = await launchChromium();

/** The milliseconds from the start of the page's loading until it shows that. */
async function timeOf(page: Page, selector: string): Promise<number> {
  const moment = await page.waitForFunction((it) => document.querySelector(it) && performance.now(), selector);
  return Number(await moment.jsonValue());
}

async function drawnPhoto(): Promise<Buffer> {
  const page = await browser.newPage({ viewport: { width: 4000, height: 3000 } });
  await page.goto(pathToFileURL(PAGE).href);
  const svg = await page.locator("#picture svg").evaluate((picture) => picture.outerHTML);
  await page.goto("about:blank");
  const style = "body { background: #cfcabb } svg { width: 2200px; height: auto; margin: 350px 900px; rotate: 4deg }";
  await page.setContent(`<style>${style}</style>${svg}`);
  return page.screenshot({ type: "jpeg", quality: 92 }).finally(() => page.close());
}

const buffer = process.argv[2] ? readFileSync(process.argv[2]) : await drawnPhoto();
const times = { "first verdict": [] as number[], photo: [] as number[] };
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(PAGE).href, { waitUntil: "commit" });
  times["first verdict"].push(await timeOf(page, "#verdict[data-verdict=unique]"));
  await page.waitForLoadState();
  await page.evaluate(() => addEventListener("change", () => performance.mark("chosen"), true));
  await page.locator("#camera").setInputFiles({ name: "photo.jpg", mimeType: "image/jpeg", buffer });
  const end = await timeOf(page, ".with-photo #verdict[aria-busy=false]");
  times.photo.push(
    end - (await page.evaluate(() => performance.getEntriesByName("chosen")[0]?.startTime ?? Number.NaN)),
  );
  await page.close();
}
await browser.close();

console.log(`the page: ${(statSync(PAGE).size / 1e6).toFixed(1)} MB`);
for (const [name, all] of Object.entries(times)) {
  console.log(
    `${name}: ${Math.round(all.sort((one, other) => one - other)[ROUNDS >> 1] ?? 0)} ms, the median of ${ROUNDS}`,
  );
}
