"""Rules are enforced, or block the verdict, and go with all that leaves."""

import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from support import ENDLESS, MULTIPLE, SMALL, UNIQUE, cells, rows

import ninefold
from ninefold import Puzzle

SOLVED = ninefold.solve(UNIQUE).solution
ONE_BLANK = "." + SOLVED[1:]
SNAKES = "Digits along each snake add up to a prime."
WITH_PROSE = {"givens": SMALL, "rules": SNAKES}


@pytest.mark.parametrize("rule", ["anti-knight", "disjoint-groups", "windoku"])
def test_a_named_rule_reaches_every_kind_of_input(rule, tmp_path):
    (tmp_path / "set.txt").write_text(ONE_BLANK)
    [record], ruled = ninefold.read(tmp_path / "set.txt"), Puzzle(ONE_BLANK, rule=rule)
    assert ruled != Puzzle(ONE_BLANK)
    flat = cells(ONE_BLANK)
    for puzzle in (ONE_BLANK, flat, flat.tolist(), Puzzle(ONE_BLANK), {"givens": ONE_BLANK}, record):
        assert Puzzle(puzzle, rule=rule) == ruled
        assert ninefold.verify([puzzle], rule=iter([rule])).verdict.tolist() == ["unsolvable"]
    for given in (tmp_path / "set.txt", [record], pd.DataFrame({"puzzle": [ONE_BLANK]}), cells(ONE_BLANK)[None]):
        assert ninefold.audit(given, rule=rule).totals["unsolvable"] == 1
    assert ninefold.score([UNIQUE], [SOLVED], rule=rule).mark.tolist() == ["wrong"]


def test_rules_add_up_and_a_wrong_name_is_refused():
    both = Puzzle(UNIQUE, rule="anti-king, diagonals")
    assert both == Puzzle(Puzzle(UNIQUE, diagonals=True), rule=["anti-king"]) != Puzzle(UNIQUE, rule="anti-king")
    with pytest.raises(ValueError, match=r"anti-night.*anti-knight"):
        ninefold.verify([UNIQUE], rule="anti-night")


def test_a_rule_in_a_name_blocks_the_verdict_until_it_is_added_or_ignored(tmp_path):
    path = tmp_path / "anti-knight.txt"
    path.write_text(UNIQUE)
    [record] = ninefold.read(path)
    assert (record.puzzle, len(record.unread)) == (None, 1)
    assert 'rule="anti-knight"' in record.error
    assert ninefold.verify(ninefold.read(path, rule="anti-knight")).verdict.tolist() == ["unsolvable"]
    assert ninefold.verify(ninefold.read(path, ignore_unread=True))[0].unread == record.unread
    with path.open() as file:
        assert ninefold.audit(file).findings == ninefold.audit([record]).findings == rows("audit", path)
    with pytest.warns(ninefold.ReadWarning, match="anti-knight"):
        assert ninefold.audit(ninefold.read(path, ignore_unread=True)).totals["with_unread"] == 1


@pytest.mark.parametrize("function", [ninefold.verify, ninefold.solve, ninefold.count, ninefold.rate])
def test_a_withheld_row_says_what_the_rules_that_were_read_give(function, tmp_path):
    batch = [WITH_PROSE, SMALL, {"givens": MULTIPLE, "rules": SNAKES}, "x"]
    (tmp_path / "set.jsonl").write_text("".join(json.dumps(row) + "\n" for row in batch))
    for given in (batch, ninefold.read(tmp_path / "set.jsonl")):
        result = function(given)
        assert result.verdict.tolist() == ["invalid", "unique", "invalid", "invalid"]
        assert result.to_dict()["verdict_as_read"] == ["unique", None, "multiple", None]
        assert result.unread == {0: (f'"{SNAKES}"',), 2: (f'"{SNAKES}"',)}
    with pytest.raises(ValueError, match=r"snake.*give unique.*ignore_unread=True"):
        function(WITH_PROSE)


def test_one_withheld_row_is_false():
    row = ninefold.verify([WITH_PROSE])[0]
    assert (bool(row), row.verdict_as_read, row.unread) == (False, "unique", (f'"{SNAKES}"',))
    assert "give unique" in ninefold.audit([WITH_PROSE]).findings[0]["message"]


def test_what_was_ignored_leaves_with_the_puzzle():
    puzzle = Puzzle(WITH_PROSE, ignore_unread=True)
    for text in (puzzle.to_json(), ninefold.canon(puzzle)):
        assert ninefold.verify([text]).unread == {0: puzzle.unread}
    assert ninefold.audit(pd.DataFrame({"puzzle": [puzzle]})).totals["invalid"] == 1
    explanation = ninefold.explain(puzzle)
    drawn = [puzzle, explanation.steps[0], ninefold.needless(puzzle)]
    assert all("snake" in shown for shown in [explanation.to_html(), *(it.to_svg() for it in drawn)])
    scores = ninefold.score([puzzle, None], ["1234341223414123"] * 2)
    assert (scores.mark.tolist(), scores.unread) == (["correct", "unmarked"], {0: puzzle.unread})
    assert scores.errors == {1: "the value is missing"}


def test_an_array_meets_the_doubts_of_the_reader():
    upright = ninefold.generate(box=(3, 2), seed=1).givens[0]
    nines = np.zeros((12, 12), int)
    nines[:9, :9] = cells(SOLVED).reshape(9, 9)
    for array, advice in ((upright, r"box=\(3, 2\)"), (nines, "butterfly.*arrangement=")):
        for given in (array, array.tolist()):
            with pytest.raises(ValueError, match=advice):
                ninefold.verify(given)
        assert ninefold.verify(array[None]).invalid.all()
    assert ninefold.verify([upright, None], box=(3, 2)).verdict.tolist() == ["unique", "invalid"]
    assert ninefold.verify(upright, box=(2, 3)).verdict == "unsolvable"


def test_a_charset_decodes_bytes_and_never_text(tmp_path):
    name = "Привет"
    text, path = f"id,puzzle\n{name},{MULTIPLE}\n", tmp_path / "set.csv"
    path.write_bytes(text.encode("windows-1251"))
    with pytest.raises(ValueError, match="charset="):
        ninefold.audit(path)
    assert next(ninefold.read(path, charset="windows-1251")).id == name
    row = {"id": name, "puzzle": MULTIPLE}
    for given in (path, io.BytesIO(path.read_bytes()), io.StringIO(text), [row], pd.DataFrame([row])):
        assert ninefold.audit(given, charset="windows-1251").findings[0]["id"] == name
    with pytest.raises(ValueError, match="no known encoding"):
        ninefold.read(path, charset="klingon")


@pytest.mark.parametrize("rules", [{"rule": "diagonals"}, {"box": (3, 2)}, {"box": (4, 2), "diagonals": True}])
def test_generated_puzzles_keep_their_rules_wherever_they_go(rules, tmp_path):
    made = pickle.loads(pickle.dumps(ninefold.generate(3, seed=4, minimal=True, **rules)))
    assert list(made) == [Puzzle(givens, **rules) for givens in made.givens]
    made.to_pandas().to_parquet(tmp_path / "made.parquet")
    assert [record.puzzle for record in ninefold.read(tmp_path / "made.parquet")] == list(made)
    for given in (made, made.to_polars(), [puzzle.to_json() for puzzle in made], ninefold.canon(made).canonical):
        assert ninefold.audit(given).totals["unique"] == 3


def test_a_seed_makes_the_variants_of_the_command():
    expected = rows("generate", "-n", 2, "--seed", 3, "--rule", "diagonals")
    assert list(ninefold.generate(2, seed=3, rule="diagonals")) == list(map(Puzzle, expected))


def test_suggestions_and_findings_keep_their_rules():
    givens = ninefold.generate(seed=2, rule="diagonals", minimal=True).givens[0].ravel()
    givens[np.flatnonzero(givens)[0]] = 0
    broken = Puzzle(givens, rule="diagonals")
    audit = ninefold.audit([broken], suggest=True)
    assert Puzzle(audit.finding_table["puzzle"][0]) == broken
    mended = [suggestion["puzzle"] for suggestion in audit.findings[0]["suggestions"]]
    mended += [suggestion.puzzle for suggestion in ninefold.verify(broken, suggest=True).suggestions]
    assert {(row.verdict, row.enforced) for row in ninefold.verify(mended)} == {("unique", broken.rules)}


def test_a_book_keeps_its_timeout():
    with pytest.warns(ninefold.ReadWarning, match="could not be decided in time"):
        ninefold.book(np.zeros((25, 25), int), timeout=1e-9)
    with pytest.warns(ninefold.ReadWarning, match="no solution"):
        ninefold.book([ENDLESS], timeout=60)
