// A link holds its puzzle in the fragment, which a browser sends to no server.

import { type Sheet, statement } from "./sheet.js";

export interface Linked extends Pick<Sheet, "title" | "unread"> {
  /** Any text that the library reads. A link that was cut short has none. */
  text?: string;
}

const KEYS = ["title=", "unread=", "warning=", "puzzle="];

export const CUT_SHORT = "The link is cut short: it ends before its puzzle. Ask for the whole link.";

export function linkTo(sheet: Sheet): string {
  const parts = new URLSearchParams();
  if (sheet.title) parts.append("title", sheet.title);
  for (const rule of sheet.unread) parts.append("unread", rule);
  // Last, so that a link that is cut short is refused and does not just lose its caveats. Mail programs leave a full
  // stop at the end out of a link.
  parts.append("puzzle", statement({ ...sheet, unread: [] }));
  return `${location.href.split("#")[0]}#${parts.toString().replace(/\.$/, "%2E")}`;
}

/** What such a link holds, if `text` is one or the start of one. */
export function readLink(text: string): Linked | undefined {
  const [, address = "", fragment] = text.trim().match(/^((?:https?|file):[^\s#]*)#(\S*)$/) ?? [];
  if (fragment === undefined) return undefined;
  const parts = new URLSearchParams(fragment);
  // Another program's link holds its puzzle before the fragment, which may be empty.
  const isOwnPage = address === location.href.split("#")[0];
  const startsAsOurs = KEYS.some((key) => fragment.startsWith(key) || (isOwnPage && key.startsWith(fragment)));
  if (!parts.has("puzzle") && !startsAsOurs) return undefined;
  // Links that are in use may have a `warning`, which is a doubt about the rules too.
  const unread = [...parts.getAll("unread"), ...parts.getAll("warning")];
  return { text: parts.get("puzzle") || undefined, title: parts.get("title") ?? "", unread };
}
