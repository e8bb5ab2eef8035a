// The picture that a puzzle was read from. It stands beside the grid, with the cells that are in doubt.

import type { CellName } from "../package/types.js";
import type { Board } from "./board.js";
import { at } from "./cursor.js";
import { button, byId, element, fill, onClick } from "./dom.js";
import { firstDoubt } from "./doubts.js";
import type { History } from "./history.js";
import { digitsOf } from "./shape.js";
import { confirmed } from "./sheet.js";
import { load, save } from "./storage.js";

/** The longer side of the copy that is shown and kept, in pixels. */
const LONGEST_SIDE = 1400;

interface Photo {
  name: string;
  /** A `data:` address. */
  url: string;
}

/** By name. Only the last outlives a reload. */
const photos = new Map<string, string>();

/** Keeps a small copy of a picture, and gives its name. A file that a browser cannot show, such as a PDF, has no copy. */
export async function keepPhoto(file: Blob): Promise<string> {
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  const name = `${Date.now()}`;
  if (!bitmap) return name;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  keep(name, bitmap, bitmap.width * scale, bitmap.height * scale, false);
  bitmap.close();
  return name;
}

function keep(name: string, image: CanvasImageSource, width: number, height: number, isTurned: boolean): void {
  const canvas = element("canvas");
  [canvas.width, canvas.height] = isTurned ? [height, width] : [width, height];
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  if (isTurned) context.setTransform(0, 1, -1, 0, height, 0);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  const url = canvas.toDataURL("image/jpeg", 0.85);
  photos.set(name, url);
  save("photo", { name, url } satisfies Photo, ["sessionStorage"]);
}

export class PhotoView {
  readonly #board: Board;
  readonly #history: History;
  readonly #image = element("img", { alt: "The picture that the puzzle was read from" });

  constructor(board: Board, history: History) {
    this.#board = board;
    this.#history = history;
    const last = load<Photo>("photo", ["sessionStorage"]);
    if (last) photos.set(last.name, last.url);
    onClick("turn-photo", () => {
      keep(history.sheet.photo ?? "", this.#image, this.#image.naturalWidth, this.#image.naturalHeight, true);
      this.refresh();
    });
    onClick("zoom-photo", () => {
      byId("zoom-photo").ariaPressed = `${byId("photo").classList.toggle("zoomed")}`;
      const frame = byId("photo-frame");
      frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
    });
    onClick("confirm-all", () => this.#confirm(history.sheet.doubtful ?? []));
    onClick("hide-photo", () => history.edit({ ...history.sheet, photo: undefined }));
  }

  refresh(): void {
    const { photo, doubtful = [] } = this.#history.sheet;
    const url = photos.get(photo ?? "");
    byId("photo").hidden = url === undefined;
    byId("workspace").classList.toggle("with-photo", url !== undefined);
    if (url !== undefined && this.#image.src !== url) {
      this.#image.src = url;
      fill(byId("photo-frame"), this.#image);
    }
    byId("hide-photo").hidden = doubtful.length > 0;
    byId("doubts").hidden = doubtful.length === 0;
    byId("confirm-all").hidden = doubtful.length < 2;
    byId("confirm-all").textContent = `All ${doubtful.length} are right`;
    fill(byId("doubt-list"), ...doubtful.map((cell) => this.#item(cell)));
  }

  #item(cell: CellName): HTMLElement {
    const digit = digitsOf(this.#history.sheet.puzzle.givens)[this.#board.shape.cells.indexOf(cell)];
    const label = `${cell} is ${digit ?? "blank"}`;
    const control = button(label, () => this.#confirm([cell]), { class: "confirm", "aria-label": `Confirm: ${label}` });
    return element("li", {}, this.#board.pointFrom(control, [cell]));
  }

  #confirm(cells: readonly CellName[]): void {
    const sheet = confirmed(this.#history.sheet, cells);
    const { index } = this.#history.cursor;
    this.#history.edit(sheet, firstDoubt(sheet, index) ?? at(index));
    this.#board.focus({ preventScroll: true });
  }
}
