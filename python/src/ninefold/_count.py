"""Numbers of solutions."""

import operator
from typing import Any, Self, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Judged
from ._options import Options, settings
from ._puzzle import Many, One
from ._shapes import Input, sort_out


class Count(int):
    """A number of solutions. It prints as `26`, or as `10000+` where counting stopped at the limit."""

    exact: bool
    """False at the limit: there are that many, and may be more."""
    unread: tuple[str, ...] = ()
    """What may be a rule, but was left out."""
    puzzle_as_read: str | None = None
    """If the puzzle is from a picture, the digits that were read there."""

    def __new__(
        cls, count: int, exact: bool = True, unread: tuple[str, ...] = (), puzzle_as_read: str | None = None
    ) -> Self:
        self = super().__new__(cls, count)
        self.exact, self.unread, self.puzzle_as_read = exact, unread, puzzle_as_read
        return self

    @property
    def count(self) -> int:
        """The plain number."""
        return int(self)

    def __repr__(self) -> str:
        return f"{int(self)}{'' if self.exact else '+'}"


def checked_limit(limit: int) -> int:
    if not 1 <= operator.index(limit) < 2**63:
        raise ValueError("limit must be from 1 to 2**63 - 1")
    return limit


class Counts(Judged[Count | None]):
    """The counts of a batch. `batch[i]` is a `Count`, or `None` for a row that is invalid or undecided."""

    _COLUMNS = ("count", "exact", "verdict", "error")

    count: NDArray[np.int64]
    """Each row's number of solutions up to the limit, and -1 for a row that is invalid or undecided."""
    exact: NDArray[np.bool_]
    """Whether each row was counted to the end."""

    def __init__(self, given: Input, chosen: _native.Settings, limit: int) -> None:
        codes, self.count, remarks = _native.count_rows(given.rows, chosen, limit)
        super().__init__(codes, remarks)
        self.exact = (self.count >= 0) & (self.count < limit)

    def _row(self, index: int) -> Count | None:
        if self.count[index] < 0:
            return None
        return Count(int(self.count[index]), bool(self.exact[index]), self.unread.get(index, ()), self._reading(index))


@overload
def count(puzzles: One, limit: int = 10_000, **options: Unpack[Options]) -> Count: ...  # type: ignore[overload-overlap]
@overload
def count(puzzles: NDArray[Any], limit: int = 10_000, **options: Unpack[Options]) -> Count | Counts: ...
@overload
def count(puzzles: Many, limit: int = 10_000, **options: Unpack[Options]) -> Counts: ...
@overload
def count(puzzles: object, limit: int = 10_000, **options: Unpack[Options]) -> Count | Counts: ...
def count(puzzles: object, limit: int = 10_000, **options: Unpack[Options]) -> Count | Counts:
    """Counts solutions up to `limit`, by the native engine alone. Takes what `verify` takes.

    One puzzle gives a `Count`, which is an `int`, or raises `TimeoutError`. A batch gives `Counts`.

    >>> count("................"), count("................", limit=100)
    (288, 100+)
    """
    given = sort_out(puzzles, options)
    counts = Counts(given, settings(options, Options, "native"), checked_limit(limit))
    if given.is_batch:
        return counts
    if (counted := counts[0]) is None:
        raise ValueError(counts.errors[0]) if counts.errors else TimeoutError("the timeout was reached")
    return counted
