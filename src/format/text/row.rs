//! What a line of text is, judged by itself.

use crate::exchange;
use crate::format::{
    board::{self, Board},
    buffer::Line,
    cells::{self, characters, is_bar, is_cell, is_date, is_numeral, is_separator, is_space, size_of, words},
    csv,
    error::Invalid,
    maps, marks,
    options::{Layout, ReadOptions},
    vocabulary::Words,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Comment,
    /// No digit and no letter. In a grid whose blank is a dash it may yet be a row.
    Border,
    /// Up to a row's worth of cells. A size header is one too.
    Cells,
    /// Letters alone: a row if its neighbour is one of letters, else a title.
    Letters,
    /// A whole puzzle, or an attempt at one.
    Whole,
    /// Another program's link or string, or a puzzle as JSON.
    Link,
    Text,
}

pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub kind: Kind,
    /// The line without its label, its notes and its comment.
    pub body: &'a str,
    /// How many words and how many characters the body has.
    pub words: usize,
    pub characters: usize,
    /// Whether the line can be a 4x4 puzzle, perhaps with a slip, as well as a row of a 16x16.
    pub is_small: bool,
}

/// Grids that stand side by side in some rows; usually one.
pub(super) struct Band<'a> {
    /// Its rows among the lines that were searched.
    pub rows: Vec<usize>,
    /// The cells of each grid.
    pub grids: Vec<Vec<&'a str>>,
    pub fault: Option<Invalid>,
}

/// A row may be a little longer than the largest grid is wide, and still be a row.
const WIDEST: usize = MAX_SIZE + 2;

const TAGS: Words = Words("code pre quote tt font size center hidden spoiler");

impl<'a> Row<'a> {
    pub fn new(mut line: Line<'a>, options: &ReadOptions) -> Self {
        let (kind, body) = classify(line.text, options);
        if line.framed.is_none() && line.fields.len() < 2 && !matches!(kind, Kind::Comment | Kind::Link) {
            line.fields = fields(body);
        }
        let count = |(words, cells): (usize, usize), word| (words + 1, cells + characters(word).count());
        let (words, characters) = words(body).fold((0, 0), count);
        let misfits =
            || cells::words(body).flat_map(cells::characters).filter(|cell| !board::suits(cell, 4, options)).count();
        let is_small = kind == Kind::Cells
            && (15..=17).contains(&characters)
            && misfits() <= usize::from(words == 1)
            && cells::words(body).map(str::len).all_equal()
            && !is_date(body);
        Self { line, kind, body, words, characters, is_small }
    }

    /// Whether the line has nothing written or drawn, as an empty row of a table.
    pub fn is_spacer(&self) -> bool {
        self.body.chars().all(is_space) || self.words == 0 && self.body.contains([',', ';'])
    }

    /// The numbers of a line that has a few small ones and nothing else, as a size or count header has.
    pub fn header(&self) -> Option<Vec<usize>> {
        let is_drawn = self.body.trim_start().starts_with(is_bar);
        let is_short = self.kind == Kind::Cells && self.words <= 3 && self.characters < 9 && !is_drawn;
        words(self.body)
            .map(|word| word.parse().ok().filter(|_| is_short && word.len() <= 7))
            .collect::<Option<_>>()
            .filter(|_| is_short)
    }

    /// Whether this line and the other are both rows of a grid of letters.
    pub fn is_lettered_like(&self, other: &Self) -> bool {
        let is_lettered = |row: &Self| {
            matches!(row.kind, Kind::Cells | Kind::Letters) && row.body.contains(|c: char| c.is_ascii_alphabetic())
        };
        is_lettered(self) && is_lettered(other) && self.characters.abs_diff(other.characters) <= 1
    }

    /// The words that stand beside the cells.
    pub fn notes(&self) -> Vec<&'a str> {
        let (text, start) = (self.line.text, cells::offset_in(self.line.text, self.body));
        let mut notes = match self.kind {
            _ if self.line.fields.len() > 1 && self.body.len() == text.len() => self.line.fields.clone(),
            Kind::Cells | Kind::Border => vec![&text[..start], &text[start + self.body.len()..]],
            Kind::Whole => text.split_inclusive(|c: char| c.is_ascii_digit()).collect(),
            _ => vec![text],
        };
        notes.retain(|note| note.chars().filter(|c| c.is_alphabetic()).count() > 1);
        notes
    }

    /// The line's board, if it holds one as a single word and no other.
    pub fn only_board(&self, options: &ReadOptions) -> Option<Board<'a>> {
        let board = board::compact(self.body, options).into_iter().exactly_one().ok();
        board.filter(|board| size_of(board.cells.len()).is_some())
    }
}

/// The fields between the text's delimiters, empty ones included; none if it has no delimiter.
fn fields(text: &str) -> Vec<&str> {
    let trim = |field| str::trim_matches(field, |c| is_space(c) || cells::is_wrapping(c) || is_bar(c));
    if let Some(delimiter) = b",;\t&".iter().find(|delimiter| text.as_bytes().contains(delimiter)) {
        return csv::fields(text.trim_end_matches([' ', '\\']), *delimiter).into_iter().map(trim).collect();
    }
    if !text.contains(is_bar) {
        let boxed = text.split_inclusive(']').filter_map(|field| field.split_once('['));
        return boxed.map(|(_, field)| trim(field)).collect();
    }
    let mut fields: Vec<&str> = text.trim_matches(is_space).split(is_bar).collect();
    if text.trim_matches(is_space).starts_with(is_bar) {
        fields.remove(0);
        fields.pop_if(|last| last.is_empty());
    }
    // Where a blank is a space, two bars in a row are one thick border.
    let padded = fields.iter().any(|field| field.contains(' '));
    fields.into_iter().filter(|field| !(padded && field.is_empty())).map(trim).collect()
}

/// The kind of a line, and the part of it that has the cells.
fn classify<'a>(line: &'a str, options: &ReadOptions) -> (Kind, &'a str) {
    if cells::bare_nine(line).is_some() {
        return (Kind::Whole, line);
    } else if line.chars().all(is_space) {
        // So many tabs or spaces may be a row of blanks.
        let is_hollow = line.len() >= 9 || line.matches('\t').count() >= 3;
        return (if is_hollow { Kind::Border } else { Kind::Empty }, line);
    } else if cells::is_comment(line) {
        return (Kind::Comment, line);
    } else if let Some(link) = if cells::is_object(line) { Some(line) } else { exchange::find_link(line) } {
        return (Kind::Link, link);
    }
    let body = without_ending(cells::split_comment(without_markup(line)).0);
    let row = without_label(without_notes(body));
    let stroke = |c: char| is_separator(c) || "-+*_~#–—".contains(c);
    let is_ruled = row.contains("---") || row.contains("===");
    if row.chars().all(|c| stroke(c) || is_ruled && ".oO<>".contains(c)) {
        return (Kind::Border, row);
    }
    match row_kind(row, options) {
        Some(Kind::Cells) if options.layout == Some(Layout::Line) && row.trim().len() > 8 => (Kind::Whole, body),
        Some(kind) => (kind, row),
        None if board::is_in(body, options) => (Kind::Whole, body),
        None => (Kind::Text, body),
    }
}

/// A line without the marks of a quotation, and a forum's tags around it.
fn without_markup(line: &str) -> &str {
    let is_tag =
        |tag: &str| tag.trim_start_matches('/').split('=').next().is_some_and(|name| TAGS.has(&name.to_lowercase()));
    // In a killer that is drawn with arrows a row may start with one.
    let unquoted = line.trim_start_matches(['>', ' ']);
    let mut line = if line.starts_with('>') && !unquoted.contains(['<', '>', '^']) { unquoted } else { line };
    while let Some((_, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')).filter(|(tag, _)| is_tag(tag))
    {
        line = rest;
    }
    while let Some((rest, _)) =
        line.trim_end().strip_suffix(']').and_then(|it| it.rsplit_once('[')).filter(|(_, tag)| is_tag(tag))
    {
        line = rest;
    }
    line
}

/// A row without what ends it in Prolog, in a string of C or in LaTeX, whose full stops are no blanks.
fn without_ending(line: &str) -> &str {
    let trimmed = line.trim_end();
    let is_latex = |row: &&str| {
        row.ends_with('|') && row.trim_start().starts_with('|') && (!row.contains('.') || row.contains("| |"))
    };
    let latex = || trimmed.strip_suffix('.').filter(is_latex);
    let ruled = || Some(&trimmed[..trimmed.find("\\\\")?]).filter(|row| row.contains('&'));
    let string = || trimmed.trim_end_matches([';', ',', '+', ' ']).strip_suffix("\\n\"");
    let row = trimmed.strip_suffix(").").or_else(latex).or_else(ruled).or_else(string).unwrap_or(line);
    row.trim_start().strip_prefix("\\hline").unwrap_or(row)
}

/// A row without the words that stand well apart from it, on its right or its left.
fn without_notes(line: &str) -> &str {
    let is_word = |word: &&str| {
        word.len() >= 3 && word.chars().all(char::is_alphabetic) && word.contains(char::is_lowercase) && !is_cell(word)
    };
    let Some(word) = words(line).filter(is_word).find(|word| *word != marks::NO_MARKS) else { return line };
    let (before, after) = line.split_at(cells::offset_in(line, word));
    let numerals = |text: &str| text.chars().filter(|&c| is_numeral(c)).count();
    let is_frame = |c: char| is_bar(c) || c == '+';
    match (before.rfind("  "), after.split_once("  ")) {
        (Some(gap), _) if numerals(after) < 16 && before.trim_start().starts_with(is_frame) => {
            Some(before[..gap].trim_end_matches(|c| !is_frame(c)))
                .filter(|row| !before[gap..].contains(is_frame) && !row.is_empty())
                .unwrap_or(line)
        }
        (Some(gap), _) if numerals(after) < 16 && numerals(&before[..gap]) >= MIN_SIZE => &before[..gap],
        (_, Some((label, row)))
            if numerals(label) < 4
                && numerals(row) >= 9
                && !row.contains(char::is_alphabetic)
                && before.trim().is_empty() =>
        {
            row
        }
        _ => line,
    }
}

/// The cells in brackets that have only code around them, as in `vec![1, 0, 0, 4],`.
fn within_code(line: &str) -> Option<&str> {
    let close = line.find([']', ')', '}']).unwrap_or(line.len());
    let open = line[..close].rfind(['[', '(', '{']).map_or(0, |at| at + 1);
    let (row, code) = (&line[open..close], || words(&line[..open]).chain(words(&line[close..])));
    let is_code = code().any(|word| word.len() >= 3 && !is_cell(word))
        && code().flat_map(str::chars).filter(|&c| is_numeral(c)).count() <= 6;
    (is_code && (MIN_SIZE..=MAX_SIZE).contains(&words(row).count()) && words(row).all(is_cell)).then_some(row)
}

/// A row without the `Row 1:`, the `grid =`, the `solve([[` or the dash of a list before it.
fn without_label(line: &str) -> &str {
    if let Some(row) = within_code(line) {
        return row;
    }
    if let Some((label, row)) = line.rsplit_once('=').or_else(|| line.split_once(':')) {
        let is_named =
            label.chars().filter(|c| c.is_alphabetic()).count() >= 3 || row.trim_start().starts_with(['[', '{']);
        let lower = label.trim_start().to_ascii_lowercase();
        let is_numbered = (lower.starts_with("row") || lower.starts_with("line")) && words(row).count() > 0;
        let is_quoted =
            row.contains(['"', '\'']) && words(row).all(|word| word.len() >= 4 && word.chars().all(is_numeral));
        let has_cells = words(row).count() >= 4 && words(row).all(is_cell) || is_quoted && row.contains('[');
        if is_named && label.len() < 60 && !label.contains('=') && (has_cells || is_numbered) {
            return row;
        }
    }
    let mut item = line.trim_start();
    while let Some(rest) = item.strip_prefix("- ") {
        item = rest;
        let is_one_word = rest.trim_end().len() >= 4 && !rest.trim_end().contains([' ', '\t', '|']);
        if rest.starts_with(['[', '"', '\'']) || is_one_word {
            return rest;
        }
    }
    line
}

fn row_kind(row: &str, options: &ReadOptions) -> Option<Kind> {
    let all: Vec<&str> = words(row).take(WIDEST + 1).collect();
    let is_flat = || size_of(row.matches([',', ';', '\t']).count() + 1).is_some_and(|size| size > 5);
    // A line of 81 with spaces for blanks, unless its words are a row's values or marks.
    let is_list = |word: &&str| word.len() <= 9 && word.as_bytes().windows(2).all(|pair| pair[0] < pair[1]);
    let is_values = all.iter().all(|word| word.parse().is_ok_and(|value: usize| value <= MAX_SIZE));
    let is_row = || {
        is_values && (all.len() <= 9 || all.iter().all_unique())
            || (9..=10).contains(&all.len()) && all.iter().all(is_list)
    };
    let is_spaced_out = row.len() == 81 && board::is_spaced_out(row) && !is_row();
    if all.len() > WIDEST
        || row.contains('=')
        || all.iter().any(|word| cells::is_rounded(word))
        || is_spaced_out
        || is_flat()
    {
        return None;
    }
    let cells = all.iter().filter(|word| is_cell(word) || word.chars().count() <= 2 || maps::is_arrow(word)).count();
    let longest = all.iter().map(|word| word.chars().count()).max()?;
    let is_marks = || longest <= all.len() + 1 && marks::is_row(&all);
    if cells == all.len() || cells >= 3 && cells * 4 >= all.len() * 3 && longest < 14 || is_marks() {
        return Some(Kind::Cells);
    }
    let letters = || all.iter().flat_map(|word| word.chars());
    let count: usize = all.iter().map(|word| characters(word).count()).sum();
    let is_small = |word: &&str| word.len() == 16 && characters(word).all(|cell| cells::suits(cell, 4));
    if count > WIDEST || all.len() > 1 && all.iter().any(is_small) {
        return None;
    }
    let is_own = |c: char| options.symbols.as_ref().is_some_and(|symbols| symbols.contains(c));
    let is_even = all.iter().map(|word| word.len()).all_equal();
    if letters().all(|c| is_numeral(c) || is_own(c) || "xX+#".contains(c)) {
        return Some(Kind::Cells);
    } else if is_even && letters().all(|c| c.is_ascii_alphabetic()) {
        let is_name = |word: &&str| word.starts_with(char::is_uppercase) && word[1..].chars().all(char::is_lowercase);
        return (!row.contains(':') && !all.iter().all(is_name)).then_some(Kind::Letters);
    }
    // What is left has digits and letters: a row of a large grid, a row with a typo, or a title.
    let is_title_word = |word: &&str| {
        let mut runs =
            word.split(|c: char| !c.is_alphabetic()).filter(|run| run.chars().count() >= 3 && !run.chars().all_equal());
        runs.any(|run| {
            run.starts_with(char::is_uppercase) && run.chars().skip(1).any(char::is_lowercase)
                || !is_even && run.len() + 1 >= word.len()
                || count < 12 && word.contains(|c: char| c.is_ascii_digit()) && !run.contains(['x', 'X'])
                || count < 16 && run.contains(|c: char| matches!(c, 'M'..='W')) && options.symbols.is_none()
        })
    };
    let strange = letters().filter(|&c| !(is_numeral(c) || c.is_ascii_alphanumeric())).count();
    let is_mostly_cells = letters().any(is_numeral) && (strange * 3 <= count || all.len() == 1 && strange < count);
    (is_mostly_cells && !all.iter().any(is_title_word)).then_some(Kind::Cells)
}

/// Whether the places stand at one pitch within each box or band, and at one between them.
pub(super) fn is_periodic(places: &[usize]) -> bool {
    let (size, step) = (places.len(), |at: usize| places[at] - places[at - 1]);
    let is_even = |each: usize| (1..size).all(|at| step(at) == step(if at % each == 0 { each } else { 1 }));
    (2..=size).any(|each| size.is_multiple_of(each) && is_even(each))
}
