//! A setter's draft: further clues, the mended puzzle, and the link to play.

use crate::boards::{KINDS, board_with};
use crate::support::{ninefold, run, seeded};
use arbitrary::Unstructured;
use itertools::{Itertools, iproduct};
use ninefold::internal::is_solution;
use ninefold::{Cage, Cell, Constraint, Engine, Form, Grid, Puzzle, PuzzleWriter, ReadOptions, Record, Rules};
use ninefold::{Verdict, Verifier};
use proptest::prelude::*;
use serde_json::{Value, json};

const SOLUTION: &str = "1234341221434321";

fn native() -> Verifier {
    Verifier::new().engines([Engine::Native])
}

fn solution() -> Grid {
    SOLUTION.parse().unwrap()
}

fn edges() -> Vec<[Cell; 2]> {
    let across = iproduct!(0..4, 0..3).map(|(row, column)| [Cell::new(row, column), Cell::new(row, column + 1)]);
    across
        .chain(iproduct!(0..3, 0..4).map(|(row, column)| [Cell::new(row, column), Cell::new(row + 1, column)]))
        .collect()
}

fn draft(givens: &str, constraints: impl IntoIterator<Item = Constraint>) -> Puzzle {
    let rules = Rules::classic(4).unwrap().with_constraints(constraints).unwrap();
    Puzzle::with_rules(format!("{givens:.<16}").parse().unwrap(), rules).unwrap()
}

fn only_solution(puzzle: &Puzzle) -> Option<Grid> {
    if let Verdict::Unique(solution) = native().verify(puzzle).unwrap().into_verdict() { Some(solution) } else { None }
}

fn dots(cells: [Cell; 2]) -> [Constraint; 2] {
    [Constraint::Difference { cells, difference: 1 }, Constraint::Ratio { cells, ratio: 2 }]
}

fn letters(cells: [Cell; 2]) -> [Constraint; 1] {
    [Constraint::Xv { cells, sum: 5 }]
}

/// Those of the marks that are true of the solution.
fn true_marks<const N: usize>(marks: fn([Cell; 2]) -> [Constraint; N]) -> Vec<Constraint> {
    edges().into_iter().flat_map(marks).filter(|mark| is_solution(&draft("", [mark.clone()]), &solution())).collect()
}

/// The marks, and the rule that all of their sort are given, as a setter's program would state it.
fn all_given(marks: &[Constraint]) -> Vec<Constraint> {
    let except = || marks.iter().map(|mark| mark.cells().try_into().unwrap()).collect();
    let negatives = match marks[0] {
        Constraint::Xv { .. } => vec![Constraint::NoXv { sum: 5, except: except() }],
        _ => vec![
            Constraint::NoDifference { difference: 1, except: except() },
            Constraint::NoRatio { ratio: 2, except: except() },
        ],
    };
    [marks, &negatives].concat()
}

fn command(arguments: &str, input: &str) -> (i32, String, String) {
    run(ninefold(arguments.split('|')).stdin(input.to_owned()))
}

fn only_record(text: &str) -> Record {
    let records = ReadOptions::new().read("text", std::io::Cursor::new(text.to_owned())).unwrap();
    records.map(Result::unwrap).exactly_one().ok().unwrap()
}

#[test]
fn under_a_negative_constraint_a_mark_is_needless_only_if_it_can_be_rubbed_out() {
    for (marks, spare) in [(true_marks(dots), 8), (true_marks(letters), 0)] {
        let givens = &SOLUTION[..11];
        let needless = native().needless(&draft(givens, all_given(&marks))).unwrap();
        let can_go = |gone: &&Constraint| {
            let rest = marks.iter().filter(|mark| mark != gone).cloned().collect_vec();
            only_solution(&draft(givens, all_given(&rest))) == Some(solution())
        };
        let listed = needless.constraints().iter().filter(|clue| !clue.cells().is_empty()).collect_vec();
        assert_eq!(listed, marks.iter().filter(can_go).sorted().collect_vec());
        // Between a 1 and a 2 both dots stand, and either may go.
        assert_eq!(listed.len(), spare);
    }
}

#[test]
fn the_table_of_needless_clues_reads_back() {
    let kropki = draft(&SOLUTION[..11], all_given(&true_marks(dots)));
    let killer =
        draft(&SOLUTION[..11], [Constraint::Cage(Cage::new(5, edges()[1])), Constraint::Odd { cell: Cell::new(0, 0) }]);
    for puzzle in [draft("1..4..1..3..4..3", []), kropki, killer] {
        let table = command("needless|--format|csv", &puzzle.to_json()).1;
        assert!(table.contains(",unique,"), "{table}");
        assert_eq!(only_record(&table).puzzle(), Ok(&puzzle), "{table}");
    }
}

/// The single constraints that are suggested, in order.
fn suggested(puzzle: &Puzzle) -> Vec<Constraint> {
    let suggestions = native().suggest(puzzle).unwrap();
    assert!(suggestions.is_complete());
    let single = suggestions.further_clues().iter().filter_map(|repair| repair.constraints().iter().exactly_one().ok());
    single.cloned().sorted().collect()
}

#[test]
fn every_dot_that_would_do_is_suggested() {
    let marks = true_marks(dots);
    let mut offered = 0;
    for (givens, step) in iproduct!(["", "1", "1....4"], 2..6) {
        let kept = marks.iter().step_by(step).cloned().collect_vec();
        let free = edges().into_iter().filter(|edge| kept.iter().all(|dot| dot.cells() != edge)).flat_map(dots);
        let would_do =
            free.filter(|dot| only_solution(&draft(givens, [&kept[..], std::slice::from_ref(dot)].concat())).is_some());
        let puzzle = draft(givens, kept.clone());
        if only_solution(&puzzle).is_none() {
            let found = suggested(&puzzle);
            assert_eq!(found, would_do.sorted().collect_vec(), "{}", puzzle.to_json());
            offered += found.len();
        }
    }
    assert!(offered > 10, "{offered}");
}

#[test]
fn a_dot_that_was_forgotten_under_a_negative_constraint_is_found() {
    let mut marks = true_marks(dots);
    let whole = draft("1", all_given(&marks));
    let forgotten = marks.remove(marks.iter().position(|dot| dot.cells() == edges()[1]).unwrap());
    let suggestions = native().suggest(&draft("1", all_given(&marks))).unwrap();
    let repair = suggestions.further_clues().iter().find(|repair| repair.constraints() == [forgotten.clone()]).unwrap();
    assert_eq!((repair.to_string().as_str(), repair.puzzle()), ("add a white dot on r1c2 r1c3", &whole));
}

/// Cages of two cells on those edges, with the sums of the solution.
fn killer(cages: &[usize]) -> Vec<Constraint> {
    let cage = |&at: &usize| {
        let cells = edges()[at];
        Constraint::Cage(Cage::new(cells.iter().map(|&cell| u32::from(solution().get(cell).unwrap())).sum(), cells))
    };
    cages.iter().map(cage).collect()
}

#[test]
fn every_cage_of_two_cells_that_would_do_is_suggested() {
    let cages = killer(&[0, 2, 20]);
    let is_free = |edge: &[Cell; 2]| cages.iter().all(|cage| !cage.cells().iter().any(|cell| edge.contains(cell)));
    let options =
        iproduct!(edges().into_iter().filter(is_free), 3..=7).map(|(edge, sum)| Constraint::Cage(Cage::new(sum, edge)));
    let would_do =
        options.filter(|cage| only_solution(&draft("", [&cages[..], std::slice::from_ref(cage)].concat())).is_some());
    let found = suggested(&draft("", cages.clone())).into_iter().filter(|cage| cage.cells().len() == 2).collect_vec();
    assert!(!found.is_empty());
    assert_eq!(found, would_do.sorted().collect_vec());
}

#[test]
fn a_wide_open_killer_is_offered_cages_that_lead_to_its_solution_before_givens() {
    let puzzle = draft("", killer(&[0]));
    let suggestions = native().suggest_towards(&puzzle, Some(&solution()), ninefold::Symmetry::None).unwrap();
    let first = suggestions.ranked(Some(&solution()))[0];
    assert!(first.changes().is_empty() && first.constraints().len() > 1, "{first}");
    assert_eq!(only_solution(first.puzzle()), Some(solution()));
    let cells = first.puzzle().rules().constraints().iter().flat_map(Constraint::cells);
    assert!(cells.into_iter().all_unique(), "{first}");
}

#[test]
fn a_suggestion_is_written_out_by_its_place_or_its_words() {
    let mut record: Value = serde_json::from_str(&draft("", killer(&[0, 2, 20])).to_json()).unwrap();
    record["id"] = "Dominoes".into();
    let text = record.to_string();
    let row: Value = serde_json::from_str(&command("verify|--suggest|--format|jsonl", &text).1).unwrap();
    let second = &row["suggestions"][1];
    let expected = only_record(second["puzzle"].as_str().unwrap());
    for choice in ["2", second["text"].as_str().unwrap()] {
        let (status, mended, _) = command(&format!("convert|--to|json|--mend|{choice}"), &text);
        let mended = only_record(&mended);
        assert_eq!((status, mended.puzzle(), mended.id()), (0, expected.puzzle(), Some("Dominoes".into())));
    }
    let (status, out, error) = command("convert|--to|line|--mend|1", "1..4..1..3..4..3\n1111111111111111\n");
    assert!(status == 1 && out == "1..4..1..3..4..3\n" && error.contains("left out: it is unsolvable"), "{error}");
}

/// The JSON in a link to SudokuPad.
fn unpacked(link: &str) -> Value {
    let packed = link.trim().strip_prefix("https://sudokupad.app/fpuzzles").unwrap().replace("%2F", "/");
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&packed).unwrap()).unwrap()).unwrap()
}

#[test]
fn a_link_to_play_has_title_author_rules_and_the_true_solution() {
    let puzzle = draft(&SOLUTION[..11], killer(&[1, 7]));
    let mut record: Value = serde_json::from_str(&puzzle.to_json()).unwrap();
    record["id"] = "Dominoes & <more>".into();
    let (status, link, _) = command("convert|--to|sudokupad|--author|A. Setter", &record.to_string());
    let (data, back) = (unpacked(&link), only_record(&link));
    assert_eq!((status, &data["title"], &data["author"]), (0, &record["id"], &json!("A. Setter")));
    assert_eq!(
        data["ruleset"],
        "Fill the grid so that every row, column and 2x2 box holds the digits 1 to 4.\n\
         The digits in a dashed cage add up to the number in its corner.\nNo digit repeats in a cage."
    );
    assert_eq!((back.puzzle(), back.stated_solution()), (Ok(&puzzle), Some(Ok(solution()))));
    assert_eq!(command("convert|--to|sudokupad", &link).1, link);

    record["solution"] = "2134341221434321".into();
    let (status, link, error) = command("convert|--to|sudokupad", &record.to_string());
    assert!(status == 1 && error.contains("stated solution is wrong"), "{error}");
    assert_eq!(only_record(&link).stated_solution(), Some(Ok(solution())));

    let (status, link, error) = command("convert|--to|sudokupad", "1..4............");
    assert!(status == 1 && error.contains("left out: the puzzle is multiple") && link.is_empty(), "{error}");
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn a_link_to_play_reads_back_with_the_words_for_any_kind(bytes in proptest::collection::vec(any::<u8>(), 1500)) {
        let mut linked = 0;
        for kind in KINDS {
            let puzzle = board_with(&mut Unstructured::new(&bytes), (2, 2), &[kind]).unwrap();
            let link = |form: Form| {
                let mut writer = PuzzleWriter::new(Vec::new(), form);
                writer.write(&puzzle).ok().map(|()| only_record(&String::from_utf8(writer.finish().unwrap()).unwrap()))
            };
            let (play, edit) = (link(Form::SudokuPad), link(Form::Fpuzzles));
            prop_assert_eq!(play.as_ref().map(|it| it.puzzle().unwrap()), edit.as_ref().map(|it| it.puzzle().unwrap()));
            linked += usize::from(play.is_some());
        }
        prop_assert!(linked > KINDS.len() / 2);
    }
}
