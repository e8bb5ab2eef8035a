//! Whole books: ours read back, and answers paired with their puzzles.

use super::{PUZZLE, SOLUTION, file, grid, records, titled};
use crate::boards::{KINDS, board_with};
use crate::support::{data, ninefold, run};
use arbitrary::Unstructured;
use itertools::{Itertools, iproduct};
use ninefold::{Arrangement, Booklet, Cage, Cell, Constraint, Grid, Puzzle, ReadOptions, Rules};
use serde_json::Value;
use std::path::Path;

/// A full grid of a board, from the digit for each row and column.
fn filled(rules: &Rules, digit: impl Fn(usize, usize) -> usize) -> Grid {
    let mut grid = Grid::blank(&rules.geometry());
    rules.geometry().cells().for_each(|cell| grid.set(cell, 1 + digit(cell.row(), cell.column()) as u8).unwrap());
    grid
}

/// The solution with blanks so far apart that it stays the only one.
fn posed(solution: Grid, rules: Rules) -> (Puzzle, Grid) {
    let mut givens = solution.clone();
    let is_blank = |cell: &Cell| solution.get(*cell) == Some(1) || (cell.row(), cell.column()) == (1, 1);
    rules.geometry().cells().filter(is_blank).for_each(|cell| givens.set(cell, 0).unwrap());
    (Puzzle::with_rules(givens, rules).unwrap(), solution)
}

/// Two classics, a 6x6, a jigsaw, a killer and a Samurai.
fn mixed() -> Vec<(Puzzle, Grid)> {
    let nine = |row: usize, column: usize| (row % 3 * 3 + row / 3 + column) % 9;
    let (classic, six, samurai) =
        (Rules::classic(9).unwrap(), Rules::boxes(3, 2).unwrap(), Arrangement::Samurai.rules());
    let jigsaw = Rules::jigsaw(&Vec::from_iter("AAABBAABBBCCCDDCCDDDEEEEE".chars())).unwrap();
    let solution: Grid = SOLUTION.parse().unwrap();
    let shapes = [&[(0, 0), (0, 1), (1, 0)][..], &[(0, 2), (1, 1), (1, 2), (2, 2)], &[(2, 0)]];
    let cage = |((top, left), shape): ((u8, u8), &[(u8, u8)])| {
        let cells = shape.iter().map(|(row, column)| Cell::new(top + row, left + column)).collect_vec();
        Constraint::Cage(Cage::new(cells.iter().map(|&cell| u32::from(solution.get(cell).unwrap())).sum(), cells))
    };
    let killer =
        classic.clone().with_constraints(iproduct!(iproduct!([0, 3, 6], [0, 3, 6]), shapes).map(cage)).unwrap();
    vec![
        (Puzzle::new(PUZZLE.parse().unwrap()).unwrap(), solution.clone()),
        posed(filled(&classic, nine), classic),
        posed(filled(&six, |row, column| (column % 2 * 3 + column / 2 + row) % 6), six),
        posed(filled(&jigsaw, |row, column| (row * 3 + column) % 5), jigsaw),
        posed(solution, killer),
        posed(filled(&samurai, nine), samurai),
    ]
}

fn booklet(entries: &[(Puzzle, Grid)], trim: &str) -> Booklet {
    let mut booklet = Booklet::new("Mixed").trim(trim.parse().unwrap());
    entries.iter().for_each(|(puzzle, answer)| booklet.add("", puzzle, Ok(answer)));
    booklet
}

fn read_back(pdf: Vec<u8>) -> Vec<(Puzzle, Grid)> {
    records(pdf).iter().map(|it| (it.puzzle().unwrap().clone(), it.stated_solution().unwrap().unwrap())).collect()
}

/// The id, the kind and the message of each finding about these files, each of which must name its page.
fn audit(files: &[Vec<u8>]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let names = Vec::from_iter((0..files.len()).map(|at| format!("{at}.pdf")));
    names.iter().zip(files).for_each(|(name, file)| std::fs::write(folder.path().join(name), file).unwrap());
    let (status, out, _) = run(ninefold(["audit", "--format", "jsonl"]).args(&names).current_dir(folder.path()));
    assert_eq!(status, i32::from(!out.is_empty()));
    let words = |row: Value| {
        let text = |key: &str| row[key].as_str().unwrap_or("-").to_owned();
        format!("{} on {}: {}: {}", text("id"), row["page"].as_u64().unwrap(), text("finding"), text("message"))
    };
    out.lines().map(|line| words(serde_json::from_str(line).unwrap())).collect()
}

#[test]
fn a_mixed_book_reads_back_to_the_same_puzzles_and_answers() {
    for trim in ["6x9in", "a4"] {
        assert_eq!(read_back(booklet(&mixed(), trim).pdf().unwrap()), mixed(), "{trim}");
    }
    assert_eq!(read_back(booklet(&mixed(), "a4").per_page(4).pdf().unwrap()), mixed());
}

#[test]
fn the_audit_of_a_mixed_book_finds_a_wrong_answer_and_two_swapped_ones() {
    let mut entries = mixed();
    assert_eq!(audit(&[booklet(&entries, "6x9in").per_page(1).pdf().unwrap()]), [""; 0]);
    (entries[0].1, entries[1].1) = (entries[1].1.clone(), entries[0].1.clone());
    entries[5].1.set(Cell::new(0, 0), 7).unwrap();
    let findings = audit(&[booklet(&entries, "6x9in").per_page(1).pdf().unwrap()]);
    let expected = [
        // The book prints each puzzle's own givens among the digits of the other's answer.
        "1 on 1: wrong_solution: the stated solution is wrong in r1c1, r1c5, r1c6, r1c7, r1c9, r2c1, r2c2, r2c3 and 37 more",
        "2 on 2: wrong_solution: the stated solution is wrong in r1c1, r2c2, r2c7, r3c4, r4c9, r5c6, r6c3, r7c8 and 2 more",
        "6 on 6: wrong_solution: the stated solution is wrong in r1c1",
    ];
    assert_eq!(findings.iter().map(|it| it.split_once("; the answer is on page ").unwrap().0).collect_vec(), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn chromiums_print_of_a_mixed_book_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("book.html"), booklet(&mixed(), "6x9in").html()).unwrap();
    let options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--print-to-pdf=book.pdf", "book.html"];
    assert!(
        std::process::Command::new("chromium").args(options).current_dir(&folder).output().unwrap().status.success()
    );
    assert_eq!(read_back(std::fs::read(Path::join(folder.path(), "book.pdf")).unwrap()), mixed());
}

/// Three puzzles that are no disguises of each other, with their answers.
fn three() -> [(String, String); 3] {
    [0, 1, 2].map(|more: usize| {
        let relabel =
            |digit: char| digit.to_digit(10).map_or('.', |digit| char::from(b'1' + (digit as u8 + 3 * more as u8) % 9));
        let line = [&SOLUTION[..1], &PUZZLE[1..80], "8"].concat();
        let line = [PUZZLE, &line, &[&SOLUTION[..9], &PUZZLE[9..]].concat()][more].to_owned();
        (line.chars().map(relabel).collect(), SOLUTION.chars().map(relabel).collect())
    })
}

/// Pages with those titles, for the three puzzles in turn and then for the answers that are named by their place.
fn book(titles: &[&str], answers: &[(&str, usize)]) -> Vec<u8> {
    let puzzles = titles.iter().zip(three()).map(|(title, (puzzle, _))| titled(title, &puzzle));
    file::of_pages(&puzzles.chain(answers.iter().map(|&(title, at)| titled(title, &three()[at].1))).collect_vec())
}

const NUMBERED: [&str; 3] = ["Puzzle 1", "Puzzle 2", "Puzzle 3"];

#[test]
fn answers_go_by_their_numbers_and_otherwise_by_their_givens() {
    assert_eq!(audit(&[book(&NUMBERED, &[("3", 2), ("Answer 1", 0), ("No. 2", 1)])]), [""; 0]);
    assert_eq!(audit(&[book(&["", "", ""], &[("", 2), ("", 0), ("", 1)])]), [""; 0]);
    assert_eq!(
        audit(&[book(&["Easy 1", "Easy 2", "Hard 1"], &[("Hard 1", 2), ("Easy 1", 0), ("Easy 2", 1)])]),
        [""; 0]
    );
    assert_eq!(audit(&[book(&NUMBERED, &[])]), [""; 0]);
}

#[test]
fn a_title_is_known_by_the_number_in_which_it_differs_from_the_others() {
    let styles = [
        ("Sudoku 2024 no N", "Solution N"),
        ("Vol. 2 / N", "N"),
        ("Sudoku 9 x 9 - N", "N"),
        ("Puzzle-N", "Solution N"),
        ("E00N", "E00N"),
        ("2024-03-0N", "Answer for 2024-03-0N"),
    ];
    for (puzzle, answer) in styles {
        let [puzzles, answers] = [puzzle, answer].map(|style| ["1", "2", "3"].map(|n| style.replace('N', n)));
        let puzzles = puzzles.each_ref().map(|title| title.as_str());
        let with =
            |order: [usize; 3]| audit(&[book(&puzzles, &answers.iter().map(|it| &**it).zip(order).collect_vec())]);
        assert_eq!(with([0, 1, 2]), [""; 0], "{puzzle}");
        let swapped = with([2, 1, 0]);
        assert!(swapped.len() == 2 && swapped.iter().all(|it| it.contains("belongs to the puzzle")), "{swapped:?}");
    }
}

#[test]
fn an_answer_may_leave_out_the_givens() {
    let filling = String::from_iter(PUZZLE.chars().zip(SOLUTION.chars()).map(|(given, digit)| match given {
        '.' => digit,
        _ => '.',
    }));
    let record = records(file::of_pages(&[grid(PUZZLE), grid(&filling)])).into_iter().exactly_one().unwrap();
    assert_eq!(record.stated_solution().unwrap().unwrap().to_string(), SOLUTION);
    let wrong = file::of_pages(&[grid(PUZZLE), titled("Solution", &filling.replacen('6', "7", 1))]);
    assert_eq!(
        audit(&[wrong]),
        ["- on 1: wrong_solution: the stated solution is wrong in r1c1; the answer is on page 2"]
    );
}

#[test]
fn the_finding_about_a_grid_in_doubt_has_its_reading_and_its_cages() {
    let by_shape = PUZZLE.chars().map(|sign| sign.to_digit(10).map_or('.', |digit| char::from(b'a' + digit as u8 - 1)));
    let (blot, cage) = ("108 347 m 122 347 l 115 363 l f", "q [2 2] 0 d 0.5 w 103 223 54 24 re S Q");
    let digits = super::digits(&String::from_iter(by_shape)) + &super::text(104.0, 241.0, 7.0, "i");
    let file = file::of_pages(&[format!("{} {} {blot} {cage}", super::lines(), digits.replace("/F", "/H"))]);
    let sent = ninefold::Auditor::new().examine(ninefold::Position::default(), &records(file)).unwrap().to_bytes();
    let findings = ninefold::Audit::new().add(ninefold::PartialAudit::from_bytes(&sent).unwrap());
    let row: Value = serde_json::from_str(&findings[0].to_json()).unwrap();
    assert_eq!((&row["puzzle"], &row["puzzle_as_read"]), (&Value::Null, &PUZZLE.into()));
    assert_eq!((&row["doubtful"], &row["from_picture"]), (&["r1c1"].as_slice().into(), &true.into()));
    assert_eq!(row["rules"]["cages"][0]["sum"], 9);
}

#[test]
fn the_audit_finds_missing_misnumbered_swapped_and_spare_answers_and_repeats() {
    let missing = book(&NUMBERED, &[("1", 0), ("3", 2)]);
    assert_eq!(audit(&[missing]), ["Puzzle 2 on 2: missing_solution: no answer was found for it"]);
    let misnumbered = book(&NUMBERED, &[("1", 0), ("Answer 3", 1), ("3", 2)]);
    let expected = "Puzzle 2 on 2: wrong_solution: its answer is misnumbered, as \"Answer 3\"; the answer is on page 5";
    assert_eq!(audit(&[misnumbered]), [expected]);
    let swapped = [
        "Puzzle 1 on 1: wrong_solution: the stated solution belongs to the puzzle on page 3 (Puzzle 3); the answer is on page 4",
        "Puzzle 3 on 3: wrong_solution: the stated solution belongs to the puzzle on page 1 (Puzzle 1); the answer is on page 6",
    ];
    assert_eq!(audit(&[book(&NUMBERED, &[("1", 2), ("2", 1), ("3", 0)])]), swapped);
    let spare = book(&NUMBERED[..1], &[("1", 0), ("2", 1)]);
    assert!(
        audit(std::slice::from_ref(&spare))[0]
            .starts_with("2 on 3: invalid: page 3: this full grid is the answer to no puzzle")
    );
    assert_eq!(records(spare).len(), 1);
    let holed = file::of_pages(&[grid(PUZZLE), grid(&SOLUTION.replacen('6', ".", 1))]);
    assert_eq!(
        audit(&[holed]),
        ["- on 1: wrong_solution: the stated solution is wrong in r1c1; the answer is on page 2"]
    );
    assert_eq!(
        audit(&[file::of_pages(&[grid(PUZZLE), grid(PUZZLE)])]),
        ["- on 2: duplicate: repeats a puzzle on page 1"]
    );
}

#[test]
fn answers_may_be_in_the_file_before_or_after() {
    let (puzzles, answers) = (book(&NUMBERED, &[]), book(&[], &[("1", 0), ("2", 1)]));
    let missing = ["Puzzle 3 on 3: missing_solution: no answer was found for it"];
    assert_eq!(audit(&[puzzles.clone(), answers.clone()]), missing);
    assert_eq!(audit(&[answers, puzzles]), missing);
    let strangers = audit(&[book(&NUMBERED[..1], &[]), book(&[], &[("1", 2)])]);
    assert!(strangers.len() == 1 && strangers[0].contains("the answer to no puzzle"), "{strangers:?}");
}

#[test]
fn a_row_has_its_page_and_reads_back() {
    let (status, out, _) =
        run(ninefold(["verify", "--format", "jsonl"]).stdin(file::of_pages(&["", &titled("No. 7", PUZZLE)])));
    let row: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &row["page"], &row["id"], &row["verdict"]), (0, &2.into(), &"No. 7".into(), &"unique".into()));
    assert_eq!(run(ninefold(["convert", "--to", "line"]).stdin(out)).1.trim_end().get(..81), Some(PUZZLE));
}

/// The puzzle that a book of this one reads back as, unless either step is refused.
fn through_a_book(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut booklet = Booklet::new("").per_page(1);
    booklet.add("", puzzle, Err("unknown"));
    let reader = ReadOptions::new().read("a.pdf", std::io::Cursor::new(booklet.pdf().ok()?)).unwrap();
    reader.flatten().find_map(|record| record.puzzle().ok().cloned())
}

#[test]
fn a_board_with_any_kind_of_constraint_is_read_whole_or_not_at_all() {
    let mut read_whole = Vec::new();
    for (seed, kind) in (1u32..).zip(KINDS) {
        let bytes = Vec::from_iter((0..4096u32).map(|at| ((at + 4096 * seed).wrapping_mul(2_654_435_761) >> 13) as u8));
        let puzzle = board_with(&mut Unstructured::new(&bytes), (2, 3), &[kind]).unwrap();
        let Some(read) = through_a_book(&puzzle) else { continue };
        assert_eq!(read, puzzle, "{kind}");
        read_whole.extend((!puzzle.rules().is_classic()).then_some(kind));
    }
    assert_eq!(read_whole, ["cage"]);
}

#[test]
#[ignore = "needs the reference data"]
fn no_published_variant_is_misread_from_its_book() {
    let corpus = std::fs::read_to_string(data("variants/corpus.jsonl")).unwrap();
    let texts =
        corpus.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["text"].as_str().unwrap().to_owned());
    let puzzles =
        texts.filter_map(|text| ReadOptions::new().ignore_unread(true).parse(&text).ok()?.puzzle().ok().cloned());
    let (mut read_whole, mut misread) = (0, 0);
    for (puzzle, read) in puzzles.filter_map(|puzzle| through_a_book(&puzzle).map(|read| (puzzle, read))) {
        if read == puzzle {
            read_whole += 1;
        } else {
            misread += 1;
            println!("{:?} was read as {:?}", puzzle.rules().summary(), read.rules().summary());
        }
    }
    println!("{read_whole} read back whole");
    assert!(read_whole > 0 && misread == 0);
}
