// The choice of what the grid shows. The verdict is always worked out, and the other views only while they are chosen.

import type { Board } from "../board.js";
import { button, byId, element, fill } from "../dom.js";
import type { History } from "../history.js";
import { Runner, Stopped } from "../runner.js";
import { awaited } from "../sheet.js";
import { sentence } from "../words.js";
import { showCandidates } from "./candidates.js";
import { showNeedless } from "./needless.js";
import { showSteps } from "./steps.js";
import { VerdictView } from "./verdict.js";
import type { Stage, View } from "./view.js";

const VIEWS: Record<string, View> = { candidates: showCandidates, needless: showNeedless, steps: showSteps };

export class Views {
  readonly verdict: VerdictView;
  readonly #stage: Stage;

  constructor(board: Board, history: History) {
    this.verdict = new VerdictView(board, history);
    this.#stage = { board, history, runner: new Runner(), panel: byId("other-view") };
    byId("views").addEventListener("change", () => {
      board.paint();
      this.#showChosen();
      this.verdict.paint();
    });
  }

  /** Starts again on the current sheet, and cancels the work on the last. */
  refresh(): void {
    const why = awaited(this.#stage.history.sheet);
    this.#showChosen();
    if (why) this.verdict.withhold(...why);
    else this.verdict.check();
  }

  /** Holds the verdict back until it is asked for, since it would be taken for that of another puzzle. */
  withhold(headline: string, reason: string): void {
    this.#stage.runner.cancel();
    fill(this.#stage.panel);
    this.verdict.withhold(
      headline,
      reason,
      button("Check the grid as it is", () => this.refresh()),
    );
  }

  #showChosen(): void {
    const { runner, panel } = this.#stage;
    const name = byId("views").querySelector<HTMLInputElement>(":checked")?.value ?? "";
    const view = VIEWS[name];
    runner.cancel();
    byId("workspace").dataset.view = name;
    byId("verdict-view").hidden = view !== undefined;
    panel.hidden = view === undefined;
    if (awaited(this.#stage.history.sheet)) {
      fill(panel, element("p", {}, "This waits until the puzzle is whole."));
      return;
    }
    fill(panel, element("p", { class: "muted waiting" }, "Working…"));
    view?.(this.#stage).catch((error: Error) => {
      const again = error instanceof Stopped && button("Start again", () => this.#showChosen());
      fill(panel, element("p", {}, sentence(error.message)), again);
    });
  }
}
