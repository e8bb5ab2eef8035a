"""The files that a call names, as pieces for the native module."""

import codecs
import errno
import glob
import os
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._frames import Frame
from ._items import Rows, is_printed

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]


class Piece(NamedTuple):
    """Part `part` of `parts` of input `number`, whose records have `name` as their source."""

    name: str
    content: str | bytes | Frame | Rows
    """The path of a file, the bytes of one, a table, or the rows of a batch."""
    number: int = 0
    is_other: bool = False
    """It belongs to the set that leaks are looked for in."""
    part: int = 0
    parts: int = 1
    first_line: int = 1
    """The line that the first of the rows counts as."""
    may_be_empty: bool = False
    """It came from a folder or a pattern, and so may be an empty partition of a set."""


def files(paths: Paths, must_exist: bool = True) -> list[Piece]:
    """The files in order, with folders and patterns replaced as the command line and a shell would."""
    listed = map(os.fsdecode, [paths] if isinstance(paths, str | os.PathLike) else paths)
    found = [(file, path) for path in listed for match in _matches(path, must_exist) for file in _files_of(match)]
    # Another process may have another working folder.
    return [
        Piece(file, os.path.abspath(file), number, may_be_empty=file != path)
        for number, (file, path) in enumerate(found)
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


def held(given: Any, name: str) -> Piece | None:
    """A file that is open, or the bytes of a picture or a PDF. `None` for anything else."""
    if is_printed(given):
        return Piece(name, bytes(given))
    return _open_file(given, name) if callable(getattr(given, "read", None)) else None


def _open_file(file: Any, name: str) -> Piece:
    """It goes by its own name, if it has one, since that may speak of rules."""
    content, own_name = file.read(), getattr(file, "name", None)
    if isinstance(content, str):
        # The mark keeps `charset` from decoding the text again.
        content = codecs.BOM_UTF8 + content.removeprefix("\ufeff").encode(errors="replace")
    return Piece(own_name if own_name and isinstance(own_name, str) else name, bytes(content))
