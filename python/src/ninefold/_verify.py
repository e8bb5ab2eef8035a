"""Verdicts and solutions."""

import html
from dataclasses import dataclass, field
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import INVALID, UNDECIDED, VERDICTS, Judged
from ._options import Options, settings
from ._puzzle import One, Puzzle
from ._shapes import Input, sort_out


@dataclass(frozen=True)
class Suggestion:
    """A change that makes a puzzle unique, such as `add 5 at r6c3`, and the puzzle after it."""

    text: str
    puzzle: Puzzle


@dataclass(frozen=True, eq=False)
class Verdict:
    """One puzzle's verdict with its evidence. It is true only for `unique`, and a notebook draws it."""

    verdict: str
    """`unique`, `multiple`, `unsolvable` or `undecided`; for a row of a batch also `invalid`."""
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
    """With `suggest=True`, changes that would each make the puzzle unique."""
    suggestions_are_complete: bool | None = None
    """False if the timeout cut the search for them short, and `None` if there was no search."""
    _filled: tuple[bytes, ...] = field(default=(), repr=False)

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
        return f"{self.verdict}: {self.reason or 'exactly one solution'}" + (f" ({backing})" if self.engines else "")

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

    def __init__(self, given: Input, chosen: _native.Settings, suggest: bool) -> None:
        codes, self.cross_checked, solutions, errors = _native.verify_rows(given.rows, chosen)
        super().__init__(codes, errors)
        self.solution = given.grids(solutions)
        self._again: tuple[Input, _native.Settings, bool] | None = (given, chosen, suggest)

    def _row(self, index: int) -> Verdict:
        code = self._codes[index]
        if code == INVALID:
            return Verdict("invalid", reason=self.errors[index])
        if self._again is None:
            raise ValueError("a pickled batch keeps its arrays but not its puzzles; verify that one puzzle again")
        given, chosen, suggest = self._again
        if code == UNDECIDED:
            puzzle = Puzzle._of(_native.Board(given.row(index).rows, chosen))
            return Verdict("undecided", puzzle, reason="the timeout was reached")
        again = _verify_one(given.row(index), chosen, suggest)
        if again.verdict not in (VERDICTS[code], "undecided"):
            raise RuntimeError(f"row {index} was {VERDICTS[code]} and is now {again.verdict}: has the array changed?")
        return again

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_again": None}


class Solutions(Verdicts):
    """`Verdicts` whose main array is `solution`."""

    _COLUMNS = ("solution", "verdict", "cross_checked", "error")


def _verify_one(given: Input, chosen: _native.Settings, suggest: bool) -> Verdict:
    board = _native.Board(given.rows, chosen)
    report = _native.verify(board, chosen, suggest)
    solutions, repairs = report.pop("solutions"), report.pop("suggestions")
    report.update({key: tuple(report[key]) for key in ("engines", "differing", "conflict")})
    return Verdict(
        puzzle=Puzzle._of(board),
        solutions=tuple(map(given.grid, solutions)),
        suggestions=tuple(Suggestion(text, Puzzle._of(mended)) for text, mended in repairs),
        _filled=tuple(solution.cells() for solution in solutions),
        **report,
    )


@overload
def verify(puzzles: One, *, suggest: bool = False, **options: Unpack[Options]) -> Verdict: ...
@overload
def verify(puzzles: object, *, suggest: bool = False, **options: Unpack[Options]) -> Any: ...
def verify(puzzles: object, *, suggest: bool = False, **options: Unpack[Options]) -> Verdict | Verdicts:
    """Says whether each puzzle has exactly one solution, by the native engine and the SAT solver together.

    One puzzle is text, a flat or nested list, an array of shape (81,) or (9, 9), a dict in the JSON form or a
    `Puzzle`. It gives a `Verdict`, or raises `ValueError` if it is not a board.

    A batch is a list or other iterable of those, an array of shape (N, 81) or (N, 9, 9), or a pandas or Arrow column.
    It gives `Verdicts`, in which a bad row is `invalid`. Other sizes go the same way.

    `suggest` looks for changes that make a puzzle unique. `Options` lists the other keywords.

    >>> verify("11..............").conflict
    ('r1c1', 'r1c2')
    """
    given, chosen = sort_out(puzzles), settings(options, Options)
    return Verdicts(given, chosen, suggest) if given.is_batch else _verify_one(given, chosen, suggest)


@overload
def solve(puzzles: One, **options: Unpack[Options]) -> Verdict: ...
@overload
def solve(puzzles: object, **options: Unpack[Options]) -> Any: ...
def solve(puzzles: object, **options: Unpack[Options]) -> Verdict | Solutions:
    """As `verify`, by the native engine alone. Every solution is still checked against the rules.

    >>> solve("1..4..1..3..4..3").solution
    '1234341223414123'
    """
    given, chosen = sort_out(puzzles), settings(options, Options, "native")
    return Solutions(given, chosen, suggest=False) if given.is_batch else _verify_one(given, chosen, suggest=False)
