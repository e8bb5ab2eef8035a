"""Findings about whole sets."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._explain import framed
from ._files import Piece
from ._frames import computed
from ._options import AuditOptions, names, settings
from ._sets import pieces
from ._table import Columns, Table, Tabular, sparse_texts, texts
from ._values import offers
from ._warn import warn

if TYPE_CHECKING:
    import pandas

OnError: TypeAlias = Literal["raise", "report"]

_NOTHING_TO_COMPARE = "against= holds no puzzle, so no leak could be found; pass None to look for none"


@dataclass(frozen=True)
class Audit(Tabular):
    """The audit of a set. It is true only if the set is clean, prints as a summary, and is a report in a notebook.

    `to_pandas`, `to_polars` and `to_dict` give a row for each record: `keep`, and its `findings` and `messages`.
    """

    totals: dict[str, Any]
    """The object that `ninefold audit --summary --format jsonl` prints: the counts, and `statistics`."""
    findings: list[dict[str, Any]]
    """The objects that `ninefold audit --format jsonl` prints, in the order of the set. Each has `source`, `line`,
    `finding` and `message`, and a repeat has `same_as`."""
    warnings: list[str]
    """What stood in the set and was not checked: further grids, and what was ignored as unread."""
    _summary: str = field(compare=False)
    _html: str = field(compare=False)
    unreadable: list[str] = field(default_factory=list)
    """With `on_error="report"`, why some files could not be read to their end."""
    _rows: list[int] = field(default_factory=list, compare=False)
    """For each finding, its record's place in the set."""
    _index: Any = field(default=None, compare=False)

    @classmethod
    def _of(cls, report: dict[str, Any], readings: list[dict[str, Any]], index: Any = None) -> Self:
        totals, findings = json.loads(report["totals"]), list(map(json.loads, report["findings"]))
        if totals["against"] and totals["against"] == totals["against_invalid"]:
            raise ValueError(_NOTHING_TO_COMPARE)
        unreadable = list(dict.fromkeys(why for reading in readings for why in reading["unreadable"]))
        summary = "\n".join([report["summary"], *(f"But this could not be read: {why}" for why in unreadable)])
        return cls(totals, findings, report["warnings"], summary, report["html"], unreadable, report["rows"], index)

    @cached_property
    def keep(self) -> NDArray[np.bool_]:
        """For each record in order, whether it has no finding: `table[report.keep]` is the clean table."""
        keep = np.ones(self.totals["total"], bool)
        keep[self._rows] = False
        return keep

    @cached_property
    def finding_table(self) -> Table:
        """A row for each finding. `row` is its record's place in the set, from 0.

        Findings in a PDF add `page` and `answer_page`, which are 0 where there is none.
        """

        def column(key: str) -> NDArray[np.object_]:
            return texts([finding.get(key) for finding in self.findings])

        def joined(values: Iterable[str]) -> str | None:
            return "; ".join(values) or None

        def pages(key: str) -> NDArray[np.int64]:
            return np.array([finding.get(key, 0) for finding in self.findings], np.int64)

        has_pages = any("page" in finding for finding in self.findings)
        originals = [finding.get("same_as") for finding in self.findings]
        repairs = [finding.get("suggestions", ()) for finding in self.findings]
        return Table(
            {
                "row": np.array(self._rows, np.int64),
                "source": column("source"),
                "line": np.array([finding["line"] for finding in self.findings], np.int64),
                **{key: pages(key) for key in ("page", "answer_page") if has_pages},
                **{key: column(key) for key in ("id", "sheet_cell")},
                "puzzle": texts(list(map(_statement, self.findings))),
                **{key: column(key) for key in ("finding", "cause", "message")},
                "same_as": texts([place and f"{place['source']}:{place['line']}" for place in originals]),
                "suggestions": texts([joined(repair["text"] for repair in some) for some in repairs]),
                "unread": texts([joined(finding.get("unread", ())) for finding in self.findings]),
            }
        )

    def _columns(self) -> Columns:
        by_row: dict[int, list[dict[str, Any]]] = {}
        for row, finding in zip(self._rows, self.findings, strict=True):
            by_row.setdefault(row, []).append(finding)

        def column(key: str, between: str) -> NDArray[np.object_]:
            joined = {row: between.join(finding[key] for finding in some) for row, some in by_row.items()}
            return sparse_texts(len(self.keep), joined)

        return {"keep": self.keep, "findings": column("finding", " "), "messages": column("message", "; ")}

    def to_pandas(self, index: Any = None) -> "pandas.DataFrame":
        """A row for each record. If the set came from pandas, the table has its index."""
        has_own_index = index is None and self._index is not None and len(self._index) == len(self.keep)
        return super().to_pandas(self._index if has_own_index else index)

    def to_html(self) -> str:
        """The self-contained page that `ninefold audit --report` writes."""
        return self._html

    def __bool__(self) -> bool:
        return self.totals["total"] > 0 and not self.findings and not self.unreadable

    def __str__(self) -> str:
        return self._summary

    def __repr__(self) -> str:
        return f"<Audit: {self._summary.splitlines()[-1]}>"

    def _repr_html_(self) -> str:
        return framed(self._html)


def _statement(finding: dict[str, Any]) -> str | None:
    """A finding's puzzle as a line, or as JSON where a line would lose its rules."""
    if "rules" not in finding:
        return finding.get("puzzle")
    return json.dumps({"givens": finding["puzzle"], **finding["rules"]}, separators=(",", ":"))


class Checks(NamedTuple):
    require: list[str]
    rate: bool
    suggest: bool
    goes_on: bool

    @classmethod
    def of(cls, require: str | Iterable[str], rate: bool, suggest: bool, on_error: OnError) -> Self:
        if on_error not in ("raise", "report"):
            raise ValueError(f"on_error must be 'raise' or 'report', not {on_error!r}")
        return cls(names(require), rate, suggest, on_error == "report")


def both_sets(puzzles: object, against: object, checks: Checks, options: Mapping[str, Any]) -> list[Piece]:
    """The pieces of the other set, and then those of the set itself."""
    others = [] if against is None else pieces(against, "<against>", options)
    if against is not None and not others:
        raise ValueError(_NOTHING_TO_COMPARE)
    own = pieces(puzzles, "<puzzles>", options, must_exist=not checks.goes_on)
    return [piece._replace(is_other=True) for piece in others] + own


def index_of(puzzles: Any) -> Any:
    """The index of a pandas table or column."""
    return puzzles.index if offers(puzzles, "iloc") else None


def audit(
    puzzles: object,
    *,
    against: object = None,
    require: str | Iterable[str] = (),
    rate: bool = False,
    suggest: bool = False,
    on_error: OnError = "raise",
    **options: Unpack[AuditOptions],
) -> Audit:
    """Finds all that is wrong with a set: verdicts, stated solutions, repeats in any disguise, leaks, house rules.

    `puzzles` is a file, a folder, a pattern or a list of them. It may also be an open file, a table with its ids,
    solutions, labels and rules, or a batch as for `verify`. What has no name has the source `<puzzles>`, and rows count
    as lines from 1. The answers of a PDF are checked too, also if they are in the file before or after it.

    `against` is another set of any of these kinds that this one must not overlap. `require` holds house rules such as
    `minimal`, `clues=22-30`, `labels` and `distinct-solutions`. `rate` rates the puzzles too, and `suggest` adds
    repairs to the findings. `AuditOptions` lists the other keywords.

    A file that cannot be read raises `OSError` or `ValueError`. With `on_error="report"` it is listed in `unreadable`
    instead, and the audit goes on.

    >>> audit(["1..4..1..3..4..3", "4..1..4..3..1..3"]).findings[0]["message"]
    'repeats line 1 in disguise'
    """
    chosen, checks = settings(options, AuditOptions), Checks.of(require, rate, suggest, on_error)
    puzzles = computed(puzzles)
    report, reading = _native.audit(both_sets(puzzles, against, checks, options), checks, chosen)
    result = Audit._of(report, [reading], index_of(puzzles))
    warn(result.warnings + result.unreadable)
    return result
