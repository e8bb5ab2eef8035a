// The dialog with the puzzles of other tabs and visits.

import { draw } from "../package/api.js";
import { button, byId, element, fill, onClick, parseSvg } from "./dom.js";
import type { History } from "./history.js";
import { drawn, givenCount, hasOtherClues, type Sheet } from "./sheet.js";
import type { Shelved } from "./shelf.js";
import { counted } from "./words.js";

export function offerEarlierPuzzles(history: History, show: (sheet: Sheet) => void): void {
  const dialog = byId<HTMLDialogElement>("earlier-dialog");
  const others = () =>
    history.shelf.others(history.sheet).filter(({ sheet }) => givenCount(sheet) > 0 || hasOtherClues(sheet));

  function count(): void {
    const { length } = others();
    byId("show-earlier").hidden = length === 0;
    byId("show-earlier").textContent = `Earlier puzzles (${length})`;
  }

  function list(): void {
    fill(byId("earlier-list"), ...others().map(item));
    count();
  }

  function item(kept: Shelved): HTMLElement {
    const { sheet, time } = kept;
    const title = sheet.title || "Untitled puzzle";
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const thumbnail = element("div", { class: "drawing", "aria-hidden": "true" });
    // A puzzle that cannot be drawn says why when it is opened.
    draw(drawn(sheet)).then(
      ({ svg }) => fill(thumbnail, parseSvg(svg)),
      () => {},
    );
    const open = () => {
      dialog.close();
      show(sheet);
    };
    const discard = () => {
      history.shelf.discard(kept);
      list();
    };
    return element(
      "li",
      {},
      thumbnail,
      element(
        "div",
        {},
        element("b", {}, title),
        element("span", { class: "muted" }, `${counted(givenCount(sheet), "given")}, ${when}`),
        button("Forget", discard, { class: "link", "aria-label": `Forget ${title}` }),
      ),
      button("Open", open, { "aria-label": `Open ${title}` }),
    );
  }

  onClick("show-earlier", () => {
    list();
    dialog.showModal();
  });
  addEventListener("storage", count);
  history.onPuzzleChange(count);
  count();
}
