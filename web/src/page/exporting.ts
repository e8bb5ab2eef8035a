// The ways out for the sheet: a link, text, paper, SVG and a certificate.

import { draw } from "../package/api.js";
import { byId, download, element, fill, onClick, parseSvg, showProblem } from "./dom.js";
import type { History } from "./history.js";
import { linkTo } from "./link.js";
import { Runner, Stopped } from "./runner.js";
import { type Sheet, statement, withUnread } from "./sheet.js";

/** What was left unread has been accepted, and what is written says so. */
const AS_READ = { ignoreUnread: true };

export function offerExports(history: History, solution: () => string | undefined): void {
  const runner = new Runner();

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
    "copy-link": () => copy(linkTo(history.sheet), "The link holds the whole puzzle."),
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
  const preparePrintout = () => layOutPrintout(history.sheet).catch(showProblem);
  byId("title").addEventListener("input", preparePrintout);
  history.onChange(preparePrintout);
  preparePrintout();
  history.onChange(() => tell(""));
}

function fileName({ title }: Sheet, ending: string): string {
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? ["sudoku"];
  return words.join("-").slice(0, 60) + ending;
}

function tell(text: string, copied = ""): void {
  byId("exported").textContent = text;
  byId<HTMLInputElement>("copied").value = copied;
  byId("copied").hidden = copied === "";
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
  const { svg } = await draw(withUnread(sheet), {}, AS_READ);
  fill(byId("printout"), element("h1", {}, sheet.title), parseSvg(svg));
}
