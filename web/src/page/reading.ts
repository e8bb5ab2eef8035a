// The reading options in the dialog.

import type { Fault } from "../package/errors.js";
import type { NamedRule, Reading } from "../package/types.js";
import { byId, element } from "./dom.js";

/** Their labels in index.html. */
export const LABELS: Record<NonNullable<Fault["option"]>, string> = {
  box: "Box shape",
  symbols: "Symbols",
  column: "Column",
  range: "Range",
  layout: "Layout",
  arrangement: "Overlapping grids",
  charset: "Encoding",
  rule: "Further rules",
  diagonals: "Further rules",
  ignoreUnread: "Leave out rules that cannot be read",
};
const NAMED_RULES: Record<NamedRule, string> = {
  diagonals: "Diagonals",
  "anti-knight": "Anti-knight",
  "anti-king": "Anti-king",
  "non-consecutive": "Non-consecutive",
  "disjoint-groups": "Disjoint groups",
  windoku: "Windoku",
};
const TEXTS = ["symbols", "column", "range", "layout", "arrangement", "charset"] as const;

const form = byId<HTMLFormElement>("paste-form");

/** Fills the dialogs' lists of the rules that need no drawing. */
export function listNamedRules(): void {
  const choice = ([value, label]: [string, string]) =>
    element("label", { class: "check" }, element("input", { type: "checkbox", name: "rule", value }), label);
  for (const list of document.querySelectorAll(".named-rules")) list.append(...Object.entries(NAMED_RULES).map(choice));
}

export function chosenReading(): Reading {
  const data = new FormData(form);
  const text = (name: keyof Reading) => String(data.get(name)).trim() || undefined;
  const [rows, columns] = text("box")?.match(/\d+/g)?.map(Number) ?? [];
  return {
    ...Object.fromEntries(TEXTS.map((name) => [name, text(name)])),
    box: rows === undefined || columns === undefined ? undefined : [rows, columns],
    rule: data.getAll("rule") as NamedRule[],
    ignoreUnread: data.has("ignoreUnread"),
  };
}

/** Sets every field, since an option that suited the last text would misread the next. */
export function showReading(reading: Reading): void {
  for (const name of TEXTS) field(name).value = reading[name] ?? "";
  field("box").value = reading.box?.join("x") ?? "";
  field("ignoreUnread").checked = reading.ignoreUnread ?? false;
  for (const box of form.querySelectorAll<HTMLInputElement>("[name=rule]")) {
    box.checked = rulesOf(reading).includes(box.value as NamedRule);
  }
}

export function pointAt(option: keyof Reading): void {
  byId<HTMLDetailsElement>("reading").open = true;
  field(option).focus();
}

/** The reading with further options. Rules add up. */
export function amended(reading: Reading, further: Reading): Reading {
  return { ...reading, ...further, rule: [...rulesOf(reading), ...rulesOf(further)] };
}

function rulesOf({ rule = [] }: Reading): NamedRule[] {
  return [rule].flat();
}

function field(name: keyof Reading): HTMLInputElement {
  return form.querySelector(`[name=${name}]`) as HTMLInputElement;
}
