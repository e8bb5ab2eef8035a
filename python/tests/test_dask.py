"""Audits on a cluster of two worker processes, held against the command line."""

import gzip
import os
import signal

import dask
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, wait
from support import THREE, UNIQUE, cells, command_line_audit, data, halves, photo

import ninefold.dask


@pytest.fixture(scope="module")
def cluster():
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    # With no dashboard the scheduler still serves HTTP, on every interface unless it is told otherwise.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster) as client:
        client.wait_for_workers(2, timeout=120)
        yield client


@pytest.fixture(params=["planted", "reference"])
def puzzles(request):
    return request.getfixturevalue("planted") if request.param == "planted" else data("sets/multi-solution-6000.csv")


def test_a_cluster_gives_the_audit_of_the_command(client, puzzles):
    result = ninefold.dask.audit(puzzles, partition_size="32kB")
    assert (result.totals, result.findings) == command_line_audit(puzzles)
    assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_book_stays_with_its_answers_and_a_picture_stays_whole(client, tmp_path):
    halves(tmp_path)
    (tmp_path / "third.png").write_bytes(photo(UNIQUE))
    result = ninefold.dask.audit(tmp_path, partition_size="1kB")
    assert (result.totals, result.findings) == command_line_audit(tmp_path)
    found = [(finding["finding"], finding.get("answer_page")) for finding in result.findings]
    assert (result.totals["total"], found) == (4, [("wrong_solution", 2), ("duplicate", None)])


def test_a_worker_may_be_killed_midway(client, puzzles):
    graph = ninefold.dask.plan(puzzles, partition_size="16kB", buckets=3)
    tasks = dict(graph.dask)
    # Half of the partitions are examined and kept first, so the victim is sure to die with results that are needed.
    half = client.get(tasks, [key for key in tasks if key.startswith("_examine")][::2], sync=False)
    wait(half, timeout=120)
    victim = client.who_has(half)[half[0].key][0]
    process = client.run(os.getpid)[victim]
    future = client.get(tasks, graph.key, sync=False)
    os.kill(process, signal.SIGKILL)
    result = future.result(timeout=120)
    assert (result.totals, result.findings) == command_line_audit(puzzles)
    assert victim not in client.nthreads()
    client.cancel(half)


def test_leaks_ratings_and_compressed_files(client, planted, tmp_path):
    packed = tmp_path / "train.txt.gz"
    packed.write_bytes(gzip.compress((planted / "a.txt").read_bytes()))
    own = planted / "more"
    result = ninefold.dask.audit(own, against=packed, require="clues=-24", rate=True, partition_size=1000, buckets=5)
    expected = command_line_audit(own, "--against", packed, "--require", "clues=-24", "--rate")
    assert (result.totals, result.findings) == expected
    assert result.totals["leaked"] == 50


def test_a_worker_reports_warnings_and_errors(client, planted, tmp_path):
    killer = tmp_path / "killer.txt"
    killer.write_text((planted / "a.txt").read_text())
    with pytest.warns(ninefold.ReadWarning, match="killer") as warned:
        ninefold.dask.audit(killer, partition_size="8kB", ignore_unread=True)
    assert len(warned) == 1
    graph = ninefold.dask.plan(killer, partition_size="8kB")
    killer.write_text(killer.read_text()[:8200])
    with pytest.raises(OSError, match="a worker finds 8200"):
        graph.compute()
    killer.write_text("words")
    with pytest.raises(ValueError, match="no puzzle found"):
        ninefold.dask.audit(killer)


def test_a_relative_path_starts_from_the_callers_folder(client, tmp_path, monkeypatch):
    (tmp_path / "set.txt").write_text(f"{UNIQUE}\n{UNIQUE}\n")
    monkeypatch.chdir(tmp_path)
    result = ninefold.dask.audit("set.txt")
    assert (result, result.findings[0]["source"]) == (ninefold.audit("set.txt"), "set.txt")


def test_a_table_in_memory_gives_the_same_audit_and_mask(client, planted):
    table = pd.read_csv(planted / "b.csv", dtype=str)
    checks = {"against": list(ninefold.read(planted / "a.txt")), "require": "ids"}
    result, expected = ninefold.dask.audit(table, partition_size="8kB", **checks), ninefold.audit(table, **checks)
    assert (result.findings, result.keep.tolist()) == (expected.findings, expected.keep.tolist())
    assert result.totals["leaked"] == 200
    with pytest.raises(ValueError, match="no leak could be found"):
        ninefold.dask.audit(table, against=[])


@pytest.mark.parametrize("dtype", ["u1", "i2", "i4", "i8", "f8"])
def test_an_array_of_any_width_gives_the_same_audit(client, dtype):
    array = np.resize([cells(puzzle) for puzzle in THREE], (300, 81)).astype(dtype)
    assert ninefold.dask.audit(array, against=array[:1], partition_size="8kB") == ninefold.audit(
        array, against=array[:1]
    )


def test_a_folder_may_hold_an_empty_partition(client, tmp_path):
    table = pd.DataFrame({"puzzle": THREE})
    table[:0].to_parquet(tmp_path / "part-0.parquet")
    table.to_parquet(tmp_path / "part-1.parquet")
    result = ninefold.dask.audit(tmp_path, partition_size=500)
    assert (result.totals, result.findings) == command_line_audit(tmp_path)
    assert result.keep.tolist() == [True, False, False]


def test_a_broken_shard_is_reported_on_request(client, planted, tmp_path):
    (tmp_path / "cut.txt.gz").write_bytes(gzip.compress((planted / "a.txt").read_bytes())[:40])
    with pytest.warns(ninefold.ReadWarning, match="cut.txt.gz"):
        result = ninefold.dask.audit([tmp_path / "cut.txt.gz", planted], on_error="report", partition_size="16kB")
    assert len(result.unreadable) == 1
    assert result.keep.tolist() == ninefold.audit(planted).keep.tolist()


@pytest.mark.parametrize("scheduler", [None, "threads"])
def test_with_no_client_it_runs_here(planted, scheduler):
    with dask.config.set(scheduler=scheduler):
        result = ninefold.dask.audit(planted)
    assert (result.totals, result.findings) == command_line_audit(planted)


@pytest.mark.parametrize(
    "options", [{"require": "pretty"}, {"engines": "magic"}, {"buckets": 0}, {"partition_size": 0}]
)
def test_bad_options_fail_before_any_task_runs(planted, options):
    with pytest.raises(ValueError, match=r"pretty|magic|1 or more"):
        ninefold.dask.plan(planted, **options)
