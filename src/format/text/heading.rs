//! The titles, comments and size headers above a puzzle.

use super::entry::{Entry, Kind};
use crate::format::{HEAD, cells, decoder::Decoder, error::quoted, vocabulary};
use crate::puzzle::{Diagonals, MAX_SIZE};
use itertools::Itertools;

/// The most lines of text that count as the title of a grid.
const TITLE_LINES: usize = 3;

/// What has come since the last record.
#[derive(Default)]
pub(super) struct Heading {
    pub written: String,
    /// The same without a count header, which would be wrong above a part of the file.
    pub preamble: String,
    title: Option<String>,
    comment: Option<String>,
    numbers: Vec<usize>,
    /// The first line of text, with its number; how many there are; and how many of those have digits.
    first: Option<(u64, String)>,
    lines: usize,
    numeric: usize,
}

impl Heading {
    pub fn add(&mut self, entry: &Entry, decoder: &mut Decoder) {
        let text = entry.line.text();
        let numbers = entry.header();
        if self.written.len() < HEAD
            && !text.trim_start().starts_with(['`', '~'])
            && (entry.kind != Kind::Empty || !self.written.is_empty())
        {
            self.written.extend([text, entry.line.end]);
            if numbers.is_none() {
                self.preamble.extend([text, entry.line.end]);
            }
        }
        match (entry.kind, numbers) {
            (Kind::Empty | Kind::Border, _) => {}
            (_, Some(numbers)) if self.numbers.len() < 4 => {
                self.numbers.extend(numbers);
                decoder.notes.remark("numbers", || {
                    format!("a line of few digits is taken as a count, a size or a number, as in {}", quoted(text))
                });
                decoder.stated_boxes = boxes_among(&self.numbers).or(decoder.stated_boxes);
            }
            (Kind::Comment, _) => {
                let comment = text.trim_start_matches(|c| "#%/*;`~".contains(c) || cells::is_space(c)).trim_end();
                self.comment =
                    (!comment.is_empty() && !text.starts_with('`')).then(|| comment.into()).or(self.comment.take());
                obey(comment, "a comment", decoder);
            }
            _ => {
                self.first.get_or_insert_with(|| (entry.line.number, text.into()));
                self.title = Some(text.trim_matches(cells::is_separator).into());
                self.lines += 1;
                self.numeric += usize::from(text.contains(|c: char| c.is_ascii_digit()));
                obey(text, "a title", decoder);
            }
        }
    }

    /// The nearest line of text, or else of comment.
    pub fn title(&self) -> Option<String> {
        self.title.clone().or_else(|| self.comment.clone())
    }

    pub fn text_title(&self) -> Option<String> {
        let number = || self.numbers.first().filter(|_| self.numbers.len() == 1).map(usize::to_string);
        self.title.clone().or_else(number)
    }

    /// Says what became of the text, given whether a puzzle follows that can have a title.
    pub fn account(&self, is_title: bool, is_first: bool, decoder: &mut Decoder) {
        let Some((line, text)) = &self.first else { return };
        if is_title && self.lines <= TITLE_LINES || is_first && self.numeric <= 2 * TITLE_LINES {
            decoder.notes.remark("title", || {
                format!("text above a puzzle is taken as a title, as on line {line}: {}", quoted(text))
            });
        } else {
            decoder.notes.pass_over(*line, self.lines, text);
        }
    }

    pub fn first_number(&self) -> Option<usize> {
        self.numbers.first().copied()
    }

    pub fn first_text(&self) -> Option<(u64, &str)> {
        self.first.as_ref().map(|(line, text)| (*line, text.as_str()))
    }
}

/// The rows and columns of a box, in a header of those two numbers and perhaps the size.
fn boxes_among(numbers: &[usize]) -> Option<(usize, usize)> {
    let (rows, columns) = match *numbers {
        [rows, columns] => (rows, columns),
        [size, rows, columns] | [rows, columns, size] if rows * columns == size => (rows, columns),
        _ => return None,
    };
    (rows > 1 && columns > 1 && rows * columns <= MAX_SIZE).then_some((rows, columns))
}

/// Follows a line that states a rule, such as `Boxes: 3x2`, and remembers one that only speaks of a variant.
fn obey(text: &str, place: &'static str, decoder: &mut Decoder) {
    let lower = text[..text.floor_char_boundary(80)].to_ascii_lowercase().replace('×', "x");
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let (main, anti) = (decoder.stated_diagonals.main(), decoder.stated_diagonals.anti());
    match words[..] {
        ["tlbr"] => decoder.stated_diagonals = if anti { Diagonals::Both } else { Diagonals::Main },
        ["bltr"] => decoder.stated_diagonals = if main { Diagonals::Both } else { Diagonals::Anti },
        ["box" | "boxes" | "block" | "blocks", .., shape] if words.len() <= 3 => {
            let numbers: Option<Vec<usize>> =
                shape.split('x').map(|number| vocabulary::count(number).filter(|&count| count <= MAX_SIZE)).collect();
            let shape = numbers.and_then(|numbers| numbers.into_iter().collect_tuple());
            decoder.stated_boxes = shape.or(decoder.stated_boxes);
        }
        _ => decoder.suspect(text, place),
    }
}
