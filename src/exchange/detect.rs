//! Tells which program wrote a string or an object.

use super::draft::{Import, Read};
use super::link::{self, Content};
use super::{fpuzzles, iss, killer, solo, sudokumaker, sumocue};
use serde_json::{Map, Value};

/// Whether the text is meant as another program's link or string for a puzzle, sound or not.
///
/// It tells such text from the name of a file. Parse a [`Puzzle`](crate::Puzzle) to read it.
pub fn is_link(text: &str) -> bool {
    let text = text.trim();
    link::content(text).is_some() || string_reader(text).is_some()
}

/// Whether a link or string holds its puzzle, unlike a short link that only says where a record came from.
pub(crate) fn holds_puzzle(link: &str) -> bool {
    !matches!(link::content(link.trim()), Some(Content::Absent(_)))
}

/// `None` if the text is no such link or string. With `resume`, what a player entered counts as given.
pub(crate) fn read(text: &str, resume: bool) -> Option<Read<Import>> {
    let text = text.trim();
    Some(match link::content(text) {
        None => string_reader(text)?(text),
        Some(Content::Packed(packed)) => link::unpack(&packed).and_then(|object| read_packed(&object, resume)),
        Some(Content::Text(text)) => string_reader(&text).unwrap_or(iss::read)(&text),
        Some(Content::Unreadable(why) | Content::Absent(why)) => Err(why),
    })
}

/// The JSON shows which editor wrote it, whatever site carries it.
fn read_packed(object: &Map<String, Value>, resume: bool) -> Read<Import> {
    if sudokumaker::recognises(object) {
        sudokumaker::read(object, resume)
    } else if object.contains_key("grid") {
        fpuzzles::read(object, resume)
    } else {
        Err("the link holds no puzzle of f-puzzles or SudokuMaker: export it from one of them".into())
    }
}

/// `None` if the object is neither f-puzzles' nor SudokuMaker's.
pub(crate) fn read_object(object: &Map<String, Value>, resume: bool) -> Option<Read<Import>> {
    if fpuzzles::recognises(object) {
        Some(fpuzzles::read(object, resume))
    } else {
        sudokumaker::recognises(object).then(|| sudokumaker::read(object, resume))
    }
}

fn string_reader(text: &str) -> Option<fn(&str) -> Read<Import>> {
    if iss::recognises(text) {
        Some(iss::read)
    } else if killer::is_numbered(text) {
        Some(killer::read_numbered)
    } else if killer::is_pointed(text) {
        Some(killer::read_pointed)
    } else if sumocue::recognises(text) {
        Some(sumocue::read)
    } else if solo::recognises(text) {
        Some(solo::read)
    } else {
        None
    }
}
