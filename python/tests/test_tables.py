"""One table, many containers: each gives the records that the command finds in the file."""

import datetime
import decimal
import io
import pickle
import uuid

import dask
import dask.dataframe as dd
import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import MULTIPLE, THREE, THREE_VERDICTS, UNIQUE, cells, command_line_audit, disguised, line, rows

import ninefold
import ninefold.dask

SOLVED = ninefold.solve(UNIQUE).solution
AN_ID = "9f1c2b7e-04da-4c55-b1e0-6a3f8d92c417"
LONG = 2**62 + 1


def generated_table(seed):
    """Sound rows with one of each fault among them, and the findings that those must give by row."""
    chance = np.random.default_rng(seed)
    made = ninefold.generate(60, seed=seed, engines="native")
    table = [
        {
            "id": f"p{at:03}",
            "made": datetime.datetime(2024, 1, 1) + datetime.timedelta(seconds=int(chance.integers(10**7))),
            "serial": LONG + at,
            "puzzle": str(puzzle),
            "solution": line(solution),
            "variant": None,
            "anti_king": False,
            "title": None if at % 3 else f'Día {at}, "two"\nlines',
            "rules": "Normal sudoku rules apply." if at % 2 else None,
            "read": at % 2 == 0,
            "weight": None if at % 5 == 0 else at / 4,
        }
        for at, (puzzle, solution) in enumerate(zip(made, made.solution, strict=True))
    ]
    first, *places = map(int, [0, *chance.choice(range(1, len(table)), 9, replace=False)])
    changes = [
        ({"puzzle": None}, "invalid"),
        ({"solution": SOLVED}, "wrong_solution"),
        ({"solution": None}, None),
        ({"puzzle": UNIQUE[1:]}, "invalid"),
        ({"puzzle": disguised(table[first]["puzzle"], seed), "solution": None}, "isomorph"),
        ({"variant": "anti-knight", "solution": None}, "unsolvable"),
        ({"rules": "Digits along each snake add up to a prime."}, "invalid"),
        ({"title": "Anti-knight Sudoku"}, "invalid"),
        ({"anti_king": True, "solution": None}, "unsolvable"),
    ]
    for at, (change, _) in zip(places, changes, strict=True):
        table[at].update(change)
    return pa.Table.from_pylist(table), {at: found for at, (_, found) in zip(places, changes, strict=True) if found}


def shuffled_dataset(table):
    """Its rows are in order only through its mapping."""
    order = np.random.default_rng(0).permutation(len(table))
    return datasets.Dataset(table.take(order)).select(np.argsort(order))


def structured(table):
    return np.array([tuple(row.values()) for row in table.to_pylist()], [(name, "O") for name in table.column_names])


CONTAINERS = {
    "arrow": lambda table: table,
    "record batch": lambda table: table.combine_chunks().to_batches()[0],
    "pandas": lambda table: table.to_pandas(),
    "pandas on arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "pandas, nullable": lambda table: table.to_pandas().convert_dtypes(),
    "pandas, indexed": lambda table: table.to_pandas().set_index("id"),
    "pandas, multi-index": lambda table: table.to_pandas().set_index(["variant", "id", "anti_king"]),
    "polars": pl.from_arrow,
    "polars, lazy": lambda table: pl.from_arrow(table).lazy(),
    "dask": lambda table: dd.from_pandas(table.to_pandas(), npartitions=3),
    "dask, indexed": lambda table: dd.from_pandas(table.to_pandas().set_index("id"), npartitions=3),
    "dataset": shuffled_dataset,
    "dataset, formatted": lambda table: datasets.Dataset(table).with_format("numpy"),
    "structured array": structured,
}


@pytest.fixture(scope="module", params=[1, 2])
def stored(request, tmp_path_factory):
    table, planted = generated_table(request.param)
    path = tmp_path_factory.mktemp("tables") / "set.parquet"
    pq.write_table(table, path)
    return table, planted, path, command_line_audit(path)


def placeless(findings):
    """A fault's column counts the characters of the row as text, which differ with the container."""

    def plain(finding):
        message = finding["message"].split(": ", 1)[-1]
        return {**finding, "source": None, "same_as": finding.get("same_as", {}).get("line"), "message": message}

    return [{key: it for key, it in plain(finding).items() if key != "error"} for finding in findings]


@pytest.mark.parametrize("container", CONTAINERS)
def test_one_table_gives_one_audit_from_every_container(stored, container):
    table, planted, _, (totals, findings) = stored
    given = CONTAINERS[container](table)
    with dask.config.set(scheduler="synchronous"):
        audits = [ninefold.audit(given), ninefold.dask.audit(given, partition_size=700)]
    for audit in audits:
        assert {finding["line"] - 1: finding["finding"] for finding in audit.findings} == planted
        assert [finding["id"] for finding in audit.findings] == [f"p{at:03}" for at in sorted(planted)]
        assert (audit.totals, placeless(audit.findings)) == (totals, placeless(findings))
        assert np.flatnonzero(~audit.keep).tolist() == sorted(planted)


@pytest.mark.parametrize("container", ["csv", "jsonl", "open file", "dicts", "records", "pickled records"])
def test_the_same_table_from_files_and_lists(stored, container, tmp_path):
    table, planted, path, _ = stored
    pl.from_arrow(table).write_csv(tmp_path / "set.csv")
    pl.from_arrow(table).write_ndjson(tmp_path / "set.jsonl")
    given = {
        "csv": lambda: tmp_path / "set.csv",
        "jsonl": lambda: tmp_path / "set.jsonl",
        "open file": lambda: io.BytesIO(path.read_bytes()),
        "dicts": table.to_pylist,
        "records": lambda: ninefold.read(path),
        "pickled records": lambda: pickle.loads(pickle.dumps(list(ninefold.read(path)))),
    }
    found = ninefold.audit(given[container]()).finding_table
    assert dict(zip(found["row"], found["finding"], strict=True)) == planted


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_is_scored_alike_and_keeps_long_numbers(stored, container):
    table, _, path, _ = stored
    scores = ninefold.score(CONTAINERS[container](table), "solution", by="serial")
    expected = rows("score", "--answers", "solution", "--by", "serial", path)
    assert scores.mark.tolist() == [row["mark"] for row in expected]
    assert scores.verdict_as_read.tolist() == [row.get("verdict_as_read") for row in expected]
    assert all(level in (None, str(LONG + at)) for at, level in enumerate(scores.level))
    assert scores.level[0] == str(LONG)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (uuid.UUID(AN_ID).bytes, AN_ID),
        (uuid.UUID(AN_ID), AN_ID),
        (decimal.Decimal("1234567890123456789012.50"), "1234567890123456789012.50"),
        (datetime.datetime(2024, 5, 6, 7, 8, 9), "2024-05-06 07:08:09"),
        (7.0, "7"),
        ("007", "007"),
    ],
)
def test_an_id_survives(value, text):
    audit = ninefold.audit(pd.DataFrame({"id": [value, None], "puzzle": MULTIPLE}))
    assert audit.finding_table["id"].tolist()[:2] == [text, None]


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, ""])
def test_a_row_with_no_puzzle_is_never_taken_for_its_solution(missing):
    for puzzles in ([missing, UNIQUE], [missing, missing]):
        table = pd.DataFrame({"puzzle": puzzles, "solution": SOLVED})
        for given in (table, table.to_dict("records")):
            assert ninefold.audit(given).keep.tolist() == [puzzle is UNIQUE for puzzle in puzzles]


def test_a_table_without_puzzles_is_refused():
    with pytest.raises(ValueError, match="column="):
        ninefold.audit(
            pd.DataFrame({"name": ["one", "two"], "remark": [f"see {UNIQUE} there", "words"]}), layout="line"
        )
    with pytest.raises(ValueError, match=r"no puzzle found|column="):
        ninefold.audit(pd.DataFrame({"name": ["one", "two"], "age": [1, 2]}))
    with pytest.raises(ValueError, match=r"choose one with column="):
        ninefold.audit(pd.DataFrame({"first": [UNIQUE], "second": [disguised(UNIQUE, 1)]}))


@pytest.mark.parametrize("name", ["read", "compute", "column_names", "get_columns", "as_py", "with_format", "to_list"])
def test_a_column_may_have_any_name(name):
    table = pd.DataFrame({"puzzle": THREE, name: [1, 2, 3]}, index=[name, "b", "c"])
    for given in (table, table.puzzle):
        assert ninefold.audit(given).to_pandas().keep.to_dict() == {name: True, "b": False, "c": False}
    assert ninefold.verify(table.puzzle).verdict.tolist() == THREE_VERDICTS


def test_an_index_joins_the_results_and_its_labels_are_read():
    table = pd.concat({"classic": pd.DataFrame({"puzzle": [UNIQUE]}), "windoku": pd.DataFrame({"puzzle": [SOLVED]})})
    audit = ninefold.audit(table)
    assert audit.to_pandas().keep.to_dict() == {("classic", 0): True, ("windoku", 0): False}
    assert "rule" in audit.findings[0]["message"]
    lazy = dd.from_pandas(pd.DataFrame({"puzzle": THREE}, index=[10, 20, 30]), npartitions=2)
    with dask.config.set(scheduler="synchronous"):
        for given in (lazy, lazy.puzzle):
            for audit in (ninefold.audit(given), ninefold.dask.audit(given)):
                assert audit.to_pandas().keep.to_dict() == {10: True, 20: False, 30: False}


def test_a_datasets_class_labels_are_read_as_their_names():
    features = datasets.Features(
        puzzle=datasets.Value("string"), variant=datasets.ClassLabel(names=["windoku", "classic"])
    )
    dataset = datasets.Dataset.from_dict({"puzzle": [UNIQUE, disguised(UNIQUE, 1)], "variant": [0, 1]}, features)
    assert ninefold.audit(dataset).keep.tolist() == [False, True]
    assert ninefold.verify(dataset["puzzle"]).unique.all()
    with pytest.raises(ValueError, match="pass one of them: 'train', 'test'"):
        ninefold.audit(datasets.DatasetDict(train=dataset, test=dataset))


NAMINGS = {
    "rows and columns": [f"r{at // 9 + 1}c{at % 9 + 1}" for at in range(81)],
    "numbers": [f"cell{at}" for at in range(81)],
    "integers": list(range(81)),
}


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("kind", [pd.DataFrame, pl.from_pandas, pa.table])
def test_a_column_for_each_cell_is_read_in_the_order_of_the_names(naming, kind):
    ordered = pd.DataFrame([cells(puzzle) for puzzle in THREE], columns=NAMINGS[naming])
    table = kind(ordered.sample(frac=1, axis="columns", random_state=1))
    result = ninefold.verify(table)
    assert [str(row.puzzle) for row in result] == THREE
    assert line(result.solution[0]) == SOLVED
    assert [finding["puzzle"] for finding in ninefold.audit(table).findings] == THREE[1:]
    answers = pd.DataFrame([cells(SOLVED)] * 3, columns=NAMINGS[naming]).sample(frac=1, axis="columns", random_state=2)
    assert ninefold.score(table, kind(answers)).correct.tolist() == [True, True, False]


def test_a_row_of_cells_goes_by_its_names_and_names_that_miss_a_cell_are_refused():
    table = pd.DataFrame([cells(UNIQUE)], columns=NAMINGS["numbers"]).sort_index(axis="columns")
    assert str(ninefold.Puzzle(table.iloc[0])) == UNIQUE
    for function in (ninefold.verify, ninefold.audit):
        with pytest.raises(ValueError, match="cell99"):
            function(table.rename(columns={"cell80": "cell99"}))
    assert ninefold.audit(table.assign(cell0=3).set_axis(pd.Index(["a"], name="id"))).findings[0]["id"] == "a"


def test_each_part_of_a_table_has_the_roles_of_the_whole():
    """Alone, the last rows would have their solutions taken for the puzzles."""
    table = pd.DataFrame({"a": [UNIQUE] * 900 + [None] * 100, "b": SOLVED})
    with dask.config.set(scheduler="synchronous"):
        parted = ninefold.dask.audit(table, partition_size=9000)
    assert parted.totals["invalid"] == 100
    assert parted == ninefold.audit(table)


def test_a_long_and_chatty_reply_keeps_its_row():
    thinking = 'Let me think, and say "so".\n' * 5000
    replies = [
        f"{thinking}<answer>**{SOLVED}**</answer>",
        f"{SOLVED}\nNo, wait:\n{SOLVED[::-1]}",
        "\ud800",
        MULTIPLE * 3,
    ]
    table = pd.DataFrame({"puzzle": UNIQUE, "reply": pd.Series(replies, dtype=object)})
    for given in ((table, "reply"), ([UNIQUE] * 4, replies)):
        assert ninefold.score(*given).mark.tolist() == ["correct", "wrong", "wrong", "wrong"]
