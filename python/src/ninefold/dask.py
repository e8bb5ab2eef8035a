"""Audits across a Dask cluster. Needs the extra `ninefold[dask]`.

Each partition of the files is examined by one task, which deals the keys of its puzzles into buckets by their
canonical form. One task for each bucket then finds the repeats in it, so no process ever holds every key. All tasks
are pure functions of the files, and Dask may run any of them again.
"""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Unpack

import numpy as np

try:
    from dask.base import get_scheduler
    from dask.delayed import Delayed, delayed
    from dask.system import CPU_COUNT
    from dask.utils import parse_bytes
    from distributed import get_client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("ninefold.dask needs Dask: pip install 'ninefold[dask]'", name=error.name) from error

from . import _audit, _native
from ._audit import Audit, Checks, OnError, both_sets, index_of
from ._files import Piece
from ._frames import Frame, computed
from ._items import Rows, is_pdf
from ._options import AuditOptions, lasting, settings
from ._warn import warn

__all__ = ["audit", "plan"]

# A task reads its file from the start to learn its line numbers, so a large file is not cut finely.
_LARGEST_PARTITION = 256 << 20
_SMALLEST_PARTITION = 64 << 10
_PARTITIONS_A_THREAD = 4
# What a row in memory counts as: about the length of a line.
_ROW_SIZE = 100


class _Share(NamedTuple):
    piece: Piece
    size: int
    """The bytes of the whole input."""


def audit(
    paths: object,
    *,
    against: object = None,
    require: str | Iterable[str] = (),
    rate: bool = False,
    suggest: bool = False,
    on_error: OnError = "raise",
    partition_size: int | str | None = None,
    buckets: int | None = None,
    **options: Unpack[AuditOptions],
) -> Audit:
    """As `ninefold.audit`, on the workers of the current Dask client, and with the same result.

    With no client or other scheduler set, it runs in this process on all cores. Files must be on a file system that
    every worker shares; a relative path starts from this process's folder. What is in memory is sent to the workers.

    `partition_size` is the bytes for one task, such as `"64MB"`; by default each worker thread gets four tasks, of
    256 MiB at most. A compressed file, a workbook, a Parquet file or a picture is always read whole by one task, and so
    is each run of PDFs, since one may hold its neighbour's answers. `buckets` is the number of tasks that look for
    repeats; by default one for each worker thread, or more for a large set.
    """
    shared: dict[str, Any] = {"against": against, "require": require, "rate": rate, "suggest": suggest, **options}
    if get_scheduler() is None:
        return _audit.audit(paths, on_error=on_error, **shared)
    result: Audit = plan(paths, on_error=on_error, partition_size=partition_size, buckets=buckets, **shared).compute()
    warn(result.warnings + result.unreadable)
    return result


def plan(
    paths: object,
    *,
    against: object = None,
    require: str | Iterable[str] = (),
    rate: bool = False,
    suggest: bool = False,
    on_error: OnError = "raise",
    partition_size: int | str | None = None,
    buckets: int | None = None,
    **options: Unpack[AuditOptions],
) -> Delayed:
    """The tasks of `audit`, not yet run: for `client.compute`, `distributed.progress` or a larger graph."""
    # Dask gives each core a task of its own.
    keywords = lasting({"threads": 1, **options})
    checks = Checks.of(require, rate, suggest, on_error)
    # A bad option or house rule fails here and not on every worker.
    _native.audit([], checks, settings(keywords, AuditOptions))

    paths = computed(paths)
    inputs = [_Share(piece, _size(piece)) for piece in both_sets(paths, against, checks, keywords)]
    total, threads = sum(share.size for share in inputs), _worker_threads()
    if partition_size is None:
        partition_size = min(max(total // (threads * _PARTITIONS_A_THREAD), _SMALLEST_PARTITION), _LARGEST_PARTITION)
    size = parse_bytes(partition_size)
    if size < 1 or (buckets is not None and buckets < 1):
        raise ValueError("partition_size and buckets must be 1 or more")
    partitions = list(_partitions(inputs, size))
    buckets = buckets or max(min(threads, len(partitions)), math.ceil(total / _LARGEST_PARTITION), 1)

    examined = [delayed(_examine)(_Job(shares, checks, keywords, buckets)) for shares in partitions]
    settled = [delayed(_settle)([dealt[bucket] for dealt in examined]) for bucket in range(buckets)]
    parts = [(piece.number, piece.part) for shares in partitions for piece, _ in shares if not piece.is_other]
    graph: Delayed = delayed(_conclude)(settled, [dealt[buckets] for dealt in examined], _Set(parts, index_of(paths)))
    return graph


def _size(piece: Piece) -> int:
    """A file that is missing has no bytes here, and the task that opens it says so."""
    if isinstance(piece.content, str):
        return os.path.getsize(piece.content) if os.path.exists(piece.content) else 0
    return len(piece.content) if isinstance(piece.content, bytes) else _height(piece.content) * _ROW_SIZE


def _height(rows: Frame | Rows) -> int:
    return rows.height if isinstance(rows, Frame) else len(rows)


def _worker_threads() -> int:
    try:
        return sum(get_client().nthreads().values()) or CPU_COUNT
    except ValueError:
        return int(CPU_COUNT)


def _partitions(inputs: list[_Share], size: int) -> Iterator[list[_Share]]:
    """Cuts large inputs into parts and gathers small ones, to about `size` bytes each."""
    gathered: list[_Share] = []
    held, was_book = 0.0, False
    for piece, whole in inputs:
        is_book = _is_book(piece)
        # A book's answers may be in the file before or after it.
        stays, was_book = was_book and is_book, is_book
        parts = 1 if is_book or isinstance(piece.content, bytes) else max(math.ceil(whole / size), 1)
        for part in range(parts):
            if gathered and held + whole / parts > size and not stays:
                yield gathered
                gathered, held = [], 0.0
            gathered.append(_Share(_part(piece, part, parts), whole))
            held += whole / parts
    if gathered:
        yield gathered


def _is_book(piece: Piece) -> bool:
    """Whether it is a PDF, by its first bytes or, since it may be compressed, by its name."""
    if not isinstance(piece.content, str) or not os.path.isfile(piece.content):
        return False
    try:
        with open(piece.content, "rb") as file:
            return is_pdf(file.read(64)) or ".pdf." in os.path.basename(piece.content).lower()
    except OSError:
        # The task that opens it says why.
        return False


def _part(piece: Piece, part: int, parts: int) -> Piece:
    if isinstance(piece.content, str | bytes):
        return piece._replace(part=part, parts=parts)
    start, end = (_height(piece.content) * bound // parts for bound in (part, part + 1))
    rows = piece.content.part(start, end) if isinstance(piece.content, Frame) else piece.content[start:end].copy()
    return piece._replace(part=part, parts=parts, content=rows, first_line=start + 1)


class _Job:
    """The arguments of one task, in a class that Dask does not take apart."""

    def __init__(self, shares: list[_Share], checks: Checks, keywords: Mapping[str, Any], buckets: int) -> None:
        self.shares, self.checks, self.keywords, self.buckets = shares, checks, keywords, buckets


class _Set:
    """What the last task must know of the set: the input and part of each piece, and a table's index."""

    def __init__(self, parts: list[tuple[int, int]], index: Any) -> None:
        self.parts, self.index = parts, index


def _examine(job: _Job) -> list[Any]:
    """A partial audit for each bucket, and after them what came of the reading."""
    pieces = [_aligned(share.piece) for share in job.shares]
    dealt, reading = _native.examine(pieces, job.checks, settings(job.keywords, AuditOptions), job.buckets)
    # Parts are shares of the bytes, so parts of files of different sizes would miss or repeat records.
    for piece, size in job.shares:
        if isinstance(piece.content, str) and (found := _size(piece)) != size:
            raise OSError(f"{piece.name} had {size} bytes when the audit began, but a worker finds {found}")
    return [*dealt, reading]


def _aligned(piece: Piece) -> Piece:
    """An array that has crossed the network lies wherever its message put it."""
    if isinstance(piece.content, np.ndarray):
        return piece._replace(content=np.require(piece.content, requirements=["C_CONTIGUOUS", "ALIGNED"]))
    return piece


def _settle(shares: list[bytes]) -> bytes:
    return _native.settle(shares)


def _conclude(buckets: list[bytes], readings: list[dict[str, Any]], whole: _Set) -> Audit:
    counts = [count for reading in readings for count in reading["counts"]]
    return Audit._of(_native.conclude(buckets, whole.parts, counts), readings, whole.index)
