// The dialog that saves an audited set as a PDF book.

import type { AuditOptions, BookOptions } from "../../package/types.js";
import { byId, callout, download, fill } from "../dom.js";
import { Runner, Stopped } from "../runner.js";
import type { Audited } from "../tasks.js";
import { counted, sentence } from "../words.js";
import { stemOf } from "./downloads.js";

export class BookDialog {
  readonly #runner = new Runner();
  readonly #dialog = byId<HTMLDialogElement>("book-dialog");
  readonly #form = byId<HTMLFormElement>("book-form");
  #set?: { input: Blob | string; reading: BookOptions; stem: string };

  constructor() {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
  }

  /** The book has the puzzles that have no finding. */
  ask(input: Blob | string, options: AuditOptions & { name: string }, { clean, totals }: Audited): void {
    const { rate: _, idColumn: __, answers: ___, ...reading } = options;
    const [stem] = stemOf(options.name);
    // The clean file states its own layout and rules, and is plain UTF-8.
    const { name, column, symbols, ignoreUnread } = reading;
    const isWhole = totals.rejected === 0 || clean === undefined;
    this.#set = isWhole
      ? { input, reading, stem }
      : { input: clean, reading: { name, column, symbols, ignoreUnread }, stem };
    const left = isWhole ? "" : ` Left out: ${counted(totals.rejected, "puzzle")} with a finding.`;
    byId("book-contents").textContent =
      `${counted(isWhole ? totals.total : totals.kept, "puzzle")}, with the answers at the back.${left}`;
    fill(byId("book-problem"));
    this.#dialog.showModal();
  }

  async #save(): Promise<void> {
    if (!this.#set) return;
    const { input, reading, stem } = this.#set;
    const choices = new FormData(this.#form);
    const text = (name: string) => `${choices.get(name)}`.trim() || undefined;
    const layout = {
      title: text("title"),
      trim: text("trim"),
      perPage: Number(text("perPage")) || undefined,
      sectionsBy: text("sectionsBy")?.split(",") as BookOptions["sectionsBy"],
      rate: choices.has("rate"),
    };
    this.#dialog.close();
    try {
      const pdf = await this.#runner.run("Making the book", "book", input, { ...reading, ...layout });
      download(`${stem}-book.pdf`, "application/pdf", pdf);
    } catch (error) {
      if (error instanceof Stopped) return;
      fill(byId("book-problem"), callout("bad", sentence((error as Error).message)));
      this.#dialog.showModal();
    }
  }
}
