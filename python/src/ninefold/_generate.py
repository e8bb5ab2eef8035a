"""New puzzles."""

import secrets
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._options import Options, names, settings
from ._puzzle import Puzzle
from ._rate import Ratings
from ._shapes import sort_out
from ._table import Columns, texts

Number = TypeVar("Number", int, float)


class _Rules(NamedTuple):
    board: _native.Board
    """An empty one that has them."""
    columns: dict[str, str]
    """How a table states them, so that it reads back as the same puzzles."""


class _Variant(NamedTuple):
    """One puzzle with cages, lines or the like of its own."""

    statement: str
    """As JSON, with its id and level."""
    solution: str
    level: str


class Generated(Batch[Puzzle]):
    """New puzzles with their solutions. `batch[i]` is a `Puzzle`, and the whole is a batch for any function here.

    A table of it reads back with all the rules. For a `variant` it has each `puzzle` as JSON, in place of `givens`.
    """

    _COLUMNS = ("givens", "solution", "id", "level")
    # Its array alone would lose the box shape and the other rules.
    _keeps_rules = True

    givens: NDArray[np.uint8]
    """Of shape (N, 9, 9), with 0 for a blank. That of Samurai is (N, 21, 21), with 0 in the gaps too."""
    solution: NDArray[np.uint8]
    """Of the same shape."""
    id: NDArray[np.object_]
    """Names such as `killer-3fa9c2d1-17`, with a tag for the seed and the request, so that runs can be mixed."""
    seed: int
    """The seed that makes these puzzles again."""

    def __init__(self, made: dict[str, Any], seed: int, rules: _Rules) -> None:
        super().__init__(len(made["ids"]))
        shape = len(self), made["side"], made["side"]
        self.givens, self.solution = (
            np.frombuffer(made[key], np.uint8).reshape(shape).copy() for key in ("givens", "solutions")
        )
        self.id, self.seed, self._rules = texts(made["ids"]), seed, rules
        self._variants = list(map(_Variant._make, made["variants"]))

    @cached_property
    def level(self) -> NDArray[np.object_]:
        """What `rate` gives each puzzle, or `None`. A variant always has one; the others are rated on first use."""
        if self._variants or not len(self):
            return texts([variant.level for variant in self._variants])
        return Ratings(sort_out(self), settings({}, Options, "native")).level

    def _row(self, index: int) -> Puzzle:
        if self._variants:
            return Puzzle(self._variants[index].statement)
        return Puzzle._of(self._rules.board.with_cells(self.givens[index].tobytes()))

    def _as_set(self) -> object:
        """A variant brings its ids and levels to an audit or a book, as it does on the command line."""
        return [variant.statement for variant in self._variants] or self

    def _columns(self) -> Columns:
        if self._variants:
            puzzles, lines = [puzzle.to_json() for puzzle in self], [variant.solution for variant in self._variants]
            return {"puzzle": texts([*puzzles]), "solution": texts([*lines]), "id": self.id, "level": self.level}
        stated = {name: texts([text] * len(self)) for name, text in self._rules.columns.items() if text}
        return {**super()._columns(), **stated}


def _span(wanted: Number | tuple[Number, Number]) -> tuple[Number, Number]:
    low, high = wanted if isinstance(wanted, tuple | list) else (wanted, wanted)
    if low < 0 or high < 0:
        raise ValueError(f"{wanted} is below 0")
    return low, high


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    variant: str | None = None,
    level: str | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    size: int | None = None,
    box: tuple[int, int] | None = None,
    rule: str | Iterable[str] | None = None,
    diagonals: bool = False,
    engines: str | Iterable[str] | None = None,
    timeout: float = 60,
    threads: int = 0,
) -> Generated:
    """Makes `count` different puzzles, each cross-checked to have exactly one solution.

    The keywords are those of `ninefold generate`, and the same seed makes the same puzzles there and on any machine.
    `variant` is `killer`, `jigsaw`, `thermo`, `arrow`, `kropki`, `sandwich` or `samurai`, and goes with any `rule`.
    `rating` and `clues` are one value or a pair `(low, high)` that includes both ends. Raises `ValueError` for a
    request that nothing can meet, and `TimeoutError` when half of `timeout` passes without a new puzzle.

    >>> generate(2, seed=7, level="easy").givens.shape
    (2, 9, 9)
    """
    seed = secrets.randbits(48) if seed is None else seed
    size = (box[0] * box[1] if box else 9) if size is None else size
    if count < 0 or size < 0 or not 0 <= seed < 2**64:
        raise ValueError("count, size and seed must be 0 or more, and seed less than 2**64")
    wishes = {
        "seed": seed,
        "size": size,
        "variant": variant,
        "level": level,
        "rating": None if rating is None else tuple(f"{end:g}" for end in _span(rating)),
        "clues": None if clues is None else _span(clues),
        "technique": technique,
        "symmetry": symmetry,
        "minimal": minimal,
    }
    named = [*names(rule or ()), *(["diagonals"] if diagonals else [])]
    chosen = settings({"box": box, "rule": named, "engines": engines, "timeout": timeout, "threads": threads}, Options)
    made, board = _native.generate(count, wishes, chosen)
    rules = _Rules(board, {"box_shape": f"{box[0]}x{box[1]}" if box else "", "extra_rules": " + ".join(named)})
    return Generated(made, seed, rules)
