// The audit of a file of many puzzles.

import { read } from "../../package/api.js";
import type { AuditOptions, AuditTotals, Finding } from "../../package/types.js";
import { button, byId, callout, element, fill, onClick, showProblem } from "../dom.js";
import { type Retry, waysOn } from "../refusal.js";
import { Runner, Stopped } from "../runner.js";
import { canBeMended, type Sheet, sheetOf } from "../sheet.js";
import type { Audited } from "../tasks.js";
import { capitalised, counted, sentence, spaced } from "../words.js";
import { BookDialog } from "./book.js";
import { downloads } from "./downloads.js";
import { ratings } from "./ratings.js";

/** The totals that are shown, by their keys. A fault that no puzzle has is left out. */
const TOTALS = {
  total: "puzzles read",
  kept: "clean",
  multiple: "with several solutions",
  unsolvable: "with no solution",
  invalid: "unreadable",
  withheld: "with something not read",
  with_unread: "checked in part",
  undecided: "undecided",
  wrong_solutions: "with a wrong solution",
  wrong_clue_counts: "with a wrong clue count",
  duplicates: "repeated",
  isomorphs: "repeated in disguise",
};
const KINDS: Record<string, string> = {
  multiple: "several solutions",
  unsolvable: "no solution",
  invalid: "unreadable",
  isomorph: "disguised repeat",
};

/** Looking for repairs takes far longer than the verdicts, so only a book's worth of puzzles gets them. */
const MOST_BYTES_REPAIRED = 200_000;

const NOTES_SHOWN = 3;

type Named = AuditOptions & { name: string };

/** Audits the same input with these options too. */
type Again = (further: AuditOptions) => void;

/** The ways to audit the same input under other reading options. */
interface Rereading {
  retry: Retry;
  /** Brings up the dialog with the options. */
  askHow(): void;
}

export class AuditView {
  readonly #runner = new Runner();
  readonly #book = new BookDialog();
  readonly #open: (sheet: Sheet) => void;

  /** `open` puts one of the set's puzzles on the grid. */
  constructor(open: (sheet: Sheet) => void) {
    this.#open = open;
    onClick("leave-audit", () => this.leave());
    onClick("back-to-audit", () => this.#enter());
  }

  /** Goes back to the grid. The audit carries on, and keeps its results. */
  leave(): void {
    if (byId("audit").hidden) return;
    byId("audit").hidden = true;
    byId("workspace").hidden = false;
    byId("back-to-audit").hidden = false;
    byId("back-to-audit").focus();
  }

  /** It fails, for the caller to explain, if the input cannot be read to its end. */
  async start(input: Blob | string, options: Named, rereading: Rereading): Promise<void> {
    const progress = byId<HTMLProgressElement>("audit-progress");
    const length = typeof input === "string" ? input.length : input.size;
    this.#runner.onProgress = ({ records, bytes }) => {
      byId("audit-detail").textContent = `${counted(records, "puzzle")} so far.`;
      // A workbook, or any small file, is taken in whole before its first puzzle, and its bytes then say nothing.
      if (bytes < length) progress.value = bytes / length;
      else progress.removeAttribute("value");
    };
    progress.removeAttribute("value");
    byId("audit-name").textContent = `Audit of ${options.name}`;
    announce("checking", "Checking…");
    this.#enter();
    try {
      const suggest = length <= MOST_BYTES_REPAIRED;
      const audited = await this.#runner.run("Auditing", "audit", input, { ...options, suggest });
      const again = (further: AuditOptions) =>
        this.start(input, { ...options, ...further }, rereading).catch(showProblem);
      this.#show(audited, input, options, rereading, again);
    } catch (error) {
      announce("stopped", error instanceof Stopped ? "Stopped" : "Not finished", "The audit is not complete.");
      if (!(error instanceof Stopped)) throw error;
      byId("audit-result").append(
        button("Start again", () => this.start(input, options, rereading).catch(showProblem)),
      );
    }
  }

  #enter(): void {
    byId("audit").hidden = false;
    byId("workspace").hidden = true;
    byId("audit-name").focus();
  }

  #show(audited: Audited, input: Blob | string, options: Named, { retry, askHow }: Rereading, again: Again): void {
    const { totals, findings, findingCount, notes, warnings, withheld, rule } = audited;
    const remarks = notes.map((note) => sentence(note.text));
    announce(...outcome(totals), remarks.slice(0, NOTES_SHOWN).join(" "));

    const counts: Record<string, unknown> = { ...totals, withheld, invalid: totals.invalid - withheld };
    const tiles = Object.entries(TOTALS).map(([key, label]) => {
      const count = Number(counts[key]);
      const tile = element("li", {}, element("b", {}, count.toLocaleString("en")), ` ${label}`);
      return (count > 0 || key === "kept") && tile;
    });
    const unlisted = findingCount - findings.length;
    fill(
      byId("audit-result"),
      withheld > 0 && callout("doubtful", element("p", {}, whyWithheld(withheld)), waysOn(rule, retry)),
      remarks.length > NOTES_SHOWN && furtherNotes(remarks.slice(NOTES_SHOWN)),
      ...warnings.map((warning) => callout("doubtful", sentence(warning))),
      element("ul", { class: "tiles" }, ...tiles),
      element(
        "div",
        { class: "downloads" },
        ...downloads(audited, options.name),
        totals.kept > 0 && button("Save as a PDF book", () => this.#book.ask(input, options, audited)),
        !options.rate && button("Rate them too", () => again({ rate: true })),
        lacksAnswers(audited, options) && answersChoice(again),
        button("Read it another way", askHow),
      ),
      !!options.rate && ratings(totals.statistics),
      findings.length > 0 && idChoice(audited.columns, options.idColumn, again),
      element("ol", { class: "audit-findings" }, ...findings.map((finding) => this.#item(finding, options))),
      unlisted > 0 && element("p", { class: "muted" }, `Download the findings for the other ${unlisted}.`),
    );
  }

  #item(finding: Finding, options: Named): HTMLElement {
    const { rules, unread = [], id, sheet_cell, line, page, source } = finding;
    const doubtful = canBeMended(finding, options) ? finding.doubtful : undefined;
    const givens = doubtful ? finding.puzzle_as_read : finding.puzzle;
    const inFile = source === options.answers?.name ? ` of ${source}` : "";
    const place = sheet_cell ?? (page === undefined ? `Line ${line}` : `Page ${page}${inFile}`);
    const open = async (givens: string) => {
      const solution = typeof finding.stated === "string" ? finding.stated : undefined;
      // A reading in doubt has only the rules that are drawn.
      const [record] = await read([{ givens, ...rules }], { rule: doubtful && options.rule });
      if (!record?.puzzle) throw new Error(record?.error);
      this.#open({ ...sheetOf({ ...record.puzzle, solution }, id ?? place), shape: record.shape, unread, doubtful });
    };
    const isWithheld = finding.finding === "invalid" && unread.length > 0;
    const usual = isWithheld ? "something not read" : (KINDS[finding.finding] ?? spaced(finding.finding));
    const kind = doubtful ? "in doubt" : usual;
    const repair = finding.suggestions?.[0];
    return element(
      "li",
      {},
      element("div", {}, element("b", {}, id ?? place), id !== undefined && element("span", { class: "muted" }, place)),
      element(
        "div",
        {},
        element("b", {}, capitalised(kind)),
        element("span", {}, sentence(withIds(finding))),
        repair && element("span", { class: "muted" }, `Likeliest repair: ${repair.text}.`),
      ),
      givens !== undefined &&
        button("Open", () => open(givens).catch(showProblem), { "aria-label": `Open ${id ?? place}` }),
    );
  }
}

function lacksAnswers({ totals }: Audited, { name }: Named): boolean {
  return isPdf(name) && totals.stated_solutions === 0;
}

/** The button that asks for the PDF with a book's answers. */
function answersChoice(again: Again): HTMLElement {
  const chooser = element("input", { type: "file", accept: ".pdf,application/pdf" });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) answersIn(file).then(again, showProblem);
  });
  return button("Add the PDF of answers", () => chooser.click());
}

export function isPdf(name: string): boolean {
  return /\.pdf$/i.test(name);
}

export async function answersIn(file: File): Promise<AuditOptions> {
  return { answers: { name: file.name, content: await file.arrayBuffer() } };
}

/** A scanned book has a note for each grid. */
function furtherNotes(remarks: string[]): HTMLElement {
  const summary = element("summary", {}, `${counted(remarks.length, "more note")} on how it was read`);
  return element("details", {}, summary, ...remarks.map((text) => element("p", { class: "muted" }, text)));
}

/** The message, in which what is repeated has its id. */
function withIds({ message, same_as }: Finding): string {
  if (same_as?.id === undefined || message.includes(same_as.id)) return message;
  const named = new RegExp(`(?:a puzzle on )?\\b((?:line|sheet row|page) ${same_as.line})\\b`);
  return message.replace(named, (_, place) => `${same_as.id} (${place})`);
}

/** The choice of the column that names the puzzles, if there is one to make. */
function idChoice(columns: string[], chosen: string | undefined, again: Again): HTMLElement | false {
  const options = columns.map((name) => new Option(name, name, false, name === chosen));
  const select = element("select", {}, new Option("The usual column", ""), ...options);
  select.addEventListener("change", () => again({ idColumn: select.value || undefined }));
  return columns.length > 0 && element("label", { class: "id-choice muted" }, "Name the puzzles by", select);
}

/** The state and the headline. A set is sound only if all of it was checked. */
function outcome({ total, rejected, with_unread, unchecked_columns }: AuditTotals): [state: string, headline: string] {
  const puzzles = counted(total, "puzzle");
  if (rejected > 0) {
    return [
      "multiple",
      `${rejected.toLocaleString("en")} of ${puzzles} ${rejected === 1 ? "needs" : "need"} attention`,
    ];
  }
  if (with_unread) return ["multiple", `No fault in ${puzzles} under the rules that were read`];
  if (unchecked_columns) return ["multiple", `No fault in ${puzzles}, but not every column was checked`];
  return ["unique", `All ${puzzles} are sound`];
}

function whyWithheld(count: number): string {
  const [has, them] = count === 1 ? ["has", "it"] : ["have", "them"];
  return `${counted(count, "puzzle")} ${has} no verdict, since something beside ${them} may be a rule and was not read.`;
}

function announce(state: string, headline: string, detail = ""): void {
  byId("audit-verdict").dataset.verdict = state;
  byId("audit-headline").textContent = headline;
  byId("audit-detail").textContent = detail;
  byId("audit-progress").hidden = state !== "checking";
  fill(byId("audit-result"));
}
