//! What a line of text is, judged by itself.

use super::line::{is_board_line, is_fixed_width};
use crate::format::{
    Layout, ReadOptions,
    buffer::Line,
    cells::{self, Symbol, characters, is_numeral, is_separator, is_space, size_of, symbol, words},
    maps, marks, plain,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use itertools::Itertools;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Comment,
    /// No digit and no letter. In a grid whose blank is a dash it may yet be a row.
    Border,
    /// Up to a row's worth of cells. A size header is one too.
    Row,
    /// Letters alone: a row if its neighbour is one of letters, else a title.
    Letters,
    /// A whole puzzle, or an attempt at one.
    Whole,
    Text,
}

/// A line with what is known of it.
#[derive(Clone)]
pub(super) struct Entry {
    pub line: Line,
    pub kind: Kind,
    body: Range<usize>,
    pub widths: Widths,
}

/// How many cells a row has under each way of cutting it.
#[derive(Clone, Copy, Default)]
pub(super) struct Widths {
    pub words: usize,
    pub characters: usize,
    pub first_word: usize,
    pub fields: usize,
    /// How many fields are empty before the first that is not, and how many there are up to the last that is not.
    pub margin: usize,
    pub used: usize,
}

/// A row may be a little longer than the largest grid is wide, and still be a row.
const WIDEST: usize = MAX_SIZE + 2;

impl Entry {
    pub fn new(line: Line, options: &ReadOptions) -> Self {
        let (kind, body) = classify(line.text(), options);
        let widths = match kind {
            Kind::Whole | Kind::Text | Kind::Comment => Widths::default(),
            _ => Widths::of(body),
        };
        let start = cells::offset_in(line.text(), body);
        let body = start..start + body.len();
        Self { line, kind, body, widths }
    }

    pub fn make_row(&mut self) {
        (self.kind, self.widths) = (Kind::Row, Widths::of(self.body()));
    }

    /// The line without its label and its comment.
    pub fn body(&self) -> &str {
        &self.line.text()[self.body.clone()]
    }

    /// Whether the line is the empty row of a table, rather than something drawn.
    pub fn is_spacer(&self) -> bool {
        self.body().chars().all(is_space) || self.widths.words == 0 && self.body().contains([',', ';'])
    }

    /// The numbers of a line that has a few small ones and nothing else, as a size or count header has.
    pub fn header(&self) -> Option<Vec<usize>> {
        let number = |word: &str| word.parse().ok().filter(|_| word.len() <= 7 && self.kind == Kind::Row);
        let numbers: Vec<usize> = words(self.body()).map(number).collect::<Option<_>>()?;
        (numbers.len() <= 3 && self.widths.characters < 9).then_some(numbers)
    }

    /// Whether this line and the other are both rows of a grid of letters.
    pub fn is_lettered_like(&self, other: &Self) -> bool {
        let lettered = |entry: &Self| {
            matches!(entry.kind, Kind::Row | Kind::Letters) && entry.body().contains(|c: char| c.is_ascii_alphabetic())
        };
        lettered(self) && lettered(other) && self.widths.characters.abs_diff(other.widths.characters) <= 1
    }
}

impl Widths {
    fn of(body: &str) -> Self {
        let mut widths = Self::default();
        for length in words(body).map(|word| characters(word).count()) {
            widths.first_word = if widths.words == 0 { length } else { widths.first_word };
            (widths.words, widths.characters) = (widths.words + 1, widths.characters + length);
        }
        let fields = cells::fields(body);
        widths.fields = fields.len();
        widths.margin = fields.iter().take_while(|field| field.is_empty()).count();
        widths.used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        widths
    }
}

/// The kind of a line, and the part of it that has the cells.
pub(super) fn classify<'a>(line: &'a str, options: &ReadOptions) -> (Kind, &'a str) {
    if plain::parse(line).is_some() {
        return (Kind::Whole, line);
    }
    if line.chars().all(is_space) {
        // So many tabs or spaces may be a row of blanks.
        let is_hollow = line.len() >= 9 || line.matches('\t').count() >= 3;
        return (if is_hollow { Kind::Border } else { Kind::Empty }, line);
    }
    if cells::is_comment(line) {
        return (Kind::Comment, line);
    }
    let body = without_ending(cells::split_comment(line).0);
    if is_border(body) {
        return (Kind::Border, body);
    }
    let row = without_label(body);
    match row_kind(row, options) {
        Some(Kind::Row) if options.layout == Some(Layout::Line) && row.trim().len() > 8 => (Kind::Whole, body),
        Some(kind) => (kind, row),
        None if is_board_line(line, options) => (Kind::Whole, body),
        None => (Kind::Text, body),
    }
}

fn is_border(line: &str) -> bool {
    let stroke = |c: char| is_separator(c) || "-+*_~#–—".contains(c);
    let ruled = line.contains("---") || line.contains("===");
    line.chars().all(|c| stroke(c) || ruled && ".oO<>".contains(c))
}

/// A row without what ends it in Prolog, in a string of C or in LaTeX, whose full stops are no blanks.
fn without_ending(line: &str) -> &str {
    let trimmed = line.trim_end();
    let latex = || trimmed.strip_suffix('.').filter(|row| row.ends_with('|') && row.contains("| |"));
    let ruled = || Some(&trimmed[..trimmed.find('\\')?]).filter(|row| row.contains('&') && trimmed.contains("\\\\"));
    let string = || trimmed.trim_end_matches([';', ',', '+', ' ']).strip_suffix("\\n\"");
    trimmed.strip_suffix(").").or_else(latex).or_else(ruled).or_else(string).unwrap_or(line)
}

/// The cells in brackets that have only code around them, as in `vec![1, 0, 0, 4],`.
fn within_code(line: &str) -> Option<&str> {
    let close = line.find([']', ')', '}']).unwrap_or(line.len());
    let open = line[..close].rfind(['[', '(', '{']).map_or(0, |at| at + 1);
    let (row, code) = (&line[open..close], || words(&line[..open]).chain(words(&line[close..])));
    let is_code = code().any(|word| word.len() >= 3 && symbol(word) == Symbol::Other)
        && code().flat_map(str::chars).filter(|&c| is_numeral(c)).count() <= 6;
    let is_row =
        || (MIN_SIZE..=MAX_SIZE).contains(&words(row).count()) && words(row).all(|word| symbol(word) != Symbol::Other);
    (is_code && is_row()).then_some(row)
}

/// A row without the `Row 1:`, the `grid =`, the `solve([[` or the dash of a list before it.
fn without_label(line: &str) -> &str {
    if let Some(row) = within_code(line) {
        return row;
    }
    if let Some((label, row)) = line.rsplit_once('=').or_else(|| line.split_once(':')) {
        let named =
            label.chars().filter(|c| c.is_alphabetic()).count() >= 3 || row.trim_start().starts_with(['[', '{']);
        let lower = label.trim_start().to_ascii_lowercase();
        let numbered = lower.starts_with("row") || lower.starts_with("line");
        let cells = words(row).count() >= 4 && words(row).all(|word| symbol(word) != Symbol::Other);
        if named && label.len() < 40 && !label.contains('=') && (cells || numbered && words(row).count() > 0) {
            return row;
        }
    }
    let mut item = line.trim_start();
    while let Some(rest) = item.strip_prefix("- ") {
        item = rest;
        if rest.starts_with(['[', '"', '\''])
            || rest.trim_end().len() >= 4 && !rest.trim_end().contains([' ', '\t', '|'])
        {
            return rest;
        }
    }
    line
}

fn row_kind(row: &str, options: &ReadOptions) -> Option<Kind> {
    let all: Vec<&str> = words(row).take(WIDEST + 1).collect();
    if all.len() > WIDEST || row.contains('=') || all.iter().any(|word| cells::is_rounded(word)) {
        return None;
    }
    if row.len() >= 35 {
        let fields = cells::fields(row);
        let used = fields.iter().rposition(|field| !field.is_empty()).unwrap_or(0);
        if used > WIDEST && !row.contains(cells::is_bar)
            || size_of(fields.len()).is_some_and(|size| size > 5)
            || is_fixed_width(row) && !is_aligned_row(&all)
        {
            return None;
        }
    }
    let is_cell = |word: &&&str| symbol(word) != Symbol::Other || word.chars().count() <= 2 || maps::is_arrow(word);
    let cells = all.iter().filter(is_cell).count();
    let longest = all.iter().map(|word| word.chars().count()).max()?;
    if cells == all.len()
        || cells >= 3 && cells * 4 >= all.len() * 3 && longest < 14
        || longest <= all.len() + 1 && marks::is_row(&all)
    {
        return Some(Kind::Row);
    }
    let count: usize = all.iter().map(|word| characters(word).count()).sum();
    let has_small_puzzle =
        || all.iter().any(|word| word.len() == 16 && characters(word).all(|cell| cells::suits(cell, 4)));
    if count > WIDEST || all.len() > 1 && has_small_puzzle() {
        return None;
    }
    let own = |c: char| options.symbols.as_ref().is_some_and(|symbols| symbols.contains(c));
    let letters = || all.iter().flat_map(|word| word.chars());
    if letters().all(|c| is_numeral(c) || own(c) || c == 'x' || c == 'X') {
        return Some(Kind::Row);
    }
    let even = all.iter().map(|word| word.len()).all_equal();
    if even && letters().all(|c| c.is_ascii_alphabetic()) {
        let is_name = |word: &&str| word.starts_with(char::is_uppercase) && word[1..].chars().all(char::is_lowercase);
        return (!row.contains(':') && !all.iter().all(is_name)).then_some(Kind::Letters);
    }
    let strange = letters().filter(|&c| !(is_numeral(c) || c.is_ascii_alphanumeric())).count();
    let is_mixed = letters().any(is_numeral);
    (is_mixed
        && (strange * 3 <= count || all.len() == 1 && strange < count)
        && !all.iter().any(|word| is_wordy(word, even, count)))
    .then_some(Kind::Row)
}

/// Whether the words can be a row's values, or the marks of a row of a 9x9 with or without its label.
fn is_aligned_row(words: &[&str]) -> bool {
    let is_value = |word: &&str| word.parse().is_ok_and(|value: usize| value <= MAX_SIZE);
    let is_marks = |word: &&str| word.as_bytes().is_sorted();
    words.iter().all(is_value) && (words.len() <= 9 || words.iter().all_unique())
        || (9..=10).contains(&words.len()) && words.iter().all(is_marks)
}

/// Whether the word is one of a title, among `count` characters in words of `even` length or not.
fn is_wordy(word: &str, even: bool, count: usize) -> bool {
    let letters =
        || word.split(|c: char| !c.is_alphabetic()).filter(|run| run.chars().count() >= 3 && !run.chars().all_equal());
    let capitalised = |run: &str| run.starts_with(char::is_uppercase) && run.chars().skip(1).any(char::is_lowercase);
    letters().any(|run| {
        capitalised(run)
            || !even && run.len() + 1 >= word.len()
            || count < 12 && word.contains(|c: char| c.is_ascii_digit()) && !run.contains(['x', 'X'])
    })
}
