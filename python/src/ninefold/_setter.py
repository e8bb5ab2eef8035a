"""A setter's tools: what is still possible, and what is not needed."""

import json
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _native
from ._batch import VerdictName
from ._count import checked_limit
from ._options import Options, settings
from ._shapes import only


@dataclass(frozen=True, kw_only=True)
class _Drawn:
    verdict: VerdictName
    cross_checked: bool
    """Whether a second engine, as with `engines="native,sat"`, confirmed what no solution can show."""
    finished: bool
    """False if time ran out."""
    reason: str | None
    """Why the lists are empty or may be short."""
    unread: tuple[str, ...]
    """What may be a rule, but was left out."""
    _svg: str = field(repr=False)
    _text: str = field(repr=False)

    def to_svg(self) -> str:
        """The puzzle with the result marked on it."""
        return self._svg

    def __str__(self) -> str:
        remarks = [f"unread: {what}\n" for what in self.unread]
        return "".join([self._text, *remarks, f"{self.reason}\n" if self.reason else ""])

    def _repr_svg_(self) -> str:
        return self._svg


@dataclass(frozen=True, kw_only=True)
class Candidates(_Drawn):
    """The digits that each cell holds in some solution. It prints as the grid, and a notebook draws it."""

    candidates: list[list[int]]
    """For each cell in row order. Each digit has a solution that was checked against the rules."""
    counts: list[list[int | None]] | None
    """If they were asked for, the solutions that have each of those digits, up to the limit; `None` where time ran
    out."""
    making_unique: list[tuple[str, int]]
    """With counts, the clues that would each make the puzzle unique, as in `("r1c2", 5)`."""
    unsettled: list[tuple[str, int]]
    """The digits that time ran out on, which may be candidates too."""


@dataclass(frozen=True, kw_only=True)
class Needless(_Drawn):
    """The clues that could each go, alone, and leave a puzzle unique. There are none unless `verdict` is `unique`."""

    givens: list[str]
    """The cells, as in `r1c2`."""
    constraints: list[dict[str, Any]]
    """In their JSON form."""
    unsettled_givens: list[str]
    """The givens that time ran out on."""
    unsettled_constraints: list[dict[str, Any]]


def _unpacked(drawn: tuple[str, str, str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The report, and the fields of `_Drawn`."""
    text, svg, grid = drawn
    report = json.loads(text)
    shared = {key: report.get(key) for key in ("verdict", "cross_checked", "finished", "reason")}
    return report, {**shared, "unread": tuple(report.get("unread", ())), "_svg": svg, "_text": grid}


def candidates(puzzle: object, *, counts: bool = False, limit: int = 10_000, **options: Unpack[Options]) -> Candidates:
    """The digits that each cell of one puzzle holds in some solution, by the native engine alone.

    `counts` adds how many solutions have each, up to `limit`. One `timeout` covers it all.

    >>> candidates("1..4........4..3").candidates[:4]
    [[1], [2, 3], [2, 3], [4]]
    """
    chosen = settings(options, Options, "native")
    board = _native.Board(only(puzzle, options).rows, chosen)
    report, shared = _unpacked(_native.candidates(board, chosen, checked_limit(limit) if counts else None))

    def digits(key: str) -> list[tuple[str, int]]:
        return [(digit["cell"], digit["digit"]) for digit in report.get(key, ())]

    return Candidates(
        candidates=report["candidates"],
        counts=report.get("counts"),
        making_unique=digits("making_unique"),
        unsettled=digits("unsettled"),
        **shared,
    )


def needless(puzzle: object, **options: Unpack[Options]) -> Needless:
    """The givens and constraints that one unique puzzle could do without, by the native engine alone.

    Two of them may not be able to go together. One `timeout` covers it all.

    >>> needless("1..4..1..3..4..3").givens
    ['r1c1', 'r2c3', 'r3c2', 'r4c4']
    """
    chosen = settings(options, Options, "native")
    report, shared = _unpacked(_native.needless(_native.Board(only(puzzle, options).rows, chosen), chosen))
    lists = {key: report.get(key, []) for key in ("givens", "constraints", "unsettled_givens", "unsettled_constraints")}
    return Needless(**lists, **shared)
