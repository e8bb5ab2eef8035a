"""One puzzle with its rules."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._items import Stated
from ._options import Options, RuleOptions, settings
from ._shapes import only


class Puzzle(Stated):
    """A well-formed board with its rules, from whatever `verify` takes for one puzzle, such as text or an array.

    Its givens may clash. `str` gives the line form, and a notebook draws it. Raises `ValueError` for anything that
    is not exactly one board.

    >>> Puzzle([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]])
    Puzzle('1..4..1..3..4..3')
    """

    __slots__ = ("_board",)

    def __init__(self, puzzle: object, **options: Unpack[RuleOptions]) -> None:
        self._board = _native.Board(only(puzzle, options).rows, settings(options, RuleOptions))

    @classmethod
    def _of(cls, board: _native.Board) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._board = board
        return puzzle

    @property
    def size(self) -> int:
        """The number of digits, which on a usual board is that of rows and of columns too."""
        return self._board.size()

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns; for overlapping grids, of the canvas that holds them all."""
        return self._board.shape()

    @property
    def clues(self) -> int:
        """The number of givens."""
        return self._board.clues()

    @property
    def rules(self) -> tuple[str, ...]:
        """The rules besides rows and columns in a few words each, such as `3x3 boxes` and `5 thermometers`."""
        return tuple(self._board.rules())

    @property
    def unread(self) -> tuple[str, ...]:
        """What stood beside the puzzle and may be a rule, but was not read. Every verdict on it repeats this."""
        return tuple(self._board.unread)

    def to_numpy(self) -> NDArray[np.uint8]:
        """The givens as an array of `shape` with 0 for a blank, without the rules and any extra cells.

        The gaps between overlapping grids are masked. Raises `ValueError` for a board that has the digit 0.
        """
        cells = np.frombuffer(self._board.cells(math.prod(self.shape)), np.uint8).reshape(self.shape).copy()
        gaps = self._board.gaps()
        return np.ma.MaskedArray(cells, np.reshape(gaps, self.shape)) if any(gaps) else cells

    def to_json(self) -> str:
        """The puzzle with all its rules, as one line that ninefold reads back. It names what is `unread` too."""
        return self._board.whole_json()

    def to_sudokupad(self, title: str | None = None, author: str | None = None, *, timeout: float = 60) -> str:
        """A link to play, with the rules in a player's words and the verified solution.

        Raises `ValueError` for a puzzle that is not unique and for a rule that a link cannot state, and `TimeoutError`
        if there is no verdict within `timeout`.
        """
        return self._board.sudokupad(title, author, settings({"timeout": timeout}, Options))

    def to_svg(self) -> str:
        """A picture that stands alone as a file."""
        return self._board.svg()

    def to_text(self) -> str:
        """The grid drawn for a terminal."""
        return self._board.text()

    def _item(self) -> _native.Board:
        return self._board

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.to_numpy(), dtype, copy=copy is not False)

    def __str__(self) -> str:
        return self._board.line()

    def __repr__(self) -> str:
        return f"Puzzle({self._board.statement()!r})"

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._of, (self._board,)


One: TypeAlias = str | bytes | os.PathLike[str] | Stated | Mapping[str, Any]
"""The types that are one puzzle whatever they hold. For lists and arrays that depends on the shape."""
Many: TypeAlias = Iterable[One | None]
"""The types that are a batch. The exception, nine strings of nine characters, is best joined into one."""
