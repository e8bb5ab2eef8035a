"""Whole sets: files, open files, data frames, and batches with all that stands beside their puzzles."""

import codecs
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _native
from ._frames import Frame, computed, frame_of
from ._items import Rows, Stated
from ._read import files
from ._shapes import sort_out
from ._values import offers

# Enough to tell a list of names from a list of puzzles.
_HEAD = 100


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


def pieces(given: Any, name: str, options: Mapping[str, Any], must_exist: bool = True) -> list[Piece]:
    """A piece for each file, or one under that name for what is in memory."""
    given = computed(given)
    if (frame := frame_of(given)) is not None:
        return [Piece(name, frame)] if frame.height else []
    if callable(getattr(given, "read", None)):
        return [_open_file(given, name)]
    given = listed(given)
    if _are_paths(given, options):
        # Another process may have another working folder.
        return [
            Piece(file.path, os.path.abspath(file.path), number, may_be_empty=file.may_be_empty)
            for number, file in enumerate(files(given, must_exist))
        ]
    rows = sort_out(_with_details(given, options.get("answers")), options).rows
    return [Piece(name, rows)] if len(rows) else []


def _open_file(file: Any, name: str) -> Piece:
    """It goes by its own name, if it has one, since that may speak of rules."""
    content, own_name = file.read(), getattr(file, "name", None)
    if isinstance(content, str):
        # The mark keeps `charset` from decoding the text again.
        content = codecs.BOM_UTF8 + content.removeprefix("\ufeff").encode(errors="replace")
    return Piece(own_name if own_name and isinstance(own_name, str) else name, bytes(content))


def listed(given: Any) -> Any:
    """A list in place of an iterable that might be used up."""
    is_whole = isinstance(given, str | bytes | Mapping) or offers(given, "__array__")
    return list(given) if isinstance(given, Iterable) and not is_whole else given


def _with_details(given: Any, answers: str | None) -> Any:
    if isinstance(given, list):
        return [item._details(answers) if isinstance(item, Stated) else item for item in given]
    return given._details(answers) if isinstance(given, Stated) else given


def _are_paths(given: object, options: Mapping[str, Any]) -> bool:
    """Strings are paths if one of them names a file, or none of them is a puzzle or a link."""
    if isinstance(given, str | os.PathLike):
        given = [given]
    if not isinstance(given, list) or not all(isinstance(item, str | os.PathLike) for item in given):
        return False
    head = given[:_HEAD]
    if any(isinstance(item, os.PathLike) or os.path.lexists(item) for item in head):
        return True
    rule_options = {key: options[key] for key in ("box", "arrangement", "symbols") if options.get(key) is not None}
    _, remarks = _native.canon_rows(head, _native.Settings(threads=1, ignore_unread=True, **rule_options))
    return len(remarks["errors"]) == len(head) and not any(map(_native.is_link, head))
