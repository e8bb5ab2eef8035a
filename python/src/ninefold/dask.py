"""Audits across a Dask cluster. Needs the extra `ninefold[dask]`.

Each partition of the files is examined by one task, which deals the keys of its puzzles into buckets by their
canonical form. One task for each bucket then finds the repeats in it, so no process ever holds every key. All tasks
are pure functions of the files, and Dask may run any of them again.
"""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Unpack

try:
    from dask.base import get_scheduler
    from dask.delayed import Delayed, delayed
    from dask.system import CPU_COUNT
    from dask.utils import parse_bytes
    from distributed import get_client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("ninefold.dask needs Dask: pip install 'ninefold[dask]'", name=error.name) from error

from . import _audit, _native
from ._audit import Audit, Checks, Piece
from ._options import AuditOptions, names, settings
from ._read import Paths, files, warn

__all__ = ["audit", "plan"]

# A task reads its file from the start to learn its line numbers, so a large file is not cut finely.
_LARGEST_PARTITION = 256 << 20
_SMALLEST_PARTITION = 64 << 10
_PARTITIONS_A_THREAD = 4


class _Share(NamedTuple):
    piece: Piece
    file_size: int


def audit(
    paths: Paths,
    *,
    against: Paths = (),
    require: str | Iterable[str] = (),
    rate: bool = False,
    partition_size: int | str | None = None,
    buckets: int | None = None,
    **options: Unpack[AuditOptions],
) -> Audit:
    """As `ninefold.audit` of files, on the workers of the current Dask client, and with the same result.

    With no client or other scheduler set, it runs in this process on all cores. Every worker must find the files under
    the paths given, so use absolute ones on a shared file system.

    `partition_size` is the bytes for one task, such as `"64MB"`; by default each worker thread gets four tasks, of
    256 MiB at most. A compressed file, a workbook or a Parquet file is always read whole by one task. `buckets` is the
    number of tasks that look for repeats; by default one for each worker thread, or more for a large set.
    """
    if get_scheduler() is None:
        return _audit.audit(files(paths), against=files(against), require=require, rate=rate, **options)
    graph = plan(
        paths, against=against, require=require, rate=rate, partition_size=partition_size, buckets=buckets, **options
    )
    result: Audit = graph.compute()
    warn(result.warnings)
    return result


def plan(
    paths: Paths,
    *,
    against: Paths = (),
    require: str | Iterable[str] = (),
    rate: bool = False,
    partition_size: int | str | None = None,
    buckets: int | None = None,
    **options: Unpack[AuditOptions],
) -> Delayed:
    """The tasks of `audit`, not yet run: for `client.compute`, `distributed.progress` or a larger graph."""
    # Dask gives each core a task of its own.
    keywords: dict[str, Any] = {"threads": 1, **options}
    if keywords.get("engines") is not None:
        keywords["engines"] = names(keywords["engines"])
    checks = Checks(names(require), rate)
    # A bad option or house rule fails here and not on every worker.
    _native.audit([], checks, settings(keywords, AuditOptions))

    inputs = [*_whole_files(against, is_other=True), *_whole_files(paths, is_other=False)]
    total, threads = sum(share.file_size for share in inputs), _worker_threads()
    if partition_size is None:
        partition_size = min(max(total // (threads * _PARTITIONS_A_THREAD), _SMALLEST_PARTITION), _LARGEST_PARTITION)
    size = parse_bytes(partition_size)
    if size < 1 or (buckets is not None and buckets < 1):
        raise ValueError("partition_size and buckets must be 1 or more")
    partitions = list(_partitions(inputs, size))
    buckets = buckets or max(min(threads, len(partitions)), math.ceil(total / _LARGEST_PARTITION), 1)

    examined = [delayed(_examine)(_Job(shares, checks, keywords, buckets)) for shares in partitions]
    settled = [delayed(_settle)([dealt[bucket] for dealt in examined]) for bucket in range(buckets)]
    graph: Delayed = delayed(_conclude)(settled, [dealt[buckets] for dealt in examined])
    return graph


def _whole_files(paths: Paths, is_other: bool) -> list[_Share]:
    return [_Share(Piece(path, number, is_other), os.path.getsize(path)) for number, path in enumerate(files(paths))]


def _worker_threads() -> int:
    try:
        return sum(get_client().nthreads().values()) or CPU_COUNT
    except ValueError:
        return int(CPU_COUNT)


def _partitions(inputs: list[_Share], size: int) -> Iterator[list[_Share]]:
    """Cuts large files into parts and gathers small ones, to about `size` bytes each."""
    gathered: list[_Share] = []
    held = 0.0
    for piece, file_size in inputs:
        parts = max(math.ceil(file_size / size), 1)
        for part in range(parts):
            if gathered and held + file_size / parts > size:
                yield gathered
                gathered, held = [], 0.0
            gathered.append(_Share(piece._replace(part=part, parts=parts), file_size))
            held += file_size / parts
    if gathered:
        yield gathered


class _Job:
    """The arguments of one task, in a class that Dask does not take apart."""

    def __init__(self, shares: list[_Share], checks: Checks, keywords: Mapping[str, Any], buckets: int) -> None:
        self.shares, self.checks, self.keywords, self.buckets = shares, checks, keywords, buckets


def _examine(job: _Job) -> list[Any]:
    """A partial audit for each bucket, and after them the warnings."""
    pieces = [share.piece for share in job.shares]
    dealt, warnings = _native.examine(pieces, job.checks, settings(job.keywords, AuditOptions), job.buckets)
    # Parts are shares of the bytes, so parts of files of different sizes would miss or repeat records.
    for piece, file_size in job.shares:
        if (found := os.path.getsize(piece.path)) != file_size:
            raise OSError(f"{piece.path} had {file_size} bytes when the audit began, but a worker finds {found}")
    return [*dealt, warnings]


def _settle(shares: list[bytes]) -> bytes:
    return _native.settle(shares)


def _conclude(buckets: list[bytes], warnings: list[list[str]]) -> Audit:
    return Audit._of(_native.conclude(buckets), (warning for some in warnings for warning in some))
