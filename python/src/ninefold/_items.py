"""The rows that the native module takes."""

import copyreg
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from . import _native


class Known(NamedTuple):
    """A record that was read before."""

    json: str | None
    """All of it in our JSON form, unless it has an error."""
    error: str | None
    withheld: _native.Withheld | None
    id: str | None
    place: tuple[str, int]
    """Its source and line."""
    unread: Sequence[str]


Item: TypeAlias = str | bytes | _native.Board | Known | ValueError
"""A row that is not part of an array of numbers. Bytes are digits, and an error is a row that is known to be bad."""
Rows: TypeAlias = NDArray[Any] | list[Item]


class Stated:
    """A puzzle or a record, which brings its own rules."""

    __slots__ = ()

    def _item(self) -> _native.Board | Known:
        raise NotImplementedError

    def _details(self, answers: str | None = None) -> _native.Board | Known:
        """The same with all that stood beside the puzzle. `answers` is the field that holds someone's answer."""
        return self._item()


def _unpickled_board(statement: str, unread: list[str]) -> _native.Board:
    return _native.Board([statement], _native.Settings(threads=1), unread)


def _unpickled_withheld() -> Any:
    """Nothing: the record that held it has the error too, and loses only its verdict as read."""


copyreg.pickle(_native.Board, lambda board: (_unpickled_board, (board.json(), board.unread)))
copyreg.pickle(_native.Withheld, lambda _: (_unpickled_withheld, ()))
