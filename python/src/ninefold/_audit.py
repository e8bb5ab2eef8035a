"""Findings about whole sets."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, Unpack

from . import _native
from ._explain import framed
from ._options import AuditOptions, names, settings
from ._read import Record, files, warn
from ._shapes import sort_out


@dataclass(frozen=True)
class Audit:
    """The audit of a set. It is true only if the set is clean, prints as a summary, and is a report in a notebook."""

    totals: dict[str, Any]
    """The object that `ninefold audit --summary --format jsonl` prints: the counts, and `statistics`."""
    findings: list[dict[str, Any]]
    """The objects that `ninefold audit --format jsonl` prints, in the order of the set. Each has `source`, `line`,
    `finding` and `message`, and a repeat has `same_as`."""
    warnings: list[str]
    """What was doubtful in the reading of the files."""
    _summary: str = field(compare=False)
    _html: str = field(compare=False)

    @classmethod
    def _of(cls, report: dict[str, Any], warnings: Iterable[str]) -> Self:
        findings = list(map(json.loads, report["findings"]))
        doubts = list(dict.fromkeys(warnings))
        return cls(json.loads(report["totals"]), findings, doubts, report["summary"], report["html"])

    def to_html(self) -> str:
        """The self-contained page that `ninefold audit --report` writes."""
        return self._html

    def __bool__(self) -> bool:
        return self.totals["total"] > 0 and not self.findings

    def __str__(self) -> str:
        return self._summary

    def __repr__(self) -> str:
        return f"<Audit: {self._summary.splitlines()[-1]}>"

    def _repr_html_(self) -> str:
        return framed(self._html)


class Piece(NamedTuple):
    """Part `part` of `parts` of input `number`: a file, or JSON Lines in `text`."""

    path: str
    number: int
    is_other: bool
    part: int = 0
    parts: int = 1
    text: str | None = None


class Checks(NamedTuple):
    require: list[str]
    rate: bool


def audit(
    puzzles: object,
    *,
    against: object = None,
    require: str | Iterable[str] = (),
    rate: bool = False,
    **options: Unpack[AuditOptions],
) -> Audit:
    """Finds all that is wrong with a set: verdicts, stated solutions, repeats in any disguise, leaks, house rules.

    `puzzles` is a file, a folder, a pattern or a list of them. It may also be a batch as for `verify`, whose findings
    have the source `<puzzles>` and count its rows as lines from 1.

    `against` is another set of either kind that this one must not overlap. `require` holds house rules such as
    `minimal`, `rotate180`, `clues=22-30` and `level=hard`. `rate` rates the puzzles too. `AuditOptions` lists the other
    keywords. A file that cannot be read raises `OSError` or `ValueError`.

    >>> audit(["1..4..1..3..4..3", "4..1..4..3..1..3"]).findings[0]["message"]
    'repeats line 1 in disguise'
    """
    chosen = settings(options, AuditOptions)
    others, _ = ([], {}) if against is None else _pieces(against, "<against>", chosen, is_other=True)
    own, errors = _pieces(puzzles, "<puzzles>", chosen, is_other=False)
    result = Audit._of(*_native.audit(others + own, Checks(names(require), rate), chosen))
    for finding in result.findings:
        if (error := errors.get(finding["line"] - 1)) is not None:
            finding.update(message=error, error=error)
    warn(result.warnings)
    return result


def _pieces(given: Any, name: str, chosen: _native.Settings, is_other: bool) -> tuple[list[Piece], dict[int, str]]:
    """The inputs, and for a batch the errors of its bad rows, which reach the audit as stand-ins."""
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) and not hasattr(given, "__array__"):
        given = list(given)
        if any(isinstance(item, Record) for item in given):
            raise ValueError("records would lose their lines and stated solutions here: pass the paths of their files")
    if _are_paths(given, chosen):
        return [Piece(path, number, is_other) for number, path in enumerate(files(given))], {}
    text, errors = _native.rows_as_json(sort_out(given).rows, chosen)
    return [Piece(name, 0, is_other, text=text)] if text else [], dict(errors)


def _are_paths(given: object, chosen: _native.Settings) -> bool:
    """Strings are paths if one of them names a file, or none of them is a puzzle."""
    if isinstance(given, str | os.PathLike):
        given = [given]
    if not isinstance(given, list) or not all(isinstance(item, str | os.PathLike) for item in given):
        return False
    head = given[:100]
    if any(isinstance(item, os.PathLike) or os.path.lexists(item) for item in head):
        return True
    return len(_native.rows_as_json(head, chosen)[1]) == len(head)
