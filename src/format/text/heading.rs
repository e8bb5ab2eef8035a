//! The titles, comments, size headers and keys above a puzzle.

use super::row::{Kind, Row};
use crate::format::{
    buffer::HEAD,
    cells,
    decoder::Decoder,
    error::quoted,
    unread::{self, Doubt},
    vocabulary::{self, Words},
};
use crate::puzzle::{Constraint, MAX_SIZE};
use itertools::Itertools;

/// The most lines of text that count as the title of a grid.
const TITLE_LINES: usize = 3;

/// What has come since the last record.
#[derive(Default)]
pub(super) struct Heading {
    pub written: String,
    /// The same without a count header, which would be wrong above a part of the file.
    pub preamble: String,
    pub numbers: Vec<usize>,
    pub doubts: Vec<Doubt>,
    /// The first line of text, with its number.
    pub first: Option<(u64, String)>,
    /// How many lines have a few cells and nothing else.
    pub scraps: usize,
    title: Option<String>,
    comment: Option<String>,
    /// How many lines are prose, and how many of those have digits.
    lines: usize,
    numeric: usize,
}

impl Heading {
    pub fn add(&mut self, row: &Row, decoder: &mut Decoder) {
        let (text, numbers) = (row.line.text, row.header());
        let is_fence = text.trim_start().starts_with(['`', '~']);
        if self.written.len() < HEAD && !is_fence && (row.kind != Kind::Empty || !self.written.is_empty()) {
            self.written.extend([text, row.line.end]);
            self.preamble.extend([text, row.line.end].into_iter().filter(|_| numbers.is_none()));
        }
        self.scraps += usize::from(row.kind == Kind::Cells && !row.body.contains(char::is_alphabetic));
        match (row.kind, numbers) {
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
                if !comment.is_empty() && !is_fence {
                    self.comment = Some(comment.into());
                }
                self.obey(comment, "a comment", decoder);
            }
            _ => {
                self.first.get_or_insert_with(|| (row.line.number, text.into()));
                self.title = Some(text.trim_matches(cells::is_separator).into());
                self.lines += usize::from(!is_code(text));
                self.numeric += usize::from(!is_code(text) && text.contains(|c: char| c.is_ascii_digit()));
                self.obey(text, "a title", decoder);
            }
        }
    }

    /// The nearest line of text, or else of comment.
    pub fn title(&self) -> Option<String> {
        self.title.clone().or_else(|| self.comment.clone())
    }

    pub fn text_title(&self) -> Option<String> {
        self.title.clone().or_else(|| self.numbers.iter().exactly_one().ok().map(usize::to_string))
    }

    /// Says what became of the text, given whether a puzzle follows that can have a title.
    pub fn account(&self, is_title: bool, is_first: bool, decoder: &mut Decoder) {
        let Some((line, text)) = self.first.as_ref().filter(|_| self.lines > 0) else { return };
        if is_title && self.lines <= TITLE_LINES || is_first && self.numeric <= 2 * TITLE_LINES {
            let remark = || format!("text above a puzzle is taken as a title, as on line {line}: {}", quoted(text));
            decoder.notes.remark("title", remark);
        } else {
            decoder.notes.pass_over(*line, self.lines, text);
        }
    }

    /// Follows a line that states a rule, such as `Boxes: 3x2`, and remembers one that only speaks of a variant.
    fn obey(&mut self, text: &str, place: &'static str, decoder: &mut Decoder) {
        let lower = text[..text.floor_char_boundary(80)].to_ascii_lowercase().replace('×', "x");
        let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
        match words[..] {
            ["tlbr"] => decoder.stated_diagonals.push(Constraint::MainDiagonal {}),
            ["bltr"] => decoder.stated_diagonals.push(Constraint::AntiDiagonal {}),
            ["box" | "boxes" | "block" | "blocks", .., shape] if words.len() <= 3 => {
                let number = |number| vocabulary::count(number).filter(|&count| count <= MAX_SIZE);
                let shape = shape.split_once('x').and_then(|(rows, columns)| number(rows).zip(number(columns)));
                decoder.stated_boxes = shape.or(decoder.stated_boxes);
            }
            _ if key_and_value(text).is_some_and(|(_, value)| !value.is_empty() && vocabulary::is_nothing(value)) => {}
            _ => self.doubts.extend(unread::mentions(text, place).take(MAX_SIZE.saturating_sub(self.doubts.len()))),
        }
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

/// Whether the line is the source code or the markup around a literal.
pub(super) fn is_code(line: &str) -> bool {
    const KEYWORDS: Words = Words("import from export package return module def use using include print println end");
    let line = cells::split_comment(line).0.trim();
    line.ends_with(['{', '[', '(', '='])
        || line.ends_with([';', ')', ']', '}', ',']) && line.contains(['(', '[', '{', '=', ':'])
        || line.contains(" = ")
        || line.starts_with(['}', ']', ')', '\\'])
        || line.split_once(' ').is_some_and(|(word, _)| KEYWORDS.has(word))
}

/// The parts of a line such as `key: value` or `key = value`.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    let trim = |text| str::trim_matches(text, |c: char| c.is_whitespace() || "\"',;".contains(c));
    let key =
        ["-", "const ", "let ", "var "].iter().fold(key.trim(), |key, word| key.strip_prefix(word).unwrap_or(key));
    (key.len() < 40 && key.split_whitespace().count() <= 2).then(|| (trim(key), trim(cells::split_comment(value).0)))
}

/// Follows the keys of YAML, TOML or source code, to see which of them may be rules.
#[derive(Clone, Default)]
pub(super) struct Keys {
    /// How far the open list of rules is indented, and its entries.
    rules: Option<(usize, Option<usize>)>,
}

impl Keys {
    pub fn doubts(&mut self, row: &Row) -> Vec<Doubt> {
        const CLASSIC: Words = Words("rows columns boxes known tlbr bltr");
        let text = row.line.text;
        if !matches!(row.kind, Kind::Text | Kind::Letters) {
            return Vec::new();
        }
        let indent = text.len() - text.trim_start_matches([' ', '\t', '-']).len();
        self.rules = self.rules.filter(|&(list, _)| indent > list);
        let is_entry = self.rules.as_mut().is_some_and(|(_, entries)| *entries.get_or_insert(indent) == indent);
        let Some((key, value)) = key_and_value(text).or(is_entry.then(|| (text[indent..].trim(), ""))) else {
            return Vec::new();
        };
        let (name, is_open) = (vocabulary::normal(key), ["", "|", ">", "[", "{"].contains(&value));
        let mut doubts = match vocabulary::variant_named(&name) {
            _ if CLASSIC.has(&name) || !value.is_empty() && vocabulary::is_nothing(value) => Vec::new(),
            Some(variant) => vec![unread::claim(variant, key)],
            None if is_entry && vocabulary::puzzle_rank(&name).is_none() => {
                unread::of_kind("rules", text[indent..].trim().trim_end_matches(':'), key, true)
            }

            None if vocabulary::is_rule_list(&name) && is_open => {
                self.rules = Some((indent, None));
                Vec::new()
            }
            None if vocabulary::is_kind(&name) => unread::of_kind(&name, value, value, false),
            // A line of a solver's log names cells too, but its key is no bare word.
            None if key.contains(|c: char| c.is_ascii_digit() || c == ' ') => Vec::new(),
            None => Vec::from_iter(unread::of_key(key, &name, if is_open { &text[indent..] } else { value })),
        };
        for doubt in &mut doubts {
            if let Doubt::Rule(invalid, _) | Doubt::Prose(invalid, _) = doubt {
                invalid.settle(row.line.place());
            }
        }
        doubts
    }
}
