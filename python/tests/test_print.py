"""PDFs and pictures: reading them wherever a file is read, and printing books."""

import dataclasses
import io
import pickle

import pytest
from support import MULTIPLE, SMALL, UNIQUE, command_line_audit, disguised, halves, pdf_of, photo, rows, run

import ninefold
from ninefold import Puzzle


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_verdict_from_a_picture_shows_the_grid_as_read(form):
    verdict = ninefold.verify(photo(UNIQUE, form))
    assert (verdict.verdict, verdict.puzzle, verdict.puzzle_as_read) == ("unique", Puzzle(UNIQUE), UNIQUE)
    assert all(UNIQUE in shown for shown in (str(verdict), repr(verdict), verdict._repr_html_()))


def test_the_reading_stays_with_a_puzzle_wherever_it_goes(tmp_path):
    path = tmp_path / "photo.png"
    path.write_bytes(photo(UNIQUE))
    [record] = pickle.loads(pickle.dumps(list(ninefold.read(path))))
    assert (record.puzzle_as_read, record.doubtful, record.page) == (UNIQUE, (), None)
    batch = ninefold.verify([path, record, record.puzzle, UNIQUE])
    assert batch.to_dict()["puzzle_as_read"] == [UNIQUE, UNIQUE, UNIQUE, None]
    assert (batch[1].puzzle_as_read, batch[3].puzzle_as_read) == (UNIQUE, None)
    for function in (ninefold.solve, ninefold.count, ninefold.rate, ninefold.hint):
        assert function(record).puzzle_as_read == UNIQUE
    assert ninefold.verify(Puzzle(record, rule="anti-king")).puzzle_as_read == UNIQUE
    marks = ninefold.score([path], [batch.solution[0]])
    assert (marks.mark.tolist(), marks.puzzle_as_read.tolist()) == (["correct"], [UNIQUE])


def test_a_picture_in_doubt_has_no_verdict_until_it_is_mended(tmp_path):
    path = tmp_path / "photo.png"
    path.write_bytes(photo(UNIQUE, blot=1))
    [record], [row] = ninefold.read(path, ignore_unread=True), rows("verify", path)
    assert (record.puzzle, record.doubtful, record.puzzle_as_read) == (None, ("r1c2",), row["puzzle_as_read"])
    assert record.puzzle_as_read[2:] == UNIQUE[2:]
    batch = ninefold.verify([UNIQUE, pickle.loads(pickle.dumps(record))])
    assert (batch.verdict.tolist(), batch.doubtful) == (["unique", "invalid"], {1: ("r1c2",)})
    assert (batch[1].doubtful, batch.to_dict()["doubtful"]) == (("r1c2",), [None, "r1c2"])
    with pytest.raises(ValueError, match=f"r1c2.*read from the picture as {record.puzzle_as_read}"):
        ninefold.verify(record)
    [finding] = rows("audit", path)
    assert ninefold.audit(path).findings == [finding]
    # A record that was read earlier has its reading and its cells only in the message.
    keys = ("from_picture", "puzzle_as_read", "doubtful")
    assert ninefold.audit([record]).findings == [{key: finding[key] for key in finding if key not in keys}]
    assert ninefold.audit([dataclasses.replace(record, puzzle=Puzzle(UNIQUE), error=None)])


def test_a_path_stands_for_one_puzzle_and_a_string_for_none(tmp_path):
    one, two, missing = (tmp_path / name for name in ("one.txt", "two.txt", "missing.txt"))
    one.write_text(SMALL)
    two.write_text(f"{SMALL}\n{SMALL}\n")
    assert Puzzle(one, diagonals=True) == Puzzle(SMALL, diagonals=True)
    assert ninefold.verify([one, two, missing, str(one)]).verdict.tolist() == ["unique", *["invalid"] * 3]
    with pytest.raises(ValueError, match="several puzzles"):
        ninefold.verify(two)
    with pytest.raises(FileNotFoundError):
        ninefold.verify(missing)


@pytest.mark.parametrize("broken", [b"%PDF-1.4\nnothing", b"\x89PNG\r\n\x1a\nnothing"])
def test_a_damaged_file_is_an_error(broken):
    for function in (ninefold.verify, ninefold.audit, lambda given: list(ninefold.read(given))):
        with pytest.raises(ValueError, match=r"PDF|picture"):
            function(broken)


def test_a_pdf_is_read_from_a_path_an_open_file_or_its_bytes(tmp_path):
    path, content = tmp_path / "book.pdf", pdf_of([UNIQUE, MULTIPLE])
    path.write_bytes(content)
    for given in (lambda: path, lambda: io.BytesIO(content), lambda: content):
        assert [(it.page, str(it.puzzle)) for it in ninefold.read(given())] == [(1, UNIQUE), (2, MULTIPLE)]
        assert [(it["page"], it["finding"]) for it in ninefold.audit(given()).findings] == [(2, "multiple")]
    assert ninefold.verify(pdf_of([UNIQUE])).puzzle_as_read is None


@pytest.mark.parametrize("order", [1, -1])
def test_answers_come_from_the_file_before_or_after(order, tmp_path):
    paths, answers = halves(tmp_path)
    records = list(ninefold.read(paths[::order]))
    assert [(record.page, record.stated_solution) for record in records] == list(enumerate(answers, 1))
    audit = ninefold.audit(paths[::order])
    assert (audit.totals, audit.findings) == command_line_audit(*paths[::order])
    table = audit.finding_table.to_dict()
    assert (table["finding"], table["page"], table["answer_page"]) == (["wrong_solution"], [2], [2])
    assert ninefold.audit(records).findings == audit.findings
    assert ninefold.book(paths[::order]).to_html() == ninefold.book(paths[0]).to_html()
    assert ninefold.score(records, answers).correct.tolist() == [True, False, True]


def test_a_file_that_is_opened_early_fails_in_its_turn(tmp_path):
    paths, _ = halves(tmp_path)
    paths[1].write_bytes(b"%PDF-1.4\nnothing")
    records = ninefold.read(paths)
    assert [next(records).page for _ in range(3)] == [1, 2, 3]
    with pytest.raises(ValueError, match=r"second\.pdf"):
        next(records)


def test_a_record_that_was_changed_is_taken_as_it_now_is(tmp_path):
    paths, _ = halves(tmp_path)
    first, wrong, _ = ninefold.read(paths)
    assert ninefold.audit([dataclasses.replace(wrong, stated_solution=None)])
    first.fields["difficulty"] = "fiendish"
    assert "Fiendish" in ninefold.book([first]).to_html()


def test_a_book_is_the_pdf_of_the_command_and_reads_back(tmp_path):
    levels = {UNIQUE: "hard", SMALL: "easy", disguised(UNIQUE, 1): "easy"}
    path = tmp_path / "set.csv"
    path.write_text("puzzle,level\n" + "".join(f"{puzzle},{level}\n" for puzzle, level in levels.items()))
    book = ninefold.book(path, sections=["kind", "grade"], order="4x4, hard", trim="6x9in")
    options = ["--sections-by", "kind,grade", "--order", "4x4,hard", "--trim", "6x9in"]
    assert run("convert", "--to", "pdf", path, *options, "-o", tmp_path / "book.pdf").returncode == 0
    assert pickle.loads(pickle.dumps(book)).to_pdf() == book.to_pdf() == (tmp_path / "book.pdf").read_bytes()
    back = {str(record.puzzle): record.stated_solution for record in ninefold.read(book.to_pdf())}
    assert list(back) == [SMALL, UNIQUE, disguised(UNIQUE, 1)]
    assert list(back.values()) == ninefold.solve(list(back)).solution.tolist()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sections": "colour"}, "by kind or by grade"),
        ({"order": "4x4"}, "needs sections="),
        ({"sections": "kind", "order": ["killer"]}, "the order names"),
    ],
)
def test_sections_that_cannot_be_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        ninefold.book([SMALL], **options)


def test_a_book_that_cannot_be_a_pdf_is_still_a_page():
    book = pickle.loads(pickle.dumps(ninefold.book([SMALL], title="数独")))
    assert "数独" in book.to_html()
    with pytest.raises(ValueError, match="cannot be set in the PDF"):
        book.to_pdf()


@pytest.mark.parametrize(("second", "why"), [(MULTIPLE, "It has several solutions"), (UNIQUE[1:], "It is left out")])
def test_a_book_with_a_flaw_has_no_pdf(second, why):
    with pytest.warns(ninefold.ReadWarning, match=why):
        book = ninefold.book([UNIQUE, second])
    for copy in (book, pickle.loads(pickle.dumps(book))):
        with pytest.raises(ValueError, match=f"not fit to print. <puzzles>:2: {why}"):
            copy.to_pdf()


def test_the_finding_about_a_picture_in_doubt_has_its_reading(tmp_path):
    path = tmp_path / "photo.png"
    path.write_bytes(photo(UNIQUE, blot=1))
    [finding], [record] = ninefold.audit(path).findings, ninefold.read(path)
    assert (finding["puzzle_as_read"], finding["doubtful"]) == (record.puzzle_as_read, ["r1c2"])
