// The files that an audit hands back.

import { button, download } from "../dom.js";
import type { Audited } from "../tasks.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/** The files whose clean records are text of another kind. */
const CLEAN_EXTENSIONS: [RegExp, string][] = [
  [/^(xls\w?|ods|html?)$/i, "csv"],
  [/^(pdf|png|jpe?g|webp|gif)$/i, "txt"],
];

export function stemOf(name: string): [stem: string, extension: string] {
  const [, stem = name, extension = "txt"] = name.replace(/\.gz$/i, "").match(/^(.+)\.(\w+)$/) ?? [];
  return [stem, extension];
}

export function downloads(audited: Audited, name: string): (HTMLElement | false)[] {
  const { html, clean, workbook, findingLines, totals, needsMark } = audited;
  const [stem, stated] = stemOf(name);
  const saving = (label: string, file: string, type: string, content: BlobPart, attributes = {}) =>
    button(label, () => download(`${stem}-${file}`, type, content), attributes);
  const extension = CLEAN_EXTENSIONS.find(([pattern]) => pattern.test(stated))?.[1] ?? stated;
  // Without a byte order mark, a spreadsheet takes CSV to be in its system's old encoding.
  const mark = /^[ct]sv$/i.test(extension) && (needsMark || extension !== stated) ? "\uFEFF" : "";
  const label = "Download the clean file";
  return [
    saving("Download the report", "report.html", "text/html", html, { class: "primary" }),
    clean !== undefined &&
      totals.kept > 0 &&
      (workbook ? saving(label, "clean.xlsx", XLSX, workbook) : saving(label, `clean.${extension}`, "", mark + clean)),
    findingLines !== "" && saving("Download the findings", "findings.jsonl", "", findingLines),
  ];
}
