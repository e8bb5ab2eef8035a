//! The formats that take a whole file.

mod cage_list;
mod ksudoku;
mod libresudoku;
mod solo;

use super::draft::{Import, Read};

/// One puzzle of a file.
#[derive(Debug)]
pub(crate) struct Saved {
    /// Where in the text it starts.
    pub offset: usize,
    pub import: Read<Import>,
}

/// Each puzzle with the part of the text where it starts, or why the whole file cannot be read.
type Puzzles<'a> = Read<Vec<(&'a str, Read<Import>)>>;

struct Program {
    name: &'static str,
    recognises: fn(&str) -> bool,
    read: fn(&str, bool) -> Puzzles<'_>,
}

const PROGRAMS: [Program; 4] = [
    Program { name: "Solo", recognises: solo::recognises, read: solo::read },
    Program { name: "KSudoku", recognises: ksudoku::recognises, read: ksudoku::read },
    Program { name: "LibreSudoku", recognises: libresudoku::recognises, read: libresudoku::read },
    Program { name: "cage list", recognises: cage_list::recognises, read: cage_list::read },
];

/// The program that saved a file, from the file's start.
pub(crate) fn saving_program(head: &str) -> Option<&'static str> {
    program(trimmed(head)).map(|program| program.name)
}

/// One bad puzzle hides no other, and a broken file is one error. With `resume`, a player's digits count as given.
pub(crate) fn read_saved(text: &str, resume: bool) -> Vec<Saved> {
    let body = trimmed(text);
    let program = program(body).ok_or_else(|| "this is not the save file of a known program".to_owned());
    let puzzles = program.and_then(|program| (program.read)(body, resume)).unwrap_or_else(|why| vec![(body, Err(why))]);
    let saved = |(part, import): (&str, _)| Saved { offset: part.as_ptr().addr() - text.as_ptr().addr(), import };
    puzzles.into_iter().map(saved).collect()
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_start()
}

fn program(text: &str) -> Option<&'static Program> {
    PROGRAMS.iter().find(|program| (program.recognises)(text))
}
