"""The keyword options that several functions share. They mean what they do on the command line."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from . import _native


class RuleOptions(TypedDict, total=False):
    """What the cells alone do not say.

    box: the rows and columns of a box, as in `(3, 2)`.
    arrangement: how 9x9 grids overlap, such as `samurai`.
    rule: one or more rules that need no drawing, out of `anti-knight`, `anti-king`, `non-consecutive`,
        `disjoint-groups`, `windoku` and `diagonals`. They add to a puzzle's own.
    diagonals: short for `rule="diagonals"`.
    symbols: the characters in text that stand for the digits 1, 2, 3 and so on.
    resume: read a saved game as it stands, with the player's digits and marks.
    ignore_unread: take a puzzle without the rules that could not be read, and name them under `unread`.
    """

    box: tuple[int, int] | None
    arrangement: str | None
    rule: str | Iterable[str] | None
    diagonals: bool
    symbols: str | None
    resume: bool
    ignore_unread: bool


class Options(RuleOptions, total=False):
    """`RuleOptions`, and the engines with their limits.

    engines: those that must all agree, out of `native`, `sat`, `crook` and `backtrack`.
    timeout: seconds for each puzzle and engine; 60 by default.
    threads: all cores by default.
    sample: cross-check only this fraction of the unique puzzles, and all that are not unique.
    seed: which sample to draw.
    """

    engines: str | Iterable[str] | None
    timeout: float
    threads: int
    sample: float | None
    seed: int


class ReadOptions(RuleOptions, total=False):
    """`RuleOptions`, and what overrules the detection of a file's layout.

    layout: `line`, `grid`, `csv`, `json`, `xml`, `marks`, `xlsx` or `parquet`.
    column: the column or key that holds the puzzles.
    range: the cells of a sheet or a table to read, as in `B2:J10` or `Sheet1!B2:J10`.
    charset: the encoding of a file that is not UTF-8 and has no byte order mark, as in `windows-1252`.
    """

    layout: str | None
    column: str | None
    range: str | None
    charset: str | None


class BookOptions(ReadOptions, total=False):
    """`ReadOptions`, and `timeout`: the seconds for verifying each puzzle, 60 by default."""

    timeout: float


class AuditOptions(Options, ReadOptions, total=False):
    """`Options` and `ReadOptions` together."""


def names(listed: str | Iterable[str]) -> list[str]:
    """A list of names from either a list or the command line's form with commas."""
    words = listed.split(",") if isinstance(listed, str) else listed
    return [word.strip() for word in words]


def lasting(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options in a form that can be used again, and pickled."""
    return {**options, **{key: names(options[key]) for key in ("engines", "rule") if options.get(key) is not None}}


def settings(
    options: Mapping[str, Any], allowed: Any, engines: str | None = None, answers: str | None = None
) -> _native.Settings:
    """Checks the options against those of the class `allowed`. `engines` is the default, if not the usual one."""
    for key in options.keys() - allowed.__optional_keys__:
        raise TypeError(f"unexpected option {key!r}; the options are {', '.join(sorted(allowed.__optional_keys__))}")
    given = {key: value for key, value in lasting(options).items() if value is not None}
    if engines is not None:
        given.setdefault("engines", [engines])
    try:
        return _native.Settings(answers=answers, **given)
    except OverflowError as error:
        raise ValueError(f"a number is out of range in {given}") from error
