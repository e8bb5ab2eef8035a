"""Reading and auditing in one process."""

import gzip

import numpy as np
import pandas as pd
import pytest
from support import CLASH, MULTIPLE, SMALL, UNIQUE, cells, command_line_audit, data, disguised, rows

import ninefold


def test_records_keep_what_stood_beside_them(tmp_path):
    path, solution = tmp_path / "set.csv.gz", ninefold.solve(UNIQUE).solution
    path.write_bytes(gzip.compress(f"id,puzzle,solution,by\na,{UNIQUE},{solution},me\nb,{UNIQUE[1:]},,you\n".encode()))
    good, bad = ninefold.read(path)
    assert (good.source, good.line, good.id, str(good.puzzle)) == (str(path), 2, "a", UNIQUE)
    assert (good.stated_solution, good.fields["by"]) == (solution, "me")
    assert (bad.line, bad.puzzle) == (3, None)
    assert ninefold.verify(ninefold.read(path)).errors == {1: bad.error}


def test_folders_and_patterns_are_read_in_the_order_of_the_command(planted):
    expected = [(row["source"], row["line"]) for row in rows("canon", planted)]
    for paths in (planted, f"{planted}/**", [f"{planted}/*.txt", planted / "b.csv", planted / "more"]):
        assert [(record.source, record.line) for record in ninefold.read(paths)] == expected


@pytest.mark.parametrize("function", [lambda path: list(ninefold.read(path)), ninefold.audit])
def test_files_that_cannot_be_read(function, tmp_path):
    with pytest.raises(FileNotFoundError):
        function(str(tmp_path / "missing.txt"))
    with pytest.raises(ValueError, match="holds no files"):
        function(tmp_path)
    (tmp_path / "empty.txt").touch()
    with pytest.raises(ValueError, match=r"empty\.txt.*no puzzle found"):
        function(tmp_path / "empty.txt")


def test_a_folder_or_a_pattern_may_hold_an_empty_partition(tmp_path):
    table = pd.DataFrame({"puzzle": [UNIQUE, SMALL]})
    table[:0].to_parquet(tmp_path / "part-0.parquet")
    table.to_parquet(tmp_path / "part-1.parquet")
    for given in (tmp_path, f"{tmp_path}/*.parquet"):
        assert ninefold.audit(given).totals["kept"] == len(list(ninefold.read(given))) == 2


def test_an_audit_matches_the_command(planted):
    result = ninefold.audit(planted)
    assert (result.totals, result.findings) == command_line_audit(planted)
    expected = {"total": 853, "isomorphs": 200, "duplicates": 50, "multiple": 1, "unsolvable": 1, "invalid": 1}
    assert expected.items() <= result.totals.items()
    assert not result
    assert "253 of 853" in str(result)
    assert "<svg" in result.to_html()


def test_leaks_and_house_rules_match_the_command(planted):
    own, other = planted / "more", planted / "a.txt"
    result = ninefold.audit(own, against=other, require=["clues=-24", "level=easy"])
    expected = command_line_audit(own, "--against", other, "--require", "clues=-24,level=easy")
    assert (result.totals, result.findings) == expected
    assert result.totals["leaked"] == 50


@pytest.mark.parametrize("kind", [list, pd.Series, np.array])
def test_a_batch_is_audited_with_its_rows_as_lines(kind):
    puzzles = ["", UNIQUE, MULTIPLE, disguised(UNIQUE, 1), SMALL, CLASH[1:]]
    result = ninefold.audit(kind(puzzles), against=cells(SMALL).reshape(1, 16))
    found = [(finding["line"], finding["finding"]) for finding in result.findings]
    assert found == [(1, "invalid"), (3, "multiple"), (4, "isomorph"), (5, "leaked"), (6, "invalid")]
    assert result.findings[-1]["message"] == ninefold.verify(puzzles).errors[5]


def test_a_broken_file_is_reported_on_request_and_the_audit_goes_on(planted, tmp_path):
    (tmp_path / "broken.txt").write_text("words")
    paths = [tmp_path / "broken.txt", tmp_path / "missing.txt", planted / "more"]
    with pytest.warns(ninefold.ReadWarning, match="broken.txt|missing.txt"):
        result = ninefold.audit(paths, on_error="report")
    assert (len(result.unreadable), result.totals["total"], bool(result)) == (2, 51, False)
    with pytest.raises(ValueError, match="all of the other set"):
        ninefold.audit(planted, against=paths[0], on_error="report")


def test_only_a_set_with_records_and_no_finding_is_clean():
    assert ninefold.audit([UNIQUE, SMALL])
    assert not ninefold.audit([])
    assert ninefold.audit([None, None]).totals["invalid"] == 2


def test_every_reference_layout_reads_as_on_the_command_line():
    paths = [path.with_suffix("") for path in data("layouts").glob("*.expected")]
    found = [record.puzzle and str(record.puzzle) for record in ninefold.read(paths)]
    assert found == [row.get("puzzle") for row in rows("canon", *paths)]


def test_advice_names_keywords_and_not_the_options_of_the_command(tmp_path):
    (tmp_path / "set.txt").write_text(UNIQUE)
    with pytest.raises(ValueError, match="column=") as raised:
        list(ninefold.read(tmp_path / "set.txt", column="quiz"))
    assert "--column" not in str(raised.value)
