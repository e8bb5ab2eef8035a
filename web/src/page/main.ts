// The page: joins its parts, and opens on a link, on the last visit's puzzle or on the sample.

import { provideModules } from "../package/runtime.js";
import { AuditView } from "./audit/view.js";
import { Board } from "./board.js";
import { MAKING, offerNewPuzzles } from "./creating.js";
import { at } from "./cursor.js";
import { byId, onClick, remark } from "./dom.js";
import { firstDoubt } from "./doubts.js";
import { offerEarlierPuzzles } from "./earlier.js";
import { offerExports } from "./exporting.js";
import { History } from "./history.js";
import { readLink } from "./link.js";
import { compiled } from "./modules.js";
import { Opening } from "./opening.js";
import { PhotoView } from "./photo.js";
import { listNamedRules } from "./reading.js";
import { Drawing } from "./rules/drawing.js";
import { Runner } from "./runner.js";
import { FIRST_SAMPLE } from "./samples.js";
import { cleared, type Sheet } from "./sheet.js";
import { Typing } from "./typing.js";
import { Views } from "./views/chooser.js";

// This thread only draws and restates. All that may take long is done in workers.
provideModules(compiled);

// Under a link that fails, the sample could pass for its puzzle.
const history = new History(readLink(location.href) ? cleared(FIRST_SAMPLE) : FIRST_SAMPLE);
const board = new Board(history.sheet);
const drawing = new Drawing(board, history);
const typing = new Typing(board, history, drawing);
const views = new Views(board, history);
const photo = new PhotoView(board, history);
const audit = new AuditView(show);
/** Reads or makes the next puzzle. There is one for both, so that the last request wins. */
const incoming = new Runner();
const opening = new Opening(incoming, audit, show);
const title = byId<HTMLInputElement>("title");

/** Puts another puzzle on the grid, ready to be typed in. */
function show(sheet: Sheet): void {
  incoming.cancel();
  history.open(sheet, firstDoubt(sheet) ?? at(0));
  drawing.switchOn(false);
  audit.leave();
}

function refresh(): void {
  byId("problem").hidden = true;
  // The user has gone on to other work, which a new puzzle must not replace.
  if (incoming.doing === MAKING) incoming.cancel();
  board.show(history.sheet);
  drawing.refresh();
  photo.refresh();
  views.refresh();
}

function refreshControls(): void {
  if (title.value !== history.sheet.title) title.value = history.sheet.title;
  remark();
  typing.refresh();
  drawing.show();
}

/** The fragment goes once it is read, or a reload would put the link's puzzle over later edits. */
async function openLink(): Promise<void> {
  const [link, before] = [location.href, history.sheet];
  if (!readLink(link)) return;
  const isOpen = await opening.open(link);
  window.history.replaceState(null, "", link.split("#")[0]);
  if (!isOpen) views.withhold("The link did not open", "Its puzzle is not the one on the grid.");
  else if (history.sheet === before) refresh();
}

history.onPuzzleChange(refresh);
history.onAnyChange(refreshControls);
title.addEventListener("input", () => history.rename(title.value));
title.addEventListener("keydown", (event) => event.key === "Enter" && board.focus());
listNamedRules();
offerExports(history, () => views.verdict.solution);
offerEarlierPuzzles(history, show);
offerNewPuzzles(incoming, opening, (sheet) => {
  show(sheet);
  board.focus({ preventScroll: true });
});
onClick("stop", Runner.stopAll);
onClick("dismiss-problem", () => {
  byId("problem").hidden = true;
});
for (const closer of document.querySelectorAll("[data-closes]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented && !document.querySelector(":modal")) Runner.stopAll();
});
addEventListener("hashchange", openLink);

refreshControls();
// Another puzzle's verdict must not show while a link is read.
if (readLink(location.href)) {
  board.show(history.sheet);
  openLink();
} else {
  refresh();
  if (history.cursor.index > 0) board.focus({ preventScroll: true });
}
