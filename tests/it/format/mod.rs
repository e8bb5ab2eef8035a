//! Reading: every layout, every trap, the limits, and writing back.

mod containers;
mod corrected;
mod faults;
mod files;
mod general;
mod generated;
mod indexed;
mod layouts;
mod leftovers;
mod limits;
mod overlap;
mod reference;
mod sheets;
mod writing;

use itertools::Itertools;
use ninefold::{ReadError, ReadOptions, Record};
use std::io::Cursor;

/// Its first row is empty, which a border or an empty line could be taken for.
pub const P: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
pub const SOLVED: &str = "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
pub const Q: &str = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
pub const R: &str = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
pub const SMALL: &str = "1..4..1..3..4..3";

/// What reading gave.
pub struct Reading {
    pub records: Vec<Record>,
    pub error: Option<ReadError>,
    pub remarks: Vec<String>,
}

impl Reading {
    /// Each record's givens, or `!` for one that is invalid; and a last `error` if the file was refused.
    pub fn outline(&self) -> Vec<String> {
        let records = self.records.iter().map(|record| record.puzzle().map_or("!".into(), ToString::to_string));
        records.chain(self.error.iter().map(|_| "error".into())).collect()
    }

    /// Every error and invalid record in words.
    pub fn complaints(&self) -> String {
        let invalid = self.records.iter().filter_map(|record| Some(record.puzzle().err()?.to_string()));
        invalid.chain(self.error.iter().map(ToString::to_string)).join("\n")
    }
}

pub fn read(text: impl AsRef<[u8]>) -> Reading {
    read_with(&ReadOptions::new(), text)
}

pub fn read_with(options: &ReadOptions, text: impl AsRef<[u8]>) -> Reading {
    keep_as_seed(text.as_ref());
    drain(options.read("input", Cursor::new(text.as_ref().to_vec())).unwrap())
}

/// Leaves the input in the folder that `NINEFOLD_SEEDS` names, after the byte that asks the fuzz target for no option.
fn keep_as_seed(input: &[u8]) {
    const LONGEST: usize = 8192;
    if let Some(folder) = std::env::var("NINEFOLD_SEEDS").ok().filter(|_| input.len() < LONGEST) {
        std::fs::write(format!("{folder}/{:016x}", xxhash_rust::xxh3::xxh3_64(input)), [b" ", input].concat()).unwrap();
    }
}

pub fn drain(mut reader: ninefold::Reader) -> Reading {
    let (records, errors): (Vec<_>, Vec<_>) = reader.by_ref().partition_result();
    let remarks = reader.take_notes().iter().map(ToString::to_string).collect();
    Reading { records, error: errors.into_iter().at_most_one().unwrap(), remarks }
}

/// Fails with every text whose outline is not the expected one, or whose complaints lack the words.
#[track_caller]
pub fn check<'a>(cases: impl IntoIterator<Item = (String, Vec<&'a str>, &'a str)>) {
    let failures = cases.into_iter().filter_map(|(text, expected, words)| {
        let reading = read(&text);
        let (outline, complaints) = (reading.outline(), reading.complaints());
        let is_right =
            outline == expected && if words.is_empty() { complaints.is_empty() } else { complaints.contains(words) };
        (!is_right).then(|| {
            format!(
                "---\n{text:.330}\n--- gave {outline:.12?}, not {expected:.12?} with {words:?}\n{complaints:.400}\n"
            )
        })
    });
    let failures = failures.collect_vec();
    assert!(failures.is_empty(), "{}", failures.concat());
}

/// The rows of a puzzle, with `blank` for a dot and `between` between the cells.
pub fn rows(line: &str, blank: &str, between: &str) -> Vec<String> {
    let cells = line.chars().map(|c| if c == '.' { blank.into() } else { c.to_string() }).collect_vec();
    cells.chunks(line.len().isqrt()).map(|row| row.join(between)).collect()
}

pub fn grid(line: &str, blank: &str, between: &str) -> String {
    rows(line, blank, between).join("\n") + "\n"
}

/// A 9x9 with `bar` between its boxes and `rule` between its bands.
pub fn drawn(line: &str, blank: &str, between: &str, [left, bar, right]: [&str; 3], rule: &str) -> String {
    let cells = line.chars().map(|c| if c == '.' { blank.into() } else { c.to_string() }).collect_vec();
    let row = |row: &[String]| format!("{left}{}{right}\n", row.chunks(3).map(|part| part.join(between)).join(bar));
    cells.chunks(27).map(|band| band.chunks(9).map(row).join("")).join(&format!("{rule}\n"))
}

pub fn nested(line: &str, blank: &str) -> String {
    format!("[[{}]]", rows(line, blank, ",").join("],["))
}

pub fn flat(line: &str, blank: &str, between: &str) -> String {
    rows(line, blank, between).join(between)
}

/// A puzzle of any size with boxes, in line form: a patterned solution with every third cell blank.
pub fn patterned(rows: usize, columns: usize) -> String {
    let size = rows * columns;
    let digit = |row: usize, column: usize| (row % rows * columns + row / rows + column) % size + 1;
    let cell = |(row, column): (usize, usize)| match (row + column * column) % 3 {
        0 => '.',
        _ => char::from_digit(digit(row, column) as u32, 36).unwrap().to_ascii_uppercase(),
    };
    (0..size).cartesian_product(0..size).map(cell).collect()
}
