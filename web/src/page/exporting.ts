// The ways out for the sheet: a link, text, paper, SVG and a certificate.

import { draw } from "../package/api.js";
import { byId, download, element, fill, onClick, parseSvg, showProblem } from "./dom.js";
import type { History } from "./history.js";
import { linkTo } from "./link.js";
import { Runner, Stopped } from "./runner.js";
import { awaited, drawn, type Sheet, statement, withUnread } from "./sheet.js";

/** What was left unread has been accepted, and what is written says so. */
const AS_READ = { ignoreUnread: true };
/** The time for finding the solution that a link to play holds. A browser allows copying only soon after a click. */
const LINK_SECONDS = 1;

export function offerExports(history: History, solution: () => string | undefined): void {
  const [runner, linking] = [new Runner(), new Runner()];

  async function saveSvg(name: string, filled?: string): Promise<void> {
    const { sheet } = history;
    download(fileName(sheet, name), "image/svg+xml", (await draw(withUnread(sheet), { filled }, AS_READ)).svg);
  }

  async function saveCertificate(): Promise<void> {
    const { sheet } = history;
    const archive = await runner.run("Proving the verdict", "prove", withUnread(sheet), AS_READ);
    download(fileName(sheet, "-certificate.zip"), "application/zip", archive);
    tell("To check the proof, unzip it and run: ninefold check-proof FOLDER");
  }

  const actions: Record<string, () => Promise<void>> = {
    "copy-link": () => copyLink(history.sheet, linking),
    "copy-text": () => copy(statement(history.sheet), ""),
    "save-svg": () => saveSvg(".svg"),
    "save-solution": () => saveSvg("-solution.svg", solution()),
    "save-certificate": saveCertificate,
  };
  for (const [id, action] of Object.entries(actions)) {
    onClick(id, () => action().catch((error) => error instanceof Stopped || showProblem(error)));
  }
  onClick("print", () => print());
  // The browser's own command to print may come at any time, and waits for no promise.
  let printed: Sheet | undefined;
  function refresh(): void {
    const { sheet } = history;
    if (sheet === printed) return;
    printed = sheet;
    tell("");
    linking.cancel();
    // What is not a puzzle yet would pass for one anywhere else.
    byId<HTMLFieldSetElement>("exports").disabled = awaited(sheet) !== undefined;
    layOutPrintout(sheet).catch(showProblem);
  }
  history.onAnyChange(refresh);
  refresh();
}

/** The address of a page on a disk is of no use to anyone else, so a friend gets the puzzle in another way. */
async function copyLink(sheet: Sheet, runner: Runner): Promise<void> {
  const own = linkTo(sheet);
  const options = { ...AS_READ, title: sheet.title || undefined, timeout: LINK_SECONDS };
  // SudokuPad cannot show every board and rule.
  const linkToPlay = () =>
    runner.run("Making the link", "linkToPlay", withUnread(sheet), options).catch(() => undefined);
  if (location.protocol !== "file:") {
    await copy(own, "The link holds the whole puzzle.");
    offerToo("To play it in SudokuPad", await linkToPlay());
    return;
  }
  const toPlay = await linkToPlay();
  const why = "This page is a file on your disk, so a friend could not open its address.";
  if (toPlay) await copy(toPlay, `${why} This link opens in SudokuPad, and can be pasted into any copy of ninefold.`);
  else await copy(statement(sheet), `${why} This is the puzzle as text, to paste into any copy of ninefold.`);
  offerToo("To open it again on this device", own);
}

function offerToo(purpose: string, link: string | undefined): void {
  byId("other-link-field").hidden = link === undefined;
  byId("other-link-label").textContent = purpose;
  byId<HTMLInputElement>("other-link").value = link ?? "";
}

function fileName({ title }: Sheet, ending: string): string {
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? ["sudoku"];
  return words.join("-").slice(0, 60) + ending;
}

function tell(text: string, copied = ""): void {
  byId("exported").textContent = text;
  byId<HTMLInputElement>("copied").value = copied;
  byId("copied").hidden = copied === "";
  byId("other-link-field").hidden = true;
}

/** The text is also shown, since a browser may keep the clipboard from a page. */
async function copy(text: string, remark: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(`Copied. ${remark}`, text);
  } catch {
    tell(`Copy it from here. ${remark}`, text);
    byId<HTMLInputElement>("copied").select();
  }
}

async function layOutPrintout(sheet: Sheet): Promise<void> {
  const { svg } = await draw(withUnread({ ...sheet, puzzle: drawn(sheet) }), {}, AS_READ);
  const [waiting] = awaited(sheet) ?? [];
  fill(byId("printout"), element("h1", {}, sheet.title), parseSvg(svg), waiting && element("p", {}, waiting));
}
