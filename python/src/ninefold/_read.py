"""Files of puzzles."""

import errno
import glob
import json
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, Unpack

from . import _native
from ._items import Known, Stated
from ._options import ReadOptions, settings
from ._puzzle import Puzzle

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]


class ReadWarning(UserWarning):
    """A result is not of the whole set: something was left out on request, or is not fit to print."""


@dataclass(frozen=True, slots=True)
class Record(Stated):
    """One puzzle of a file, or something that stood where a puzzle should. `verify` and its like take records."""

    source: str
    line: int
    id: str | None
    puzzle: Puzzle | None
    """`None` if the record is not a board."""
    error: str | None
    """Where and why it is not."""
    stated_solution: str | None
    """The solution that the file gives, unchecked, if it is a grid."""
    fields: dict[str, str]
    """The other columns or keys."""
    malformed_solution: str | None = None
    """What the file gives as the solution, if that is not a grid."""
    stated_clues: int | None = None
    """The number of clues that the file gives, unchecked."""
    unread: tuple[str, ...] = ()
    """What stood beside the puzzle and may be a rule, but was not read. Unless it is ignored, that is the `error`."""
    _withheld: _native.Withheld | None = field(default=None, repr=False, compare=False)

    def _item(self) -> _native.Board | Known:
        return self._details() if self.puzzle is None else self.puzzle._item()

    def _details(self, answers: str | None = None) -> Known:
        place = (self.source, self.line)
        if self.puzzle is None:
            return Known(None, self.error, self._withheld, self.id, place, self.unread)
        own = {"solution": self.stated_solution or self.malformed_solution, "clues": self.stated_clues}
        if answers is not None:
            own[answers] = next((text for name, text in self.fields.items() if name.lower() == answers.lower()), None)
        # Under `fields`, no value is taken for a rule a second time.
        stated = {key: value for key, value in own.items() if value is not None} | {"fields": self.fields}
        whole = json.dumps(json.loads(self.puzzle._item().json()) | stated, ensure_ascii=False)
        return Known(whole, None, None, self.id, place, self.puzzle.unread)


class File(NamedTuple):
    path: str
    may_be_empty: bool
    """It came from a folder or a pattern, and so may be an empty partition of a set."""


def files(paths: Paths, must_exist: bool = True) -> list[File]:
    """The files in order, with folders and patterns replaced as the command line and a shell would."""
    listed = map(os.fsdecode, [paths] if isinstance(paths, str | os.PathLike) else paths)
    return [
        File(file, file != path) for path in listed for match in _matches(path, must_exist) for file in _files_of(match)
    ]


def _matches(path: str, must_exist: bool) -> list[str]:
    matches = [path] if os.path.lexists(path) else sorted(glob.glob(path, recursive=True))
    if not matches and not must_exist:
        return [path]
    if not matches:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    # `**` matches folders as well as the files in them, which must not be read twice.
    return [match for match in matches if match == path or "**" not in path or not os.path.isdir(match)]


def _files_of(path: str) -> list[str]:
    return _native.files_under(path) if os.path.isdir(path) else [path]


def warn(messages: Iterable[str]) -> None:
    """Warns at the place that called the caller."""
    for message in messages:
        warnings.warn(message, ReadWarning, stacklevel=3)


def read(paths: Paths, **options: Unpack[ReadOptions]) -> Iterator[Record]:
    """The records of files, folders or patterns, read as they are needed, in any layout that the command reads.

    A bad record is a `Record` with an `error`. A file that cannot be read any further raises `OSError` or `ValueError`
    in its turn. `ReadOptions` lists the keywords.
    """
    return _records(files(paths), settings(options, ReadOptions))


def _records(files: list[File], chosen: _native.Settings) -> Iterator[Record]:
    for file in files:
        reader = _native.Reader(file.path, file.may_be_empty, chosen)
        while True:
            records, error = reader.take()
            yield from map(_record, records)
            if error is not None:
                raise error
            if not records:
                break


def _record(read: dict[str, Any]) -> Record:
    board = read.pop("puzzle")
    return Record(
        puzzle=None if board is None else Puzzle._of(board),
        fields=dict(read.pop("fields")),
        unread=tuple(read.pop("unread")),
        _withheld=read.pop("withheld"),
        **read,
    )
