"""Making variants, finishing a draft, and playing by hints."""

import json
import pickle

import numpy as np
import pytest
from support import ENDLESS, MULTIPLE, SMALL, UNIQUE, cells, line, rows, run

import ninefold
from ninefold import Puzzle

SOLVED = "1234341223414123"
HARDEST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.mark.parametrize(
    "wishes",
    [
        *({"variant": name, "size": 6} for name in ("killer", "thermo", "arrow", "kropki", "sandwich")),
        {"variant": "jigsaw", "size": 5},
        {"variant": "killer", "size": 6, "rule": "diagonals", "level": "medium"},
        {"variant": "samurai", "level": "easy"},
        {"size": 6},
    ],
    ids=str,
)
def test_a_seed_makes_the_rows_of_the_command(wishes, tmp_path):
    made = pickle.loads(pickle.dumps(ninefold.generate(2, seed=1, **wishes)))
    expected = rows("generate", "-n", 2, "--seed", 1, *(f"--{key}={value}" for key, value in wishes.items()))
    assert list(made) == list(map(Puzzle, expected))
    assert [(row["id"], row["level"], row["solution"]) for row in expected] == [
        (name, level, line(solution[solution > 0]))
        for name, level, solution in zip(made.id, made.level, made.solution, strict=True)
    ]
    assert np.array_equal(made.givens, list(map(np.asarray, made)))
    assert ninefold.rate(made).level.tolist() == made.level.tolist()
    made.to_pandas().to_parquet(tmp_path / "made.parquet")
    assert [(it.id, it.puzzle, it.stated_solution) for it in ninefold.read(tmp_path / "made.parquet")] == [
        (row["id"], Puzzle(row), row["solution"]) for row in expected
    ]


def test_a_book_of_variants_has_their_ids_and_levels():
    made = ninefold.generate(variant="killer", size=6, level="easy", seed=1)
    page = ninefold.book(made).to_html()
    assert made.id[0] in page
    assert "Easy" in page


def test_requests_for_nothing_and_for_the_impossible():
    none = ninefold.generate(0, variant="samurai")
    assert (none.givens.shape, none.to_dict()["level"]) == ((0, 21, 21), [])
    with pytest.raises(ValueError, match="killer"):
        ninefold.generate(variant="kiler")
    with pytest.raises(ValueError, match="hard"):
        ninefold.generate(variant="killer", size=4, level="hard")


def test_a_variant_that_the_techniques_do_not_finish_has_no_level():
    variant = {"givens": HARDEST, "constraints": [{"type": "even", "cell": "r1c1"}]}
    ratings = ninefold.rate([variant, SMALL])
    assert (ratings.level.tolist(), ratings.verdict[0], ratings[0]) == ([None, "easy"], "unique", None)
    assert "no level" in ratings.errors[0]


def test_a_suggestion_may_be_a_cage_and_comes_with_the_mended_puzzle():
    draft = {"givens": ".2.4.4.22..14..3", "cages": [{"sum": 5, "cells": ["r3c1", "r3c2"]}]}
    suggestions = ninefold.verify(draft, suggest=True).suggestions
    [row] = rows("verify", "--suggest", json.dumps(draft))
    assert [(it.text, it.puzzle) for it in suggestions] == [
        (it["text"], Puzzle(it["puzzle"])) for it in row["suggestions"]
    ]
    caged = [it.puzzle for it in suggestions if "cage" in it.text]
    assert {(str(verdict.puzzle), verdict.verdict) for verdict in ninefold.verify(caged)} == {
        (draft["givens"], "unique")
    }


def test_a_link_is_that_of_the_command_and_reads_back():
    puzzle = Puzzle({"givens": SMALL, "cages": [{"sum": 5, "cells": ["r1c2", "r1c3"]}]})
    link = puzzle.to_sudokupad("Ladders", "Someone")
    options = ["--to", "sudokupad", "--title", "Ladders", "--author", "Someone"]
    assert link == run("convert", *options, puzzle.to_json()).stdout.strip()
    [record] = ninefold.read(link.encode())
    assert (record.puzzle, record.id, record.stated_solution) == (puzzle, "Ladders", SOLVED)


def test_only_a_unique_puzzle_gets_a_link():
    for givens, verdict in [(MULTIPLE, "multiple"), ("11" + "." * 14, "unsolvable")]:
        with pytest.raises(ValueError, match=f"needs a unique puzzle, and this one is {verdict}"):
            Puzzle(givens).to_sudokupad()
    with pytest.raises(TimeoutError, match="needs the verified solution"):
        Puzzle("." * 625).to_sudokupad(timeout=1e-6)


@pytest.mark.parametrize(
    "puzzle", [UNIQUE, ninefold.generate(variant="killer", size=6, seed=2)[0]], ids=["9x9", "killer"]
)
def test_hints_finish_a_game(puzzle):
    solution, entries = ninefold.solve(puzzle).solution, {}
    size = Puzzle(puzzle).size
    for _ in range(str(puzzle).count(".")):
        cell, digit = ninefold.hint(puzzle, entries=entries).placement
        assert cell not in entries
        assert solution[(int(cell[1]) - 1) * size + int(cell[3]) - 1] == str(digit)
        entries[cell] = digit
    assert ninefold.hint(puzzle, entries=entries).solved
    assert ninefold.hint(puzzle, entries={**entries, cell: digit % size + 1}).mistakes == [cell]


WRONG = "13.4..1..3..4..3"


@pytest.mark.parametrize(
    "play",
    [
        {"entries": WRONG},
        {"entries": ".3" + "." * 14},
        {"entries": cells(WRONG).reshape(4, 4)},
        {"entries": cells(WRONG).astype(float).tolist()},
        {"entries": Puzzle(WRONG)},
        {"entries": {"r1c2": np.int64(3)}},
        {"notes": {"r1c2": {3, 4}, "r1c3": [2, 3]}},
        {"notes": [[], {3}, *[[]] * 14]},
        {"notes": [[[], [3], [], []], *[[[]] * 4] * 3]},
    ],
    ids=str,
)
def test_a_mistake_is_named_however_the_game_comes(play):
    for given in (SMALL, cells(SMALL), Puzzle(SMALL), {"givens": SMALL}):
        found = ninefold.hint(given, **play)
        assert (found.mistakes, found.placement, found.steps) == (["r1c2"], None, [])


def test_a_hint_is_that_of_the_command():
    game = {"givens": SMALL, "entries": {"r1c2": 2}, "notes": {"r2c1": {2, 3}}}
    found = pickle.loads(pickle.dumps(ninefold.hint(game)))
    [row] = rows("hint", json.dumps(game, default=list))
    assert found.placement == (row["placement"]["cell"], row["placement"]["digit"])
    assert [step.text for step in found.steps] == [step["text"] for step in row["steps"]]
    assert str(found).splitlines() == [row["text"], *(step["text"] for step in row["steps"])]
    assert found._repr_html_().count("<svg") == len(found.steps) > 0


def test_a_game_that_is_as_long_as_a_line_keeps_its_entries():
    assert ninefold.hint(json.dumps({"givens": SMALL, "entries": WRONG}).ljust(81)).mistakes == ["r1c2"]


@pytest.mark.parametrize("resume", [False, True])
def test_a_record_keeps_its_game_or_says_that_it_has_lost_it(resume, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps({"givens": SMALL, "entries": WRONG}))
    [record] = ninefold.read(path, resume=resume)
    for game in (record, path, path.read_text()):
        assert ninefold.hint(game).mistakes == ["r1c2"]
        with pytest.raises(ValueError, match="of its own"):
            ninefold.hint(game, notes={"r2c1": [3]})
    with pytest.raises(ValueError, match="loses its game"):
        ninefold.hint(pickle.loads(pickle.dumps(record)))


@pytest.mark.parametrize(
    ("puzzle", "play", "words"),
    [
        (MULTIPLE, {}, "more than one solution"),
        (SMALL, {"entries": {"r1c2": 7}}, "1 to 4"),
        (SMALL, {"entries": {"r7c7": 1}}, "r7c7"),
        (SMALL, {"entries": UNIQUE}, "4x4"),
        (SMALL, {"notes": {(0, 1): [3]}}, "expected a cell"),
        (SMALL, {"notes": "34"}, "must be a dict"),
        (SMALL, {"notes": [[3]]}, "expected 16"),
        ([SMALL, SMALL], {}, "expected one puzzle"),
    ],
)
def test_a_game_that_has_no_hint_says_why(puzzle, play, words):
    with pytest.raises(ValueError, match=words):
        ninefold.hint(puzzle, **play)


def test_a_hint_keeps_its_timeout():
    with pytest.raises(TimeoutError):
        ninefold.hint(ENDLESS, engines="backtrack", timeout=0.05)
