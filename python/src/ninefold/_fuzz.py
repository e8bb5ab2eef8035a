"""Someone's solver, tried on boards that find bugs."""

import codecs
import json
import os
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._batch import VerdictName
from ._files import Piece
from ._options import ReadOptions, names, settings
from ._sets import listed, pieces
from ._values import as_text
from ._watch import Stopped, within

Claim: TypeAlias = Literal["solve", "unique", "count", "valid"]
Form: TypeAlias = Literal["line", "zeros", "numbers", "grid", "json", "json-flat", "json-object"]
Errors: TypeAlias = type[BaseException] | tuple[type[BaseException], ...]

# The share of the patience for a trial whose hang will be confirmed by another.
_BRIEF = 0.1


@dataclass(frozen=True)
class Failure:
    """One way in which a solver fails: a row of `ninefold fuzz --format jsonl`. `fuzz` takes it as an input."""

    failure: Literal["crash", "hang", "wrong-solution", "wrong-verdict", "accepted-malformed", "unreadable-answer"]
    puzzle: str
    """The shrunk board as a line, or the text that fails to be one."""
    original: str
    """The board that it was shrunk from."""
    verdict: VerdictName
    """The right verdict on `puzzle`."""
    answer: str
    """What the solver returned for it, or the traceback."""
    reason: str
    original_reason: str
    kind: str
    """The kind of the original."""
    boards: int
    """How many boards failed in this way."""
    repeats: bool | None
    """Whether `puzzle` failed again when it was tried once more."""
    input: Any
    """`puzzle` as the solver got it, so that `solver(failure.input)` shows the failure."""
    saved: str = field(repr=False)
    """Its line in a file of saved boards, which `fuzz` and `ninefold fuzz` take as an input."""

    def __str__(self) -> str:
        lines = {"input": repr(self.input), "answer": self.answer.replace("\n", "\n          ")}
        return "\n".join([f"{self.failure}: {self.reason}", *(f"  {key:8}{it}" for key, it in lines.items() if it)])


@dataclass(frozen=True)
class Fuzzed:
    """What came of fuzzing. It is true only if nothing failed, and shows each failure, so a test can assert it."""

    failures: list[Failure]
    totals: dict[str, int]
    """The `boards`, of which the solver got `right`, `gave_up` on or `failed`; and the runs for `shrinking`."""

    def __bool__(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        totals = "{boards} boards: {right} right, {gave_up} given up, {failed} failed".format_map(self.totals)
        return "\n\n".join([*map(str, self.failures), totals])


def fuzz(
    solver: Callable[[Any], object],
    inputs: object = (),
    *,
    claims: Claim = "solve",
    form: Form = "line",
    refuses: Errors = ValueError,
    count: int = 400,
    seed: int = 0,
    size: int | None = None,
    skip: str | Iterable[str] = (),
    patience: float = 5,
    **options: Unpack[ReadOptions],
) -> Fuzzed:
    """Calls `solver` on sound, awkward and malformed boards, and groups and shrinks its failures as `ninefold fuzz`.

    `form` is how it takes a board. The three `json` forms arrive as lists or a dict, and the others as text. It may
    return a grid in any shape, a word such as `unsolvable`, a number, a bool or `None`, and is held only to what it
    `claims`. An exception among `refuses` is a clean error, and any other is a crash. A call that takes longer than
    `patience` seconds twice is a hang. Under `solve`, `True` means that it has filled in the list that it was given.

    `inputs` are tried before the `count` boards that are made: a set as for `audit`, earlier failures, or a file of
    saved boards. Raises `ValueError` if one cannot be used, or if no answer of the solver's can be read. The other
    keywords mean what they do on the command line.

    >>> fuzz(lambda board: True, claims="valid", size=4, skip="malformed", count=40).failures[0].failure
    'wrong-verdict'
    """
    chosen, box = settings(options, ReadOptions), options.get("box")
    size = box[0] * box[1] if size is None and box else size
    if not (0 <= count < 2**64 and 0 <= seed < 2**64 and 0 <= (size or 0) < 2**32 and patience > 0):
        raise ValueError("count, seed and size must be from 0 to 2**64 - 1, and patience above 0")
    # A mistake here must not pass for one of the solver's.
    if not callable(solver):
        raise TypeError(f"solver must be a function, not {type(solver).__name__}")
    isinstance(None, refuses)

    saved, own = _sorted_inputs(inputs, options)
    plan = {"claims": claims, "form": form, "count": count, "seed": seed, "size": size, "skip": names(skip)}
    fuzzer = _native.Fuzzer({**plan, "saved": saved}, own, chosen)
    while (trial := fuzzer.next_trial()) is not None:
        text, is_brief = trial
        call = partial(_reply, solver, _argument(text, form), claims, refuses)
        fuzzer.tell(*within(patience * _BRIEF if is_brief else patience, call) or ("hang", ""))
    failures, totals = fuzzer.results()
    return Fuzzed([_failure(json.loads(row), line, form) for row, line in failures], json.loads(totals))


def _argument(text: str, form: Form) -> Any:
    return json.loads(text) if form.startswith("json") else text


def _failure(row: dict[str, Any], saved: str, form: Form) -> Failure:
    return Failure(input=_argument(row.pop("input"), form), saved=saved, **row)


def _reply(solver: Callable[[Any], object], board: Any, claims: Claim, refuses: Errors) -> tuple[str, str]:
    """How the call ended, and with what text."""
    try:
        answer = solver(board)
        # Many solvers fill in the list that they are given, and say only that they did.
        is_filled_in = answer is True and claims == "solve" and isinstance(board, list)
        return "answer", "None" if answer is None else as_text(board if is_filled_in else answer)
    except Stopped:
        raise
    except refuses as error:
        return "refusal", f"{type(error).__name__}: {error}"
    except BaseException as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        return "crash", "".join(traceback.format_exception(type(error), error, own_frames))


def _sorted_inputs(inputs: Any, options: Mapping[str, Any]) -> tuple[list[str], list[Piece]]:
    """The saved lines, which no reader may mend, and the other inputs."""
    if isinstance(inputs, str | Failure):
        inputs = [inputs]
    saved: list[str] = []
    if isinstance(inputs, list | tuple):
        items = [item.saved if isinstance(item, Failure) else item for item in listed(inputs)]
        saved = list(filter(_is_saved, items))
        inputs = [item for item in items if not _is_saved(item)]
    own = []
    for piece in pieces(inputs, "<inputs>", options):
        if (lines := _saved_lines(piece)) is None:
            own.append(piece)
        else:
            saved += lines
    return saved, own


def _is_saved(item: object) -> bool:
    return isinstance(item, str) and item.startswith(_native.SAVED_PREFIX)


def _saved_lines(piece: Piece) -> list[str] | None:
    """`None` unless it is a file of saved boards. A run without failures saves an empty one."""
    if not isinstance(piece.content, str) or not os.path.isfile(piece.content):
        return None
    with open(piece.content, "rb") as file:
        start = file.read(64).removeprefix(codecs.BOM_UTF8).lstrip()
        if start and not start.startswith(_native.SAVED_PREFIX.encode()):
            return None
        return [line.decode() for line in (start + file.read()).splitlines() if line.strip()]
