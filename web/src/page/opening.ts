// The ways in for a text or a file: the dialog, a paste, a drop and a link.

import { type Fault, NinefoldError } from "../package/errors.js";
import type { Reading } from "../package/types.js";
import { type AuditView, answersIn, isPdf } from "./audit/view.js";
import { ARRANGEMENTS } from "./boards.js";
import { byId, fill, isForAField, onClick, showProblem } from "./dom.js";
import { CUT_SHORT, readLink } from "./link.js";
import { compiled } from "./modules.js";
import { keepPhoto } from "./photo.js";
import { amended, chosenReading, pointAt, showReading } from "./reading.js";
import { isSettledByAClick, refusal } from "./refusal.js";
import { type Runner, Stopped } from "./runner.js";
import { type Sheet, sheetOfRecord } from "./sheet.js";
import { load, save } from "./storage.js";

const PASTED = "pasted text";

export class Opening {
  readonly #runner: Runner;
  readonly #show: (sheet: Sheet) => void;
  readonly #audit: AuditView;
  readonly #dialog = byId<HTMLDialogElement>("paste-dialog");
  readonly #text = byId<HTMLTextAreaElement>("paste-text");
  /** The file that the dialog is about, if it is not about its text. */
  #file?: File;
  #answers?: File;

  constructor(runner: Runner, audit: AuditView, show: (sheet: Sheet) => void) {
    this.#runner = runner;
    this.#show = show;
    this.#audit = audit;
    const arrangements = Object.entries(ARRANGEMENTS).map(([name, label]) => new Option(label, name));
    byId("paste-form")
      .querySelector("[name=arrangement]")
      ?.append(...arrangements);
    this.#text.value = load("draft") ?? "";
    this.#text.addEventListener("input", () => save("draft", this.#text.value));
    byId("paste-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit({});
    });
    onClick("show-paste", () => {
      this.#showDialog(this.#text.value, {});
      this.#text.select();
    });
    this.#listenForFiles();
    addEventListener("paste", (event) => {
      // A spreadsheet puts a picture of its cells beside their text.
      const input = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
      // No field has a use for a picture.
      if (input && (typeof input !== "string" || !isForAField(event))) this.open(input);
    });
  }

  /**
   * Shows one puzzle in the grid, or audits many, and tells whether it did. What cannot be read comes up in the
   * dialog, with the reason. `answers` is a second PDF of the same book.
   */
  async open(input: File | string, reading: Reading = {}, answers?: File): Promise<boolean> {
    const linked = typeof input === "string" ? readLink(input) : undefined;
    const content = linked?.text ?? input;
    const options = { ...reading, name: typeof input === "string" ? PASTED : input.name };
    if (linked && !linked.text) {
      this.#runner.cancel();
      this.#dialog.close();
      showProblem(CUT_SHORT);
      return false;
    }
    try {
      this.#runner.cancel();
      const only = answers ? undefined : await this.#runner.run("Reading", "open", content, options);
      this.#dialog.close();
      const retry = (further: Reading) => this.open(input, amended(reading, further), answers);
      const askHow = () => {
        this.#showDialog(input, reading, answers);
        pointAt("arrangement");
      };
      if (!only) {
        await this.#audit.start(content, { ...options, ...(answers && (await answersIn(answers))) }, { retry, askHow });
        return true;
      }
      const sheet = sheetOfRecord(only);
      this.#show({
        ...sheet,
        title: linked?.title || sheet.title || (typeof input === "string" ? "" : input.name),
        unread: [...sheet.unread, ...(linked?.unread ?? [])],
        photo: only.from_picture && typeof input !== "string" ? await keepPhoto(input) : undefined,
      });
      return true;
    } catch (error) {
      if (error instanceof Stopped) return false;
      this.#showDialog(input, reading, answers);
      this.#explain(error as Error);
      return false;
    }
  }

  #submit(further: Reading): void {
    this.open(this.#file ?? this.#text.value, amended(chosenReading(), further), this.#answers);
  }

  #listenForFiles(): void {
    for (const id of ["file", "camera"]) {
      const chooser = byId<HTMLInputElement>(id);
      onClick(`choose-${id}`, () => {
        chooser.click();
        // It is ready by the time that a picture has been taken. If it fails, the task that needs it says so.
        if (id === "camera") compiled("documents").catch(() => {});
      });
      chooser.addEventListener("change", () => {
        const file = chooser.files?.[0];
        // The same file may be chosen again once it is mended.
        chooser.value = "";
        if (file) this.open(file);
      });
    }
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      const [file, another] = files;
      document.body.classList.remove("dropping");
      if (!file) return;
      event.preventDefault();
      const isOneBook = files.length === 2 && files.every(({ name }) => isPdf(name));
      if (another && !isOneBook)
        showProblem("Drop one file at a time, or a PDF of puzzles with that of their answers.");
      else this.open(file, {}, another);
    });
  }

  #showDialog(input: File | string, reading: Reading, answers?: File): void {
    this.#answers = answers;
    this.#file = typeof input === "string" ? undefined : input;
    const draft = typeof input === "string" ? input : this.#text.value;
    showReading(reading);
    this.#text.value = draft;
    save("draft", draft);
    byId("paste-heading").textContent = this.#file ? `Open ${this.#file.name}` : "Paste a puzzle";
    byId("paste-field").hidden = this.#file !== undefined;
    byId("charset-field").hidden = this.#file === undefined;
    fill(byId("paste-problem"));
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #explain(error: Error): void {
    const fault: Fault = error instanceof NinefoldError ? error.fault : { kind: "input", message: error.message };
    // The dialog's heading names the input already.
    const [name, place] = [this.#file?.name ?? PASTED, `line ${fault.line}: `];
    const message = fault.message.replace(`${name}: `, "").replace(`${name}:${fault.line}: `, place);
    const shown = refusal({ ...fault, message }, (further) => this.#submit(further));
    fill(byId("paste-problem"), shown);
    shown.querySelector("mark")?.scrollIntoView({ block: "nearest", inline: "center" });
    if (fault.option && !isSettledByAClick(fault)) pointAt(fault.option);
  }
}
