"""Difficulty."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Judged
from ._options import Options, settings
from ._puzzle import Many, One
from ._shapes import Input, sort_out

Level: TypeAlias = Literal["easy", "medium", "hard", "extreme", "diabolical"]

_TECHNIQUES, _LEVELS = _native.rating_words()


@dataclass(frozen=True)
class Rating:
    """How hard a puzzle is for a person. The numbers are Sudoku Explainer's, and only a classic 9x9 has them."""

    er: float | None
    """The rating of the hardest step; `None` also when `beyond`."""
    ep: float | None
    """That of the hardest step up to the first digit placed."""
    ed: float | None
    """That of the first step."""
    level: Level
    hardest: str | None
    """The technique of the hardest step."""
    techniques: tuple[str, ...]
    """The techniques of all the steps."""
    beyond: bool
    """The techniques ran out before the grid was full. A classic 9x9 then rates 9.5 or more."""
    crook_suffices: bool
    """Crook's rules solve it without a guess."""
    unread: tuple[str, ...] = ()
    """What may be a rule, but was left out."""
    puzzle_as_read: str | None = None
    """If the puzzle is from a picture, the digits that were read there."""


class Ratings(Judged[Rating | None]):
    """The ratings of a batch: the fields of `Rating` as arrays, with NaN, `None` or false where there is no value.

    `batch[i]` is a `Rating`, or `None` for a row that `errors` says has none.
    """

    _COLUMNS = ("er", "ep", "ed", "level", "hardest", "beyond", "crook_suffices", "verdict", "error")

    er: NDArray[np.float64]
    ep: NDArray[np.float64]
    ed: NDArray[np.float64]
    level: NDArray[np.object_]
    hardest: NDArray[np.object_]
    beyond: NDArray[np.bool_]
    crook_suffices: NDArray[np.bool_]

    def __init__(self, given: Input, chosen: _native.Settings) -> None:
        codes, ratings, self._used, remarks, own = _native.rate_rows(given.rows, chosen)
        super().__init__(codes, remarks)
        self.errors = dict(sorted([*self.errors.items(), *own["unrated"]]))
        self._timed_out = own["timed_out"]
        *tenths, level, hardest, crook = ratings.reshape(-1, 6).T
        self.er, self.ep, self.ed = (np.where(score > 0, score / 10, np.nan) for score in tenths)
        self.level = np.array([None, *_LEVELS])[level]
        self.hardest = np.array([None, *_TECHNIQUES])[hardest]
        self.beyond = (level > 0) & (hardest == 0)
        self.crook_suffices = crook > 0

    def _row(self, index: int) -> Rating | None:
        if index in self.errors:
            return None
        er, ep, ed = (None if np.isnan(score[index]) else float(score[index]) for score in (self.er, self.ep, self.ed))
        used = tuple(name for bit, name in enumerate(_TECHNIQUES) if int(self._used[index]) >> bit & 1)
        beyond, crook_suffices = bool(self.beyond[index]), bool(self.crook_suffices[index])
        remarks = self.unread.get(index, ()), self._reading(index)
        return Rating(er, ep, ed, self.level[index], self.hardest[index], used, beyond, crook_suffices, *remarks)


@overload
def rate(puzzles: One, **options: Unpack[Options]) -> Rating: ...  # type: ignore[overload-overlap]
@overload
def rate(puzzles: NDArray[Any], **options: Unpack[Options]) -> Rating | Ratings: ...
@overload
def rate(puzzles: Many, **options: Unpack[Options]) -> Ratings: ...
@overload
def rate(puzzles: object, **options: Unpack[Options]) -> Rating | Ratings: ...
def rate(puzzles: object, **options: Unpack[Options]) -> Rating | Ratings:
    """Rates the puzzles that the native engine finds unique. Takes what `verify` takes.

    One puzzle gives a `Rating`; it raises `ValueError` if the puzzle is not unique, is already complete or is a
    variant that the techniques do not finish, and `TimeoutError` if time runs out. A batch gives `Ratings`.

    >>> rate(".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8").er
    3.0
    """
    given = sort_out(puzzles, options)
    ratings = Ratings(given, settings(options, Options, "native"))
    if given.is_batch:
        return ratings
    if (rating := ratings[0]) is None:
        why = ratings.errors[0]
        raise TimeoutError(why) if ratings._timed_out else ValueError(why)
    return rating
