//! Reading PDFs.

mod books;
mod damage;
mod file;
mod grids;
mod reference;

use itertools::{Itertools, iproduct};
use ninefold::{ReadOptions, Record};
use std::io::Cursor;

const PUZZLE: &str = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
const SOLUTION: &str = "639574182541829376782613954198467523365982417427135869956748231813296745274351698";

fn records(file: Vec<u8>) -> Vec<Record> {
    ReadOptions::new().read("a.pdf", Cursor::new(file)).unwrap().map(Result::unwrap).collect()
}

/// Each record's puzzle, or why it has none.
fn readings(file: Vec<u8>) -> Vec<String> {
    records(file).iter().map(|record| record.puzzle().map_or_else(|why| why.to_string(), |it| it.to_string())).collect()
}

fn text(x: f64, y: f64, size: f64, words: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({words}) Tj ET\n")
}

/// The bottom left corner of a cell of the usual grid, whose cells are 30 points and which starts at (100, 100).
fn corner(row: usize, column: usize) -> (f64, f64) {
    (100.0 + 30.0 * column as f64, 340.0 - 30.0 * row as f64)
}

fn cells() -> impl Iterator<Item = (f64, f64)> {
    iproduct!(0..9, 0..9).map(|(row, column)| corner(row, column))
}

fn digits(line: &str) -> String {
    let filled = cells().zip(line.chars()).filter(|&(_, digit)| digit != '.');
    filled.map(|((x, y), digit)| text(x + 10.0, y + 9.0, 18.0, &digit.to_string())).collect()
}

/// Something for each of the ten rules, from its place and its width.
fn rules(draw: impl Fn(f64, f64) -> String) -> String {
    (0..10).map(|rule| draw(100.0 + 30.0 * f64::from(rule), if rule % 3 == 0 { 2.0 } else { 0.5 })).join("\n") + "\n"
}

fn lines() -> String {
    rules(|at, width| format!("{width} w 100 {at} m 370 {at} l {at} 100 m {at} 370 l S"))
}

fn grid(line: &str) -> String {
    lines() + &digits(line)
}

fn titled(title: &str, line: &str) -> String {
    text(100.0, 380.0, 12.0, title) + &grid(line)
}
