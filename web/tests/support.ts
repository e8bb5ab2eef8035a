// What the tests share. They run from web/, on what `build` has left in dist/.

import { accessSync, constants, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

export const SOUND = "59.....4.6..95...7.27......3....1.629...6...371.2....9......39.4...19..6.5.....74";
export const SOLUTION = "591327648634958217827146935385491762942765183716283459268574391473819526159632874";
export const MISTYPED = SOUND.replace("59", "53");
export const AMBIGUOUS = "...5........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
export const MARKUP = `<img src="x" onerror="document.title='run'"><b>bold</b>`;
export const SMALL = "1..4..1..3..4..3";
export const OPEN = "1..4........4..3";
export const CLASH = "11..............";
export const GIRAFFE =
  "Digits that are a giraffe's move apart, which is four cells one way and one the other, must differ.";
/** A table in windows-1251, with the id "Утро". */
export const CYRILLIC = Buffer.concat([
  Buffer.from("id,puzzle\n"),
  Buffer.from([0xd3, 0xf2, 0xf0, 0xee]),
  Buffer.from(`,${SOUND}\n`),
]);

/** A folder outside the checkout, which goes when the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path that the variable holds, or else that of the first of these programs on PATH. */
export function findProgram(variable: string, ...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return process.env[variable] || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("CHROMIUM", "chromium");
  if (!executablePath) throw new Error("put chromium on PATH, or set CHROMIUM to the browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
