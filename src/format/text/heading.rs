//! The titles, comments, size headers and keys between two puzzles.

use super::row::{Kind, Row};
use crate::format::{
    buffer::HEAD,
    cells::{self, words},
    decoder::Decoder,
    draft::{self, Leftover},
    error::{Place, quoted},
    tree::{
        keys::{self, Caution},
        syntax::Member,
    },
    vocabulary::{self, Words},
};
use crate::prose::Variant;
use crate::puzzle::{Constraint, MAX_SIZE};
use itertools::Itertools;

/// The most leftovers that one heading keeps. Any one of them withholds the verdict.
const MOST_LEFTOVERS: usize = 64;

/// What has come since the last record.
#[derive(Default)]
pub(super) struct Heading {
    pub written: String,
    /// The same without a count header, which would be wrong above a part of the file.
    pub preamble: String,
    pub numbers: Vec<usize>,
    /// The first line of text, with its number.
    pub first: Option<(u64, String)>,
    /// How many lines have a few cells and nothing else.
    pub scraps: usize,
    /// The diagonals that its keys state, for the rest of the file.
    pub stated: Vec<Leftover>,
    title: Option<String>,
    comment: Option<String>,
    pub text: Prose,
}

/// Lines of text and comment, with what they say.
#[derive(Clone, Default)]
pub(super) struct Prose {
    pub lines: usize,
    /// Each leftover with the index of its line.
    leftovers: Vec<(usize, Leftover)>,
    /// The lines since the last empty one, since a sentence may take several; and the index and number of the first.
    paragraph: String,
    start: (usize, u64),
    /// How far an open list of rules is indented, as in YAML, and how far its entries are.
    rules: Option<(usize, Option<usize>)>,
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
            (Kind::Empty | Kind::Border, _) => self.text.add(row),
            (_, Some(numbers)) if self.numbers.len() < 4 => {
                self.numbers.extend(numbers);
                decoder.notes.remark("numbers", || {
                    format!("a line of few digits is taken as a count, a size or a number, as in {}", quoted(text))
                });
                decoder.stated_boxes = boxes_among(&self.numbers).or(decoder.stated_boxes);
            }
            _ if is_fence || self.obeys(text, decoder) => {}
            (Kind::Comment, _) => {
                self.comment = Some(content(row).into()).filter(|it: &String| !it.is_empty()).or(self.comment.take());
                self.text.add(row);
            }
            _ => {
                self.first.get_or_insert_with(|| (row.line.number, text.into()));
                self.title = Some(content(row).into());
                self.text.add(row);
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

    /// Follows a line that states a rule, such as `# box 3x2` or `TLBR:`, and tells whether it was one.
    fn obeys(&mut self, text: &str, decoder: &mut Decoder) -> bool {
        let lower = text[..text.floor_char_boundary(80)].to_ascii_lowercase().replace('×', "x");
        let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
        let mut state = |diagonal| self.stated.push(Leftover::new(draft::Kind::Diagonal(diagonal), ""));
        match words[..] {
            ["tlbr"] => state(Constraint::MainDiagonal {}),
            ["bltr"] => state(Constraint::AntiDiagonal {}),
            ["box" | "boxes" | "block" | "blocks", .., shape] if words.len() <= 3 => {
                let number = |number| vocabulary::count(number).filter(|&count| count <= MAX_SIZE);
                let shape = shape.split_once('x').and_then(|(rows, columns)| number(rows).zip(number(columns)));
                decoder.stated_boxes = shape.or(decoder.stated_boxes);
                return shape.is_some();
            }
            _ => return false,
        }
        true
    }
}

/// A line without the marks of a comment, or the delimiters of empty cells.
fn content<'a>(row: &Row<'a>) -> &'a str {
    match row.kind {
        Kind::Comment => row.line.text.trim_start_matches(|c| "#%/*;".contains(c) || cells::is_space(c)).trim_end(),
        _ => row.line.text.trim_matches(cells::is_separator),
    }
}

impl Prose {
    pub fn add(&mut self, row: &Row) {
        if matches!(row.kind, Kind::Empty | Kind::Border) || self.paragraph.len() > HEAD {
            self.end_paragraph();
        }
        if matches!(row.kind, Kind::Empty | Kind::Border) {
            return;
        }
        let text = content(row);
        let leftovers = self.of_key(row).unwrap_or_else(|| {
            if self.paragraph.is_empty() {
                self.start = (self.lines, row.line.number);
            }
            self.paragraph.extend([text, "\n"]);
            Leftover::names(text, if row.kind == Kind::Comment { "a comment" } else { "the title" })
        });
        self.keep(self.lines, Leftover::settled(leftovers, row.line.place()));
        self.lines += 1;
    }

    fn end_paragraph(&mut self) {
        let paragraph = std::mem::take(&mut self.paragraph);
        self.keep(
            self.start.0,
            Leftover::settled(Leftover::sentences(&paragraph), Place::new(&paragraph, self.start.1)),
        );
    }

    fn keep(&mut self, line: usize, leftovers: Vec<Leftover>) {
        let room = MOST_LEFTOVERS.saturating_sub(self.leftovers.len());
        self.leftovers.extend(leftovers.into_iter().take(room).map(|leftover| (line, leftover)));
    }

    /// The leftovers so far, each with the index of its line.
    pub fn leftovers(&mut self) -> Vec<(usize, Leftover)> {
        self.end_paragraph();
        std::mem::take(&mut self.leftovers)
    }

    /// What the line says as a key of YAML, TOML or source code; `None` if it is prose.
    fn of_key(&mut self, row: &Row) -> Option<Vec<Leftover>> {
        let text = if row.kind == Kind::Comment { content(row) } else { row.line.text };
        let indent = text.len() - text.trim_start_matches([' ', '\t', '-']).len();
        self.rules = self.rules.filter(|&(list, _)| indent > list);
        let is_entry = self.rules.as_mut().is_some_and(|(_, entries)| *entries.get_or_insert(indent) == indent);
        let (key, value) = key_and_value(text).or(is_entry.then(|| (text[indent..].trim(), "")))?;
        let (name, is_open) = (vocabulary::normal(key), ["", "|", ">", "[", "{"].contains(&value));
        if vocabulary::is_rule_list(&name) && is_open {
            self.rules = Some((indent, None));
            return Some(Vec::new());
        } else if is_entry
            && name != "known"
            && vocabulary::puzzle_rank(&name).is_none()
            && (is_open || !vocabulary::is_nothing(value))
        {
            return Some(as_text(keys::leftovers(&Member::field("rules", key), Caution::Usual)));
        }
        of_key(key, value, is_open)
    }
}

/// What a key with that value says; `None` unless the key is one that settles how its value is meant.
pub(super) fn of_key(key: &str, value: &str, is_open: bool) -> Option<Vec<Leftover>> {
    let member = Member::field(key, if is_open { "[0]" } else { value });
    // A line of a solver's log names cells too, but its key is no bare word.
    let is_word = !key.contains(|c: char| c.is_ascii_digit() || c == ' ');
    // A clue starts with its cells, and an explanation comes to them later.
    let is_talk = cells::names_cell(value) && !words(value).take(2).any(cells::names_cell);
    let is_settled = keys::may_state_rule(&member.name)
        && !(is_open && (vocabulary::is_instruction(&member.name) || vocabulary::is_kind(&member.name)))
        || is_word && vocabulary::is_aside(&member.name);
    let leftovers =
        as_text(keys::leftovers(&member, if is_word && !is_talk { Caution::Usual } else { Caution::Nested }));
    let has_unknown = leftovers.iter().any(|leftover| matches!(leftover.kind, draft::Kind::Unknown(_)));
    (is_settled || has_unknown).then_some(leftovers)
}

/// In text nothing says for sure which puzzle a key belongs to, so it only speaks of a rule and does not state it.
fn as_text(mut leftovers: Vec<Leftover>) -> Vec<Leftover> {
    for leftover in &mut leftovers {
        let rule = match leftover.kind {
            draft::Kind::Rule(rule) => rule.name(),
            draft::Kind::Diagonal(_) => "diagonals",
            _ => continue,
        };
        let named = Variant::named(&vocabulary::normal(rule)).map(|variant| draft::Kind::Name(variant, "a key"));
        leftover.kind = named.unwrap_or_else(|| draft::Kind::Unknown(rule.into()));
    }
    leftovers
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
pub(super) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    let trim = |text| str::trim_matches(text, |c: char| c.is_whitespace() || "\"',;{".contains(c));
    let key =
        ["-", "const ", "let ", "var "].iter().fold(key.trim(), |key, word| key.strip_prefix(word).unwrap_or(key));
    (key.len() < 40 && words(key).count() <= 2).then(|| (trim(key), trim(cells::split_comment(value).0)))
}
