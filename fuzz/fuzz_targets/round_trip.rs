//! Every form reads back as the puzzle that was written, or refuses to write it.

#![no_main]

use libfuzzer_sys::{arbitrary::Unstructured, fuzz_target};
use ninefold::{Count, Engine, Form, Puzzle, PuzzleWriter, ReadOptions, Verifier};
use ninefold_fuzz::{TIMEOUT, small_board};
use std::io::Cursor;

const FORMS: [Form; 9] = [
    Form::Line,
    Form::Grid,
    Form::Numbers,
    Form::Json,
    Form::JsonFlat,
    Form::JsonNested,
    Form::Csv,
    Form::Marks,
    Form::Fpuzzles,
];

fn round_trip(puzzle: &Puzzle, form: Form) -> Option<Puzzle> {
    let mut writer = PuzzleWriter::new(Vec::new(), form);
    let written = writer.write(puzzle);
    assert_eq!(written.is_err(), form.would_lose(puzzle).is_some());
    written.ok()?;
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    let records: Vec<_> = ReadOptions::new().read("input", Cursor::new(text.clone())).unwrap().collect();
    match &records[..] {
        [Ok(record)] if record.puzzle().is_ok() => record.puzzle().ok().cloned(),
        _ => panic!("{form:?} wrote\n{text}\nwhich reads as {records:?}"),
    }
}

/// A link may state a rule in other words, so the two are compared by their numbers of solutions.
fn check_same_meaning(puzzle: &Puzzle, back: &Puzzle) {
    const MORE_THAN_ANY_4X4_HAS: u64 = 600;
    assert_eq!(back.givens(), puzzle.givens());
    let verifier = Verifier::new().engines([Engine::Native]).timeout(TIMEOUT);
    let counts = [puzzle, back].map(|each| verifier.count(each, MORE_THAN_ANY_4X4_HAS).unwrap().count());
    let is_undecided = counts.iter().any(|count| matches!(count, Count::Undecided { .. }));
    assert!(is_undecided || counts[0] == counts[1], "{} reads back as {}", puzzle.to_json(), back.to_json());
}

fuzz_target!(|data: &[u8]| {
    let mut bytes = Unstructured::new(data);
    let (Ok(&form), Ok(puzzle)) = (bytes.choose(&FORMS), small_board(&mut bytes)) else { return };
    let Some(back) = round_trip(&puzzle, form) else { return };
    // Marks are written less those that the givens rule out, so only the board is sure to be the same.
    if form == Form::Marks && puzzle.rules().constraints().iter().any(|rule| rule.name() == "marks") {
        assert_eq!(back.rules().box_shape(), puzzle.rules().box_shape());
    } else if form == Form::Fpuzzles {
        check_same_meaning(&puzzle, &back);
    } else {
        assert_eq!(back, puzzle, "{form:?}");
    }
});
