// A link holds its puzzle in the fragment, which a browser sends to no server.

import { type Sheet, statement } from "./sheet.js";

export interface Linked extends Omit<Sheet, "puzzle"> {
  /** Any text that the library reads. */
  text: string;
}

export function linkTo(sheet: Sheet): string {
  const parts = new URLSearchParams();
  if (sheet.title) parts.append("title", sheet.title);
  for (const rule of sheet.unread) parts.append("unread", rule);
  // Last, so that a link that is cut short is refused and does not just lose its caveats. Mail programs leave a full
  // stop at the end out of a link.
  parts.append("puzzle", statement({ ...sheet, unread: [] }));
  return `${location.href.split("#")[0]}#${parts.toString().replace(/\.$/, "%2E")}`;
}

/** What such a link holds, if `text` is one. */
export function readLink(text: string): Linked | undefined {
  const fragment = text.trim().match(/^(?:https?|file):[^\s#]*#(\S+)$/)?.[1];
  const parts = new URLSearchParams(fragment);
  const puzzle = parts.get("puzzle");
  if (puzzle === null) return undefined;
  const title = parts.get("title") ?? "";
  // Links that are in use may have a `warning`, which is a doubt about the rules too.
  return { text: puzzle, title, unread: [...parts.getAll("unread"), ...parts.getAll("warning")] };
}
