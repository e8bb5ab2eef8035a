// The empty boards that the page offers.

import { call } from "../package/runtime.js";
import type { Arrangement } from "../package/types.js";
import { boxShapes, type Sheet, shapeOf, sheetOf, sheetOfRecord } from "./sheet.js";

const SIZES = [4, 5, 6, 7, 8, 9, 10, 12, 16, 25];

export const ARRANGEMENTS: Record<Arrangement, string> = {
  samurai: "Samurai",
  twodoku: "Twodoku",
  "twodoku-ne": "Twodoku-NE",
  butterfly: "Butterfly",
  flower: "Flower",
  sohei: "Sohei",
  windmill: "Windmill",
  gattai8: "Gattai-8",
  shogun: "Shogun",
  sumo: "Sumo",
};

/** Their labels, by a square's size or an arrangement's name. */
export const BOARDS: Record<string, string> = {
  ...Object.fromEntries(SIZES.map((size) => [size, `${size}×${size}`])),
  ...ARRANGEMENTS,
};

export function boardOf(sheet: Sheet): string | undefined {
  const board = sheet.shape ? sheet.puzzle.arrangement : `${shapeOf(sheet).rows}`;
  return board !== undefined && board in BOARDS ? board : undefined;
}

export async function emptySheet(board: string): Promise<Sheet> {
  if (board in ARRANGEMENTS) return sheetOfRecord(await call("text", (wasm) => JSON.parse(wasm.emptyBoard(board))));
  const size = Number(board);
  return sheetOf({ givens: ".".repeat(size * size), ...(boxShapes(size).length === 0 && { box: "none" }) });
}
