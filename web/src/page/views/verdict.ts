// The verdict on the sheet, with what follows from it: the repairs, the number of solutions and the rating.

import { DisagreementError, InputError } from "../../package/errors.js";
import type { Marks, Rated, Repair, Verified } from "../../package/types.js";
import type { Board, Meanings } from "../board.js";
import { button, byId, type Child, callout, element, fill, showProblem } from "../dom.js";
import type { History } from "../history.js";
import { cellsOf, withClues } from "../rules/clues.js";
import { Runner, Stopped } from "../runner.js";
import { cellsNamedIn, digitsOf } from "../shape.js";
import { givenCount, hasOtherClues, type Sheet, withDigits, withExtra } from "../sheet.js";
import { load, save } from "../storage.js";
import { capitalised, counted, sentence, spaced } from "../words.js";

const HEADLINES = {
  unique: "Exactly one solution",
  multiple: "More than one solution",
  unsolvable: "No solution",
  undecided: "Not decided in time",
};
const MEANINGS: Meanings = {
  focus: "differs between two solutions",
  alternate: "named in the reason",
  wrong: "in conflict",
};
const FROM_A_PICTURE = "Read from a picture. The verdict is for the digits and the rules that the grid shows.";
const REPAIRS_SHOWN = 3;
/** On a phone the likeliest repair stands apart, where it is in sight together with the grid. */
const REPAIR_LISTS = ["repairs", "first-repair"];
const COUNT_LIMIT = 1000;
/** The seconds for each engine: at first, and when the user asks for longer. */
const TIMEOUT = { usual: 60, long: 3600 };
/** The last verdict stays this long after an edit, so that the words do not flicker. */
const GRACE_MS = 150;

export class VerdictView {
  readonly #runner = new Runner();
  readonly #board: Board;
  readonly #history: History;
  #report?: Verified;
  #grace?: ReturnType<typeof setTimeout>;

  constructor(board: Board, history: History) {
    this.#board = board;
    this.#history = history;
    const choice = byId<HTMLInputElement>("show-solution");
    choice.checked = load("solution", ["localStorage"]) ?? false;
    choice.addEventListener("change", () => {
      save("solution", choice.checked, ["localStorage"]);
      this.paint();
    });
  }

  /** The sheet's one solution, once it is known to have one. */
  get solution(): string | undefined {
    return this.#report?.verdict === "unique" ? this.#solutions()[0] : undefined;
  }

  /** Gives no verdict, and says why. */
  withhold(headline: string, reason: string, ...ways: Child[]): void {
    this.#report = undefined;
    this.#runner.cancel();
    this.#announce("withheld", headline, reason);
    fill(byId("repairs"), ...ways);
    this.paint();
  }

  async check(timeout = TIMEOUT.usual): Promise<void> {
    const { sheet } = this.#history;
    this.#report = undefined;
    clearTimeout(this.#grace);
    this.#runner.cancel();
    if (givenCount(sheet) === 0 && !hasOtherClues(sheet)) {
      this.#announce("empty", "An empty grid", "Type its givens, or draw its rules. The verdict follows each edit.");
      return;
    }
    // A repair of the last puzzle must not be applied to this one.
    for (const id of REPAIR_LISTS) byId(id).inert = true;
    byId("verdict").ariaBusy = "true";
    this.#grace = setTimeout(() => this.#announce("checking", "Checking…"), GRACE_MS);
    try {
      const report = await this.#runner.run("Checking", "verify", sheet.puzzle, { timeout, conflicts: false });
      this.#show(report);
      await this.#followUp(sheet, report, timeout);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Draws the verdict on the grid, if this is the view that is shown. */
  paint(): void {
    if (!byId("verdict-view").hidden) this.#board.paint(this.#marks(), MEANINGS);
  }

  /** Each of these may take far longer than the verdict, so each is shown as it comes. */
  async #followUp({ puzzle }: Sheet, report: Verified, timeout: number): Promise<void> {
    if (report.verdict === "undecided") return;
    if (report.verdict === "unique") {
      addFact("Solutions", "1");
      addFact(
        "Difficulty",
        ...(await this.#runner.run("Rating", "rate", puzzle, { timeout }).then(difficulty, unrated)),
      );
      if (!report.warning) return;
    } else if (report.verdict === "multiple") {
      const { count, exact } = await this.#runner.run("Counting", "count", puzzle, { timeout, limit: COUNT_LIMIT });
      addFact("Solutions", `${count.toLocaleString("en")}${exact ? "" : " or more"}`);
      // So many mean a grid that is still being typed, and no slip to mend.
      if (!exact) return;
    } else {
      const diagnosed = await this.#runner.run("Looking for the conflict", "verify", puzzle, { timeout });
      if (diagnosed.verdict === report.verdict) this.#show(diagnosed);
    }
    const options = { timeout, conflicts: false, suggest: true };
    this.#showRepairs(await this.#runner.run("Looking for repairs", "verify", puzzle, options));
  }

  #fail(error: unknown): void {
    const again = button("Check again", () => this.check());
    if (this.#report && !(error instanceof DisagreementError)) {
      // The verdict stands, whatever became of what follows from it.
      const why = error instanceof Stopped ? "it was stopped" : (error as Error).message;
      byId("repairs").append(element("p", { class: "muted" }, sentence(`The rest is not done: ${why}`)), again);
    } else if (error instanceof Stopped) {
      this.#announce("stopped", "Stopped", "There is no verdict yet.");
      fill(byId("repairs"), again);
    } else {
      this.#report = undefined;
      this.#announce("failed", "No verdict", "The check failed.");
      this.paint();
      showProblem(error);
    }
  }

  #show(report: Verified): void {
    const { unread } = this.#history.sheet;
    this.#report = report;
    const headline = HEADLINES[report.verdict] + (unread.length > 0 ? " under the rules that were read" : "");
    this.#announce(report.verdict, headline, reason(report));
    if (report.warning) byId("caveats").append(callout("doubtful", sentence(report.warning)));
    if (report.verdict === "undecided") {
      fill(
        byId("repairs"),
        button("Try for longer", () => this.check(TIMEOUT.long)),
      );
    } else {
      addFact("Checked by", ...backing(report));
    }
    this.paint();
  }

  /** Starts the results afresh under this headline. */
  #announce(state: string, headline: string, reason = ""): void {
    clearTimeout(this.#grace);
    const { sheet } = this.#history;
    byId("verdict").dataset.verdict = state;
    byId("verdict").ariaBusy = "false";
    // A screen reader would read out the same words again.
    if (byId("headline").textContent !== headline) byId("headline").textContent = headline;
    if (byId("reason").textContent !== reason) byId("reason").textContent = reason;
    const unread = sheet.unread.map((rule) => element("li", {}, rule));
    const settle = () => this.#history.edit({ ...this.#history.sheet, unread: [] });
    const drawn = button("I have drawn all of this", settle, { class: "link for-rules" });
    fill(
      byId("caveats"),
      sheet.photo !== undefined && this.#report && element("p", { class: "muted" }, FROM_A_PICTURE),
      unread.length > 0 && callout("doubtful", "Not read, and so not checked:", element("ul", {}, ...unread), drawn),
    );
    for (const id of REPAIR_LISTS) {
      fill(byId(id));
      byId(id).inert = false;
    }
    fill(byId("facts"));
    addFact("Givens", `${givenCount(sheet)}`);
    byId("solution-choice").hidden = state !== "unique";
    byId<HTMLButtonElement>("save-solution").disabled = state !== "unique";
  }

  #showRepairs({ suggestions = [], suggestions_are_complete: isComplete }: Verified): void {
    const list = (repairs: Repair[]) =>
      element("ul", { class: "choices" }, ...repairs.map((repair) => element("li", {}, this.#repairButton(repair))));
    const others = suggestions.slice(REPAIRS_SHOWN);
    const advice = suggestions.length > 1 ? "Each leaves exactly one solution. The likeliest is first." : "";
    fill(byId("first-repair"), ...suggestions.slice(0, 1).map((repair) => this.#repairButton(repair)));
    fill(
      byId("repairs"),
      suggestions.length > 0 && element("h3", {}, suggestions.length > 1 ? "Suggested repairs" : "Suggested repair"),
      advice !== "" && element("p", { class: "muted" }, advice),
      suggestions.length > 0 && list(suggestions.slice(0, REPAIRS_SHOWN)),
      others.length > 0 && element("details", {}, element("summary", {}, `${others.length} more`), list(others)),
      isComplete === false && element("p", { class: "muted" }, "Time ran out in the search for repairs."),
      isComplete && suggestions.length === 0 && element("p", { class: "muted" }, "No small change makes it unique."),
    );
  }

  #repairButton({ text, changes, constraints = [] }: Repair): HTMLElement {
    const apply = async () => {
      const sheet = withDigits(this.#history.sheet, changes);
      this.#history.edit(constraints.length > 0 ? await withClues(sheet, [], constraints) : sheet);
      this.#board.focus();
    };
    const cells = [...changes.map(({ cell }) => cell), ...constraints.flatMap(cellsOf)];
    return this.#board.pointFrom(button(capitalised(text), apply, { "data-action": "Apply" }), cells);
  }

  #solutions(): string[] {
    const { solutions = [], extra } = this.#report ?? {};
    return solutions.map((line, index) => withExtra(this.#history.sheet, line, extra?.[index]));
  }

  /** A cell that the words name is marked too, unless it has a colour already. */
  #marks(): Marks {
    const marks = this.#verdictMarks();
    const named = cellsNamedIn(`${this.#report?.reason} ${this.#report?.warning}`);
    const marked = [...(marks.focus ?? []), ...(marks.wrong ?? [])];
    return { ...marks, alternate: named.filter((cell) => !marked.includes(cell)) };
  }

  #verdictMarks(): Marks {
    const report = this.#report;
    if (report?.verdict === "unique") {
      return byId<HTMLInputElement>("show-solution").checked ? { filled: this.solution } : {};
    }
    if (report?.verdict === "multiple") {
      const [first = [], second = []] = this.#solutions().map(digitsOf);
      const candidates = first.map((digit, index) =>
        digit === second[index] ? [] : [digit ?? [], second[index] ?? []].flat(),
      );
      return { focus: report.differing, candidates };
    }
    return { wrong: report?.conflict };
  }
}

function reason(report: Verified): string {
  if (report.verdict === "unique") return "The grid can be filled in one way only.";
  if (report.differing && !report.reason)
    return `Two of them differ in the ${counted(report.differing.length, "blue cell")}.`;
  return report.reason ? sentence(report.reason) : "";
}

function backing({ engines, cross_checked }: Verified): Child[] {
  const names = engines.map((engine) => (engine === "sat" ? "SAT" : engine)).join(" and ");
  return cross_checked ? ["Two methods that agree", aside(names)] : ["One method, not cross-checked", aside(names)];
}

function difficulty({ level, er, at_least, hardest }: Rated): Child[] {
  const score = er === null ? at_least && `${at_least.toFixed(1)} or more` : er.toFixed(1);
  const details = [score && `rating ${score}`, hardest && `hardest step: ${spaced(hardest)}`];
  return [capitalised(level), aside(details.filter(Boolean).join(", "))];
}

/** The techniques do not cover every board. */
function unrated(error: unknown): Child[] {
  if (!(error instanceof InputError)) throw error;
  return ["Not rated", aside(error.message)];
}

function aside(text: string): HTMLElement {
  return element("span", { class: "muted" }, ` ${text}`);
}

/** The engines stay last. */
function addFact(name: string, ...value: Child[]): void {
  const fact = element("div", { "data-fact": name }, element("dt", {}, name), element("dd", {}, ...value));
  byId("facts").insertBefore(fact, byId("facts").querySelector('[data-fact="Checked by"]'));
}
