"""Verdicts and solutions."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import INVALID, UNDECIDED, Judged, VerdictName
from ._options import Options, lasting, settings
from ._puzzle import Many, One, Puzzle
from ._read import Record
from ._shapes import Input, sort_out
from ._table import Columns, sparse_texts


@dataclass(frozen=True)
class Suggestion:
    """A change that makes a puzzle unique, such as `add 5 at r6c3` or `add a white dot on r1c1 r1c2`."""

    text: str
    puzzle: Puzzle
    """The mended puzzle, with any dot or cage that was added."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """One puzzle's verdict with its evidence. It is true only for `unique`, and a notebook draws it."""

    verdict: VerdictName
    """It is `invalid` only for a row of a batch."""
    puzzle: Puzzle | None = None
    """`None` only for `invalid`."""
    solutions: tuple[Any, ...] = ()
    """None, one or two. They are arrays or lists of the puzzle's shape if it came as numbers, and else lines."""
    engines: tuple[str, ...] = ()
    """Those that finished and agreed."""
    cross_checked: bool = False
    """Whether two independent engines did."""
    differing: tuple[str, ...] = ()
    """For `multiple`, the cells in which the two solutions differ, as in `r1c2`."""
    conflict: tuple[str, ...] = ()
    """For `unsolvable`, givens that cannot stand together: a minimal set, unless `reason` says that time ran out."""
    reason: str | None = None
    """In words, why the verdict is not `unique`."""
    suggestions: tuple[Suggestion, ...] = ()
    """With `suggest=True`, changes that would each make the puzzle unique, the likeliest first."""
    suggestions_are_complete: bool | None = None
    """False if the timeout cut the search for them short, and `None` if there was no search."""
    _filled: tuple[str, ...] = field(default=(), repr=False)
    warning: str | None = None
    """What is wrong with a solution that was stated beside the puzzle."""
    unread: tuple[str, ...] = ()
    """What stood beside the puzzle and may be a rule, but was not read, so that the verdict is without it."""
    verdict_as_read: VerdictName | None = None
    """For a row that is `invalid` only for what is `unread`, the verdict under the rules that were read."""
    extra: tuple[dict[str, str], ...] = ()
    """If the board has extra cells, for each solution the line of each group by its name."""
    puzzle_as_read: str | None = None
    """If the puzzle is from a picture, the digits that were read there. Compare them with it: a misread puzzle may
    well be unique."""
    doubtful: tuple[str, ...] = ()
    """For a row that is `invalid` because its picture is in doubt, the cells of `puzzle_as_read` to look at."""

    @property
    def enforced(self) -> tuple[str, ...]:
        """The rules besides rows and columns that the verdict is under."""
        return () if self.puzzle is None else self.puzzle.rules

    @property
    def solution(self) -> Any:
        """The first solution or `None`. It is the only one just when the verdict is `unique`."""
        return self.solutions[0] if self.solutions else None

    def __bool__(self) -> bool:
        return self.verdict == "unique"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Verdict):
            return (self.verdict, self.puzzle, self._filled) == (other.verdict, other.puzzle, other._filled)
        return self.verdict == other if isinstance(other, str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.verdict)

    def __str__(self) -> str:
        backing = f"{' and '.join(self.engines)} {'agree' if self.cross_checked else 'alone, not cross-checked'}"
        headline = f"{self.verdict}: {self.reason or 'exactly one solution'}" + (
            f" ({backing})" if self.engines else ""
        )
        # The reason why a row is invalid has quoted it already.
        unread = [f"unread: {what}" for what in self.unread if self.puzzle is not None]
        seen = [f"read from the picture as {self.puzzle_as_read}"] if self.puzzle_as_read else []
        return "; ".join([headline, *unread, *([self.warning] if self.warning else []), *seen])

    def __repr__(self) -> str:
        return f"<Verdict {self}>"

    def _repr_html_(self) -> str:
        pictures = ""
        if self.puzzle is not None:
            board, grids = self.puzzle._board, self._filled or (None,)
            pictures = "".join(board.svg(grid, self.differing, self.conflict) for grid in grids)
        repairs = "".join(f"<p>To make it unique: {html.escape(repair.text)}</p>" for repair in self.suggestions)
        return (
            f'<p>{html.escape(str(self))}</p><div style="display:flex;flex-wrap:wrap;gap:1em">{pictures}</div>{repairs}'
        )


class _Question(NamedTuple):
    """The keywords of a call."""

    options: Mapping[str, Any]
    engines: str | None = None
    """The default, if not the usual one."""
    suggest: bool = False
    symmetry: str = "none"

    def settings(self) -> _native.Settings:
        return settings(self.options, Options, self.engines)


class Verdicts(Judged[Verdict]):
    """The verdicts of a batch.

    `batch[i]` verifies row `i` again by itself, to give the `Verdict` with its diagnosis. The arrays are far faster.
    """

    _COLUMNS = ("verdict", "solution", "cross_checked", "error")

    solution: NDArray[Any]
    """Each row's first solution. For an array of numbers, `uint8` of the same shape with zeros for none; else lines
    with `None` for none."""
    cross_checked: NDArray[np.bool_]
    """Whether two independent engines stand behind each verdict."""
    by_varisat: NDArray[np.bool_]
    """Whether varisat itself decided each row: of classic 9x9s the first 100, and one in 10,000 after them."""
    extra: dict[int, dict[str, str]]
    """The extra cells of `solution`, by row: the line of each group by its name."""

    def __init__(self, given: Input, question: _Question) -> None:
        codes, backing, solutions, extra, remarks = _native.verify_rows(given.rows, question.settings())
        super().__init__(codes, remarks)
        self.cross_checked, self.by_varisat = backing
        self.solution = given.grids(solutions)
        self.extra = {row: dict(groups) for row, groups in extra if groups}
        self._again: tuple[Input, _Question] | None = (given.snapshot(), question)

    def _columns(self) -> Columns:
        lines = {row: " ".join(map("=".join, groups.items())) for row, groups in self.extra.items()}
        return {**super()._columns(), **({"extra": sparse_texts(len(self), lines)} if lines else {})}

    def _row(self, index: int) -> Verdict:
        code, unread = self._codes[index], self.unread.get(index, ())
        if code == INVALID:
            digits, doubtful = self._readings.get(index, (None, ()))
            return Verdict(
                "invalid",
                reason=self.errors[index],
                unread=unread,
                verdict_as_read=self._as_read.get(index),
                puzzle_as_read=digits,
                doubtful=tuple(doubtful),
            )
        if self._again is None:
            raise ValueError("this batch was pickled without its puzzles; verify that one puzzle again")
        given, question = self._again
        if code == UNDECIDED:
            puzzle = Puzzle._of(_native.Board(given.row(index).rows, question.settings()))
            reason = "the timeout was reached"
            return Verdict("undecided", puzzle, reason=reason, unread=unread, puzzle_as_read=self._reading(index))
        return _verify_one(given.row(index), question)


class Solutions(Verdicts):
    """`Verdicts` whose main array is `solution`."""

    _COLUMNS = ("solution", "verdict", "cross_checked", "error")


def _sort_out(puzzles: object, options: Mapping[str, Any]) -> Input:
    """A single record keeps its stated solution and its player's digits, which the suggestions go by."""
    if isinstance(puzzles, Record) and (puzzles.stated_solution or puzzles.malformed_solution or puzzles._is_begun):
        return sort_out(puzzles._details(), options)
    return sort_out(puzzles, options)


def _verify_one(given: Input, question: _Question) -> Verdict:
    report = _native.verify(given.rows, question.settings(), question.suggest, question.symmetry)
    solutions, repairs, puzzle = report.pop("solutions"), report.pop("suggestions"), Puzzle._of(report.pop("puzzle"))
    report.update({key: tuple(report[key]) for key in ("engines", "differing", "conflict")})
    return Verdict(
        puzzle=puzzle,
        unread=puzzle.unread,
        puzzle_as_read=puzzle._board.puzzle_as_read,
        solutions=tuple(map(given.grid, solutions)),
        suggestions=tuple(Suggestion(text, Puzzle._of(mended)) for text, mended in repairs),
        _filled=tuple(solution.whole_line() for solution in solutions),
        extra=tuple(filter(None, (dict(solution.extra()) for solution in solutions))),
        **report,
    )


@overload
def verify(puzzles: One, *, suggest: bool = False, symmetry: str = "none", **options: Unpack[Options]) -> Verdict: ...  # type: ignore[overload-overlap]
@overload
def verify(
    puzzles: NDArray[Any], *, suggest: bool = False, symmetry: str = "none", **options: Unpack[Options]
) -> Verdict | Verdicts: ...
@overload
def verify(puzzles: Many, *, suggest: bool = False, symmetry: str = "none", **options: Unpack[Options]) -> Verdicts: ...
@overload
def verify(
    puzzles: object, *, suggest: bool = False, symmetry: str = "none", **options: Unpack[Options]
) -> Verdict | Verdicts: ...
def verify(
    puzzles: object, *, suggest: bool = False, symmetry: str = "none", **options: Unpack[Options]
) -> Verdict | Verdicts:
    """Says whether each puzzle has exactly one solution, by the native engine and the SAT side together.

    One puzzle is text, a link, a flat or nested list, an array of shape (81,) or (9, 9), a dict in the JSON form or a
    `Puzzle`. So is the `Path` of a file that holds one, or the bytes of such a picture or PDF; a string is never a
    path. It gives a `Verdict`, or raises `ValueError` if it is not a board or its picture is in doubt.

    A batch is a list or other iterable of those, an array of shape (N, 81) or (N, 9, 9), or a pandas or Arrow column.
    It gives `Verdicts`, in which a bad row is `invalid`. Other sizes go the same way.

    `suggest` looks for changes that make a puzzle unique, and with a `symmetry` such as `rotate180` adds clues in
    symmetric sets. `Options` lists the other keywords.

    >>> verify("11..............").conflict
    ('r1c1', 'r1c2')
    """
    given, question = _sort_out(puzzles, options), _Question(lasting(options), None, suggest, symmetry)
    return Verdicts(given, question) if given.is_batch else _verify_one(given, question)


@overload
def solve(puzzles: One, **options: Unpack[Options]) -> Verdict: ...  # type: ignore[overload-overlap]
@overload
def solve(puzzles: NDArray[Any], **options: Unpack[Options]) -> Verdict | Solutions: ...
@overload
def solve(puzzles: Many, **options: Unpack[Options]) -> Solutions: ...
@overload
def solve(puzzles: object, **options: Unpack[Options]) -> Verdict | Solutions: ...
def solve(puzzles: object, **options: Unpack[Options]) -> Verdict | Solutions:
    """As `verify`, by the native engine alone. Every solution is still checked against the rules.

    >>> solve("1..4..1..3..4..3").solution
    '1234341223414123'
    """
    given, question = sort_out(puzzles, options), _Question(lasting(options), "native")
    return Solutions(given, question) if given.is_batch else _verify_one(given, question)
