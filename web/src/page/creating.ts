// The dialog for an empty board, a generated puzzle or set, or a sample.

import type { GenerateOptions, Level, NamedRule, Variant } from "../package/types.js";
import { ARRANGEMENTS, BOARDS, emptySheet } from "./boards.js";
import { button, byId, fill, onClick, showProblem } from "./dom.js";
import type { Opening } from "./opening.js";
import { restated } from "./rules/clues.js";
import { type Runner, Stopped } from "./runner.js";
import { SAMPLES } from "./samples.js";
import { type Sheet, sheetOf } from "./sheet.js";
import { capitalised } from "./words.js";

export const MAKING = "Making a puzzle";

export function offerNewPuzzles(runner: Runner, opening: Opening, show: (sheet: Sheet) => void): void {
  const dialog = byId<HTMLDialogElement>("new-dialog");
  const form = byId<HTMLFormElement>("new-form");
  const field = (name: string) => form.elements.namedItem(name) as HTMLSelectElement;

  function close(): void {
    runner.cancel();
    dialog.close();
  }

  /** Only what can be made is offered. */
  function offer(): void {
    const isEmpty = field("level").value === "";
    const size = field("size").value;
    const isOffered = (board: string) => isEmpty || board === "samurai" || !(board in ARRANGEMENTS);
    const boards = Object.entries(BOARDS).filter(([board]) => isOffered(board));
    fill(field("size"), ...boards.map(([board, label]) => new Option(label, board)));
    field("size").value = size !== "" && isOffered(size) ? size : "9";
    field("variant").disabled = isEmpty || field("size").value === "samurai";
    field("count").disabled = isEmpty;
  }

  async function create(choices: FormData): Promise<void> {
    const [board, level] = [`${choices.get("size")}`, choices.get("level") as Level | ""];
    const rule = choices.getAll("rule") as NamedRule[];
    if (level === "") {
      const empty = await emptySheet(board);
      return show(rule.length > 0 ? await restated(empty, empty.puzzle, rule) : empty);
    }
    const variant = ((board === "samurai" ? board : choices.get("variant")) || undefined) as Variant | undefined;
    const options: GenerateOptions = {
      level,
      rule,
      variant,
      count: Number(choices.get("count")),
      symmetry: "rotate180",
    };
    const made = await runner.run(MAKING, "generate", { ...options, size: Number(board) || undefined });
    const title = `${capitalised(level)} ${variant ?? "puzzle"}`;
    const puzzles = made.map(({ puzzle, solution: _, clues: __, id: ___, level: ____, ...rules }) => ({
      givens: puzzle,
      ...rules,
    }));
    const [only, another] = puzzles;
    if (only && !another) return show(await restated(sheetOf(only, title), only));
    const lines = puzzles.map((puzzle, index) => `${JSON.stringify({ id: `No. ${index + 1}`, level, ...puzzle })}\n`);
    await opening.open(new File(lines, "new-puzzles.jsonl"));
  }

  onClick("show-new", () => dialog.showModal());
  for (const name of ["level", "size"]) field(name).addEventListener("change", offer);
  offer();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    close();
    create(new FormData(form)).catch((error) => {
      if (!(error instanceof Stopped)) showProblem(`No puzzle was made: ${error.message}.`);
    });
  });
  for (const [label, sheet] of Object.entries(SAMPLES)) {
    const choose = () => {
      close();
      show(sheet);
    };
    byId("samples").append(" ", button(label, choose, { class: "link" }));
  }
}
