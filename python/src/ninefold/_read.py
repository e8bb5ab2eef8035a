"""Files of puzzles."""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, Unpack

from . import _native
from ._files import Paths, files, held
from ._items import Known, Stated, reading_of
from ._options import ReadOptions, settings
from ._puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Record(Stated):
    """One puzzle of a file, or something that stood where a puzzle should. `verify` and its like take records."""

    source: str
    line: int
    """From 1. In a workbook or a Parquet file it is the row, and in a PDF the page."""
    id: str | None
    puzzle: Puzzle | None
    """`None` if the record is not a board."""
    error: str | None
    """Where and why it is not."""
    stated_solution: str | None
    """The solution that the file gives, unchecked, if it is a grid. In a book it is the printed answer."""
    fields: dict[str, str]
    """The other columns or keys."""
    malformed_solution: str | None = None
    """What the file gives as the solution, if that is not a grid."""
    stated_clues: int | None = None
    """The number of clues that the file gives, unchecked."""
    unread: tuple[str, ...] = ()
    """What stood beside the puzzle and may be a rule, but was not read. Unless it is ignored, that is the `error`."""
    page: int | None = None
    """In a PDF, counted from 1 whatever number is printed on it."""
    puzzle_as_read: str | None = None
    """If the digits were told by their shapes, as in a picture: the best reading, also where there is an `error`."""
    doubtful: tuple[str, ...] = ()
    """The cells of that reading to look at, as in `r1c2`. With any, there is no `puzzle`."""
    _is_begun: bool = field(default=False, repr=False, compare=False)
    """It has a player's entries or notes."""
    _original: _native.Original | None = field(default=None, init=False, repr=False, compare=False)
    """What `dataclasses.replace` makes has none, since it is another record."""

    def _item(self) -> _native.Board | Known:
        return self._details() if self.puzzle is None else self.puzzle._item()

    def _details(self, answers: str | None = None) -> Known:
        place, original = (self.source, self.line), self._original
        if self.puzzle is None:
            reading = None if self.puzzle_as_read is None else (self.puzzle_as_read, self.doubtful)
            return Known(None, self.error, original, self.id, place, self.unread, reading)
        if original is not None and (answers is not None or self.fields != dict(original.fields())):
            original = None
        own = {"solution": self.stated_solution or self.malformed_solution, "clues": self.stated_clues}
        if answers is not None:
            own[answers] = next((text for name, text in self.fields.items() if name.lower() == answers.lower()), None)
        # Under `fields`, no value is taken for a rule a second time.
        stated = {key: value for key, value in own.items() if value is not None} | {"fields": self.fields}
        whole = json.dumps(json.loads(self.puzzle._item().json()) | stated, ensure_ascii=False)
        return Known(whole, None, original, self.id, place, self.puzzle.unread, reading_of(self.puzzle._item()))


def read(paths: Paths | IO[Any] | bytes, **options: Unpack[ReadOptions]) -> Iterator[Record]:
    """The records of files, folders or patterns, read as they are needed, in any layout that the command reads.

    It also takes an open file, or the bytes of one. If one PDF holds the answers to the one before or after it, they
    become that one's stated solutions.

    A bad record is a `Record` with an `error`. A file that cannot be read any further raises `OSError` or `ValueError`
    in its turn. `ReadOptions` lists the keywords.
    """
    given: Any = io.BytesIO(paths) if isinstance(paths, bytes) else paths
    file = held(given, "<puzzles>")
    return _records(_native.Reader(files(given) if file is None else [file], settings(options, ReadOptions)))


def _records(reader: _native.Reader) -> Iterator[Record]:
    while True:
        records, error = reader.take()
        yield from map(_record, records)
        if error is not None:
            raise error
        if not records:
            return


def _record(read: dict[str, Any]) -> Record:
    board, original = read.pop("puzzle"), read.pop("original")
    puzzle_as_read, doubtful = read.pop("reading") or (None, ())
    record = Record(
        puzzle=None if board is None else Puzzle._of(board),
        fields=dict(read.pop("fields")),
        unread=tuple(read.pop("unread")),
        puzzle_as_read=puzzle_as_read,
        doubtful=tuple(doubtful),
        _is_begun=read.pop("is_begun"),
        **read,
    )
    object.__setattr__(record, "_original", original)
    return record
