"""Help for a game in progress."""

import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Unpack

from . import _native
from ._explain import Step
from ._items import Known, Rows, reading_of
from ._options import Options, lasting, settings
from ._read import Record
from ._shapes import only
from ._values import as_text

_CELL = re.compile(r"r\d+c\d+|x\d+", re.IGNORECASE)
_HAS_OWN_PLAY = "this game has entries or notes of its own, to which entries= and notes= cannot be added"


@dataclass(frozen=True)
class Hint:
    """What is wrong in a game, or else the way to its next digit. It prints in words, and a notebook draws it."""

    mistakes: list[str]
    """The cells with a wrong entry, or with notes that lack the true digit, as in `r1c2`."""
    steps: list[Step] = field(repr=False)
    """What `placement` rests on. Where the techniques or the time run out, the one step is `reveal`."""
    placement: tuple[str, int] | None
    """The next digit, as in `("r1c2", 5)`, unless the game has mistakes or is solved."""
    solved: bool
    """The grid is full and right."""
    summary: str
    """The outcome in a sentence or two. Of a mistake it names the cell, and not the true digit."""
    unread: tuple[str, ...] = ()
    """What may be a rule, but was left out."""
    puzzle_as_read: str | None = None
    """If the puzzle is from a picture, the digits that were read there."""

    def _lead(self) -> list[str]:
        seen = [f"read from the picture as {self.puzzle_as_read}"] if self.puzzle_as_read else []
        return [self.summary, *(f"unread: {what}" for what in self.unread), *seen]

    def __str__(self) -> str:
        return "\n".join([*self._lead(), *map(str, self.steps)])

    def _repr_html_(self) -> str:
        lead = "".join(f"<p>{html.escape(line)}</p>" for line in self._lead())
        return lead + "".join(step._repr_html_() for step in self.steps)


def hint(game: object, *, entries: object = None, notes: object = None, **options: Unpack[Options]) -> Hint:
    """Names the player's mistakes, or else gives the steps up to the next digit.

    `game` is one puzzle as for `verify`, a dict with `givens`, `entries` and `notes`, or another program's saved game.
    A `Record` of such a file must have been read with `resume=True`.

    `entries` is a grid, which may repeat the givens, or digits by cell, as in `{"r1c2": 3}`. `notes` has some digits
    by cell, as in `{"r1c2": {2, 3}}`, or for every cell, flat or in rows. A cell may have none. They take the place of
    a dict's own, and cannot be added to a saved game.

    Entering each `placement` always finishes the game. Raises `ValueError` unless the givens have exactly one
    solution, and `TimeoutError` if that is not decided in time.

    >>> hint("1..4..1..3..4..3", entries={"r1c2": 3}).mistakes
    ['r1c2']
    >>> hint("1..4..1..3..4..3", entries={"r1c2": 2}).placement
    ('r1c3', 3)
    """
    keywords = {"resume": True, **lasting(options)}
    play = {key: _plain(key, value) for key, value in (("entries", entries), ("notes", notes)) if value is not None}
    if isinstance(entries, str) and options.get("symbols"):
        raise ValueError("with symbols=, give entries= as numbers, which count from 1")
    found = _native.hint(_rows(game, play, keywords), settings(keywords, Options))
    steps = [Step(**fields, _draw=partial(str, svg)) for fields, svg in found.pop("steps")]
    return Hint(steps=steps, unread=tuple(found.pop("unread")), **found)


def _plain(key: str, value: object) -> Any:
    """In the types of JSON. The reader would take notes that it cannot place for a remark, and pass over them."""
    if isinstance(value, Mapping):
        for name in value:
            if not isinstance(name, str) or not _CELL.fullmatch(name):
                raise ValueError(f"{key}= has the key {name!r}, expected a cell such as 'r1c2'")
        value = dict(value)
    text = as_text(value)
    if text.startswith(("[", "{")):
        return json.loads(text)
    if key == "notes":
        raise ValueError("notes= must be a dict by cell, or a list with the digits of every cell")
    return text


def _rows(game: object, play: dict[str, Any], options: dict[str, Any]) -> Rows:
    if isinstance(game, Record) and game._is_begun:
        return [_saved(game, bool(play), options)]
    if isinstance(game, Mapping):
        return only({**game, **play}).rows
    rows = only(game, options).rows
    if not play:
        return rows
    board = _native.Board(rows, settings(options, Options))
    if board != _native.Board(rows, settings({**options, "resume": False}, Options)):
        raise ValueError(_HAS_OWN_PLAY)
    whole = json.dumps(json.loads(board.json()) | play)
    return [Known(whole, None, None, None, ("", 1), board.unread, reading_of(board))]


def _saved(record: Record, has_play: bool, options: dict[str, Any]) -> Known:
    """Only the record as it was read knows which digits are the player's."""
    known = record._details()
    if has_play:
        raise ValueError(_HAS_OWN_PLAY)
    if known.original is None or any(options.get(key) for key in ("box", "arrangement", "rule", "diagonals")):
        raise ValueError("a record loses its game if it is changed, pickled or given rules; pass its file or text")
    return known
