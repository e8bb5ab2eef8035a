"""The rows that the native module takes."""

import codecs
import copyreg
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from numpy.typing import NDArray

from . import _native

Reading: TypeAlias = tuple[str, Sequence[str]]
"""The digits that a picture was read as, and the cells in which they are in doubt."""

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")


class Known(NamedTuple):
    """A record that was read before."""

    json: str | None
    """All of it in our JSON form, unless it has an error."""
    error: str | None
    original: _native.Original | None
    id: str | None
    place: tuple[str, int]
    """Its source and line."""
    unread: Sequence[str]
    reading: Reading | None


@dataclass(frozen=True)
class Document:
    """A file that stands for its one puzzle."""

    content: str | bytes
    """Its path or its bytes."""


Item: TypeAlias = str | bytes | _native.Board | Known | Document | ValueError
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


def is_pdf(head: bytes) -> bool:
    return head[:64].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF-")


def is_printed(given: object) -> TypeGuard[bytes]:
    """Whether these are the bytes of a picture or a PDF. Other bytes are text."""
    return isinstance(given, bytes) and (given.startswith(_PICTURES) or is_pdf(given))


def reading_of(item: Item) -> Reading | None:
    if isinstance(item, _native.Board) and item.puzzle_as_read is not None:
        return item.puzzle_as_read, ()
    return item.reading if isinstance(item, Known) else None


def _unpickled_board(statement: str, unread: list[str], puzzle_as_read: str | None = None) -> _native.Board:
    return _native.Board([statement], _native.Settings(threads=1), unread, puzzle_as_read)


def _unpickled_original() -> Any:
    """Nothing: the record that held the original keeps its own fields, and loses what only that knew."""


copyreg.pickle(_native.Board, lambda board: (_unpickled_board, (board.json(), board.unread, board.puzzle_as_read)))
copyreg.pickle(_native.Original, lambda _: (_unpickled_original, ()))
