// The page as its users meet it: opened from a disk, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import type { PuzzleJson } from "../src/package/types.js";
import { launchChromium } from "./support.js";

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const PAGE = pathToFileURL(resolve("dist/ninefold.html")).href;

const browser = await launchChromium();
after(() => browser.close());

/** Every test also holds the page to making no request, and to logging no error, such as a breach of its policy. */
export function pageTest(name: string, use: (page: Page) => Promise<void>, options: BrowserContextOptions = {}): void {
  test(name, async () => {
    const context = await browser.newContext(options);
    const faults: string[] = [];
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) faults.push(`a request for ${url}`);
    });
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    try {
      const page = await context.newPage();
      await page.goto(PAGE);
      await verdict(page, "Exactly one solution");
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
export const cell = (page: Page, name: string) => page.locator(`[data-cell=${name}]`);
export const sees = (within: Page | Locator, text: string | RegExp) => within.getByText(text).first().waitFor();

export function verdict(page: Page, headline: string): Promise<void> {
  return page.locator("#verdict[aria-busy=false]").getByRole("heading", { name: headline, exact: true }).waitFor();
}

/** The givens as a screen reader would find them. */
export async function givens(page: Page): Promise<string> {
  const labels = await page.getByRole("gridcell").evaluateAll((cells) => cells.map((one) => one.ariaLabel ?? ""));
  const symbol = (digit?: string) => (digit ? Number(digit).toString(36).toUpperCase() : ".");
  return labels.map((label) => symbol(label.match(/given (\d+)/)?.[1])).join("");
}

export async function paste(page: Page, text: string): Promise<void> {
  await press(page, "Paste");
  await page.locator("#paste-text").fill(text);
  await press(page, "Check");
}

export async function startEmpty(page: Page, size: number | string): Promise<void> {
  await press(page, "New");
  await page.getByLabel("Size").selectOption(`${size}`);
  await press(page, "Start");
  await verdict(page, "An empty grid");
}

/** As Ctrl+V on the page would. */
export function pasteOnPage(page: Page, content: string | { name: string; base64: string }): Promise<void> {
  return page.evaluate((content) => {
    const clipboardData = new DataTransfer();
    const bytes = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    if (typeof content === "string") clipboardData.setData("text/plain", content);
    else clipboardData.items.add(new File([bytes(content.base64)], content.name));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, content);
}

/** Another tab of the same browser, which has only what all tabs share. */
export async function newTab(page: Page, address = PAGE): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

export async function downloaded(page: Page, label: string): Promise<{ name: string; content: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

/** The page's own address with the puzzle in it. */
export async function sharedLink(page: Page): Promise<string> {
  await press(page, "Copy link");
  const field = page.getByLabel("To open it again on this device");
  await field.waitFor();
  return field.inputValue();
}

/** The puzzle in the JSON form. */
export async function stated(page: Page): Promise<PuzzleJson> {
  await press(page, "Copy as text");
  await page.locator("#copied").waitFor();
  const text = await page.locator("#copied").inputValue();
  return text.startsWith("{") ? JSON.parse(text) : { givens: text };
}

export function openFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  return page.locator("#file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}
