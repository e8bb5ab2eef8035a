// Why a text gets no verdict, with the ways on that take one click.

import type { Fault } from "../package/errors.js";
import type { NamedRule, Reading, Verdict } from "../package/types.js";
import { button, callout, element } from "./dom.js";
import { LABELS } from "./reading.js";
import { sentence } from "./words.js";

/** Reads the same input again with these options too. */
export type Retry = (further: Reading) => void;

const AS_READ: Record<Verdict, string> = {
  unique: "The rules that were read give exactly one solution.",
  multiple: "The rules that were read give more than one solution.",
  unsolvable: "The rules that were read give no solution.",
  undecided: "The rules that were read were not decided in time.",
};

/** Whether the refusal has a button for the fault's option. */
export function isSettledByAClick({ option, value }: Fault): boolean {
  return option === "ignoreUnread" || Boolean(value);
}

export function refusal(fault: Fault, retry: Retry): HTMLElement {
  return fault.unread?.length ? withheld(fault, retry) : faulty(fault, retry);
}

function withheld({ unread = [], verdict_as_read, option, value }: Fault, retry: Retry): HTMLElement {
  return callout(
    "doubtful",
    element("p", {}, element("b", {}, "No verdict yet."), " This may be a rule, and was not read:"),
    element("ul", { class: "whole" }, ...unread.map((words) => element("li", {}, words))),
    element("p", {}, verdict_as_read ? AS_READ[verdict_as_read] : ""),
    option === "arrangement" && element("p", {}, `If the grids overlap, say how under “${LABELS.arrangement}”.`),
    waysOn(option === "rule" ? (value as NamedRule) : undefined, retry),
  );
}

/** The buttons for something unread, which may be the name of `rule`. */
export function waysOn(rule: NamedRule | undefined, retry: Retry): HTMLElement {
  return element(
    "div",
    { class: "ways-on" },
    rule && button(`Add the ${rule} rule`, () => retry({ rule })),
    button("Go on without it", () => retry({ ignoreUnread: true })),
  );
}

function faulty({ message, option, value, excerpt }: Fault, retry: Retry): HTMLElement {
  const text = option ? `${message} with the reading option “${LABELS[option]}”` : message;
  const box = option === "box" && (value as Reading["box"] | null);
  return callout(
    "bad",
    element("p", {}, sentence(text)),
    !!excerpt && element("pre", {}, excerpt[0], element("mark", {}, excerpt[1] || " "), excerpt[2]),
    !!box &&
      element(
        "div",
        { class: "ways-on" },
        button(`Use boxes of ${box.join("x")}`, () => retry({ box })),
      ),
  );
}
