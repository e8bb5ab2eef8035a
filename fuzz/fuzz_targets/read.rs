//! Any bytes, into detection or into the reader that the first byte picks. Nothing may panic, every error must point
//! into its snippet, and every record must bear being looked at and written back. After a first byte of `+`, a puzzle on
//! a line after the text must be read or reported, unless the text has made a comment, a string or a column of it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold::{Form, Grid, Invalid, NamedRule, Puzzle, PuzzleWriter, ReadOptions, RecordWriter};
use std::io::Cursor;

fn options(selector: u8) -> ReadOptions {
    let options = ReadOptions::new();
    let layout = |name: &str| ReadOptions::new().layout(name.parse().unwrap());
    match selector {
        b'l' => layout("line"),
        b'g' => layout("grid"),
        b'c' => layout("csv"),
        b'j' => layout("json"),
        b'x' => layout("xml"),
        b'm' => layout("marks"),
        b'b' => options.box_shape(3, 2),
        b's' => options.symbols("WORD"),
        b'k' => options.column("puzzle"),
        b'd' => options.rule(NamedRule::Diagonals),
        b'w' => options.charset("windows-1251"),
        b'r' => options.range("B2:J10"),
        b'i' => options.ignore_unread(true),
        b'a' => options.answers("answer"),
        b'u' => options.resume(true),
        b'p' => options.part(1, 2),
        _ => options,
    }
}

fn check_printable(message: &impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}

fn check_place(invalid: &Invalid) {
    check_printable(invalid);
    if let Some((text, span)) = invalid.snippet() {
        assert!(text.get(span).is_some(), "{invalid:?}");
    }
}

/// A puzzle that the fuzzer will not hit upon by itself.
const PLANTED: &str = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";

fn check_accounted_for(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    // Markup, quotes and brackets may take the line in.
    if text.contains(['<', '"', '\'', '{', '[']) || text.contains("/*") {
        return;
    }
    let mut reader = ReadOptions::new().read("input", Cursor::new(format!("{text}\n{PLANTED}\n"))).unwrap();
    let is_accounted_for = reader.any(|outcome| {
        let Ok(record) = outcome else { return true };
        let is_planted = |grid: &Grid| grid.to_string() == PLANTED;
        let is_part_of_more = record.text().contains(PLANTED) && record.text().trim() != PLANTED;
        record.puzzle().map_or(true, |puzzle| is_planted(puzzle.givens())) || is_part_of_more
    });
    assert!(is_accounted_for, "a board was passed over after\n{text}");
}

// The fuzzer's own hook would abort on the panics of the xlsx and Parquet parsers, which the reader turns into errors.
// A panic that gets out is still a crash.
fuzz_target!(init: drop(std::panic::take_hook()), |data: &[u8]| {
    let Some((&selector, bytes)) = data.split_first() else { return };
    match selector {
        b'+' => check_accounted_for(bytes),
        b'1' => check_one_record(&String::from_utf8_lossy(bytes)),
        _ => check_records(selector, bytes),
    }
});

/// The ways in for text that should be one record.
fn check_one_record(text: &str) {
    let record = ReadOptions::new().parse(text);
    if let Ok(puzzle) = text.parse::<Puzzle>() {
        assert_eq!(record.unwrap().puzzle().ok(), Some(&puzzle));
    }
    let mut rows = text.lines().map(|line| Vec::from_iter(line.split('=').map(String::from)));
    let (names, rows) = (rows.next().unwrap_or_default(), Vec::from_iter(rows));
    let reader = ReadOptions::new().read_rows("input", names, Box::new(rows.into_iter())).unwrap();
    reader.flatten().for_each(|record| record.puzzle().err().into_iter().for_each(check_place));
}

fn check_records(selector: u8, bytes: &[u8]) {
    let mut reader = options(selector).read("input", Cursor::new(bytes.to_vec())).unwrap();
    let mut writer = RecordWriter::new(Vec::new());
    let form = if bytes.len().is_multiple_of(2) { Form::Csv } else { Form::Json };
    let mut converter = PuzzleWriter::new(Vec::new(), form);
    let (mut outcomes, mut last) = (0, (String::new(), 0));
    // Compressed input can hold any number of records.
    for outcome in reader.by_ref().take(1000) {
        outcomes += 1;
        let Ok(record) = outcome.inspect_err(check_printable) else { continue };
        assert!(record.source() != last.0 || record.line() >= last.1, "records are out of order");
        last = (record.source().into(), record.line());
        record.puzzle().err().into_iter().for_each(check_place);
        record.stated_solution().and_then(Result::err).iter().for_each(check_place);
        let _ = (record.columns(), record.answer(), record.id(), record.fields(), record.stated_clues());
        let _ = record.sheet_cell();
        let has_left_out_value = record.text().contains('\u{fdd0}');
        if let Ok(puzzle) = record.puzzle() {
            assert!(converter.write_from(puzzle, &record).is_ok() || has_left_out_value);
        }
        // Only the sheets of a workbook can differ in layout.
        assert!(writer.write(&record).is_ok() || record.source() != "input" || has_left_out_value);
    }
    assert!(outcomes > 0 || selector == b'p', "input without a puzzle must be an error");
    reader.take_notes().iter().for_each(check_printable);
    writer.finish().unwrap();
    converter.finish().unwrap();
}
