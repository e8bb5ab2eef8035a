//! A picture as terminal text.

use super::lattice::Lattice;
use super::outline::{pieces, regions};
use super::picture::{Content, Picture, Tone};
use super::words::{board_notes, spelled_out};
use crate::puzzle::{Cage, Cell, Constraint, Digits, Rules};
use itertools::Itertools;

const DIM: &str = "2";
const LONGEST_EXTRA_ROW: usize = 25;

impl Picture {
    /// Lines of Unicode text with row and column numbers, each ending in a newline; `colour` adds ANSI colours.
    pub fn text(&self, colour: bool) -> String {
        render(self, colour)
    }
}

fn render(picture: &Picture, colour: bool) -> String {
    let (rules, geometry) = (picture.puzzle.rules(), picture.puzzle.geometry());
    let (rows, columns) = (geometry.rows(), geometry.columns());
    let lattice = Lattice::new(rules);
    let canvas = (0..rows * columns).map(|index| Cell::at(index, columns));
    let span = |cell| geometry.index(cell).map(|_| cell_span(picture, cell, colour)).unwrap_or_default();
    let cells: Vec<Span> = canvas.map(span).collect();
    let digit_width = geometry.highest().to_string().len();
    let narrowest = if lattice.cages.is_empty() { digit_width } else { 2 };
    let widest = |column| cells.iter().skip(column).step_by(columns).map(|span| span.width).fold(narrowest, usize::max);
    let notes = notes(rules, &lattice.cages);
    let sheet = Sheet {
        widths: (0..columns).map(widest).collect(),
        ruled: (0..=columns).map(|column| lattice.has_room_left_of(column)).collect(),
        margin: rows.to_string().len(),
        digit_width,
        picture,
        lattice,
        colour,
    };
    let mut lines = vec![sheet.heading()];
    for (row, cells) in cells.chunks(columns).enumerate() {
        lines.extend(sheet.rule(row));
        lines.push(sheet.row(row, cells));
    }
    lines.extend(sheet.rule(rows));
    for (group, title, cells) in picture.extra_groups() {
        lines.push(title);
        lines.extend(sheet.extra_rows(&cells, group.columns().min(LONGEST_EXTRA_ROW)));
    }
    lines.extend(notes);
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Text and the columns that it takes, which its colour codes do not count towards.
#[derive(Default)]
struct Span {
    text: String,
    width: usize,
}

impl Span {
    fn push(&mut self, text: &str, style: &str, colour: bool) {
        self.text += &paint(text, style, colour);
        self.width += text.chars().count();
    }
}

fn paint(text: &str, style: &str, colour: bool) -> String {
    if colour && !style.is_empty() { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
}

/// A tone's ANSI style, its brackets around a cell and its sign before a candidate.
fn look(tone: Tone) -> (&'static str, [&'static str; 2], &'static str) {
    match tone {
        Tone::Focus => ("1;34", ["[", "]"], "*"),
        Tone::Alternate => ("1;33", ["(", ")"], "~"),
        Tone::Placed => ("1;32", ["<", ">"], "+"),
        Tone::Wrong => ("1;31", ["!", "!"], "-"),
    }
}

fn cell_span(picture: &Picture, cell: Cell, colour: bool) -> Span {
    let (text, style) = match picture.content(cell) {
        Content::Given(digit) => (digit.to_string(), "1"),
        Content::Filled(digit) => (digit.to_string(), "36"),
        Content::Candidates(Digits::NONE) => (blank(picture.puzzle.rules(), cell).to_owned(), DIM),
        Content::Candidates(digits) => return candidates_span(picture, cell, digits, colour),
    };
    let mut span = Span::default();
    span.push(&text, picture.cell_tones.get(&cell).map_or(style, |&tone| look(tone).0), colour);
    span
}

fn candidates_span(picture: &Picture, cell: Cell, digits: Digits, colour: bool) -> Span {
    let mut span = Span::default();
    for digit in digits.iter() {
        if span.width > 0 && picture.puzzle.geometry().highest() > 9 {
            span.push(",", DIM, colour);
        }
        match picture.candidate_tones.get(&(cell, digit)).map(|&tone| look(tone)) {
            Some((style, _, sign)) => span.push(&format!("{sign}{digit}"), style, colour),
            // Without its braces a lone candidate would pass for a placed digit.
            None if digits.len() == 1 => span.push(&format!("{{{digit}}}"), "", colour),
            None => span.push(&digit.to_string(), "", colour),
        }
    }
    span
}

fn blank(rules: &Rules, cell: Cell) -> &'static str {
    if cell.extra_number().is_some() {
        return "·";
    }
    let main = rules.has(&Constraint::MainDiagonal {}) && cell.row() == cell.column();
    let anti = rules.has(&Constraint::AntiDiagonal {}) && cell.row() + cell.column() + 1 == rules.geometry().rows();
    match (main, anti) {
        (true, true) => "╳",
        (true, false) => "╲",
        (false, true) => "╱",
        (false, false) => "·",
    }
}

/// The rules that lines alone cannot show.
fn notes(rules: &Rules, drawn_cages: &[&Cage]) -> Vec<String> {
    let (mut notes, geometry) = (board_notes(rules), rules.geometry());
    let diagonals = match (rules.has(&Constraint::MainDiagonal {}), rules.has(&Constraint::AntiDiagonal {})) {
        (true, true) => Some("both diagonals hold"),
        (true, false) => Some("the main diagonal holds"),
        (false, true) => Some("the anti-diagonal holds"),
        (false, false) => None,
    };
    let what = if geometry.rows() == geometry.digit_count() { "every digit" } else { "no digit twice" };
    notes.extend(diagonals.map(|diagonals| format!("{diagonals} {what}")));
    if rules.regions().is_some() {
        let scattered = (1..).zip(regions(rules)).filter(|(_, cells)| pieces(cells).len() > 1);
        notes.extend(scattered.map(|(number, cells)| format!("region {number}: {}", cells.iter().join(" "))));
    }
    let is_plain = |cage: &Cage| {
        let overlaps = |other: &Cage| other != cage && other.cells().iter().any(|cell| cage.cells().contains(cell));
        drawn_cages.contains(&cage) && pieces(cage.cells()).len() == 1 && !rules.cages().any(overlaps)
    };
    for constraint in rules.constraints() {
        match constraint {
            Constraint::Cage(cage) if is_plain(cage) => {}
            Constraint::Cage(cage) => notes.push(format!("cage of {}: {}", cage.sum(), cage.cells().iter().join(" "))),
            Constraint::MainDiagonal {} | Constraint::AntiDiagonal {} | Constraint::Marks { .. } => {}
            // Text cannot draw any other kind, so it says them all in words.
            in_words => notes.push(spelled_out(in_words)),
        }
    }
    notes
}

/// The measures that all lines of one picture share.
struct Sheet<'a> {
    picture: &'a Picture,
    lattice: Lattice<'a>,
    colour: bool,
    /// Of each column's content, without the brackets or spaces on either side.
    widths: Vec<usize>,
    /// Whether any line runs down the left of each column, and down the right of the last.
    ruled: Vec<bool>,
    /// The width of the rows' numbers.
    margin: usize,
    digit_width: usize,
}

impl Sheet<'_> {
    fn heading(&self) -> String {
        let label = |(column, &width): (usize, &usize)| {
            let rule = if self.ruled[column] { " " } else { "" };
            format!("{rule}{:>1$} ", column + 1, self.digit_width + 1) + &" ".repeat(width - self.digit_width)
        };
        let labels: String = self.widths.iter().enumerate().map(label).collect();
        " ".repeat(self.margin + 1) + &paint(labels.trim_end(), DIM, self.colour)
    }

    /// The line above a row, if anything is drawn there. It carries the sums of the cages that start below it.
    fn rule(&self, row: usize) -> Option<String> {
        let size = self.widths.len();
        if !self.lattice.has_room_above(row) {
            return None;
        }
        let mut line = " ".repeat(self.margin + 1);
        for (column, width) in self.widths.iter().enumerate() {
            line.extend(self.ruled[column].then(|| self.lattice.junction(row, column)));
            let here = Cell::new(row as u8, column as u8);
            let cage = self.lattice.cages.iter().find(|cage| cage.cells()[0] == here);
            let sum = cage.map(|cage| cage.sum().to_string()).unwrap_or_default();
            line += &sum;
            line += &self.lattice.above(row, column).across().repeat((width + 2).saturating_sub(sum.len()));
        }
        line.push(self.lattice.junction(row, size));
        Some(line)
    }

    fn row(&self, row: usize, cells: &[Span]) -> String {
        let mut line = paint(&format!("{:>1$}", row + 1, self.margin), DIM, self.colour) + " ";
        for (column, span) in cells.iter().enumerate() {
            line.extend(self.ruled[column].then(|| self.lattice.left_of(row, column).down()));
            line += &self.bracketed(Cell::new(row as u8, column as u8), span, self.widths[column]);
        }
        line + self.lattice.left_of(row, cells.len()).down()
    }

    fn extra_rows(&self, cells: &[Cell], columns: usize) -> Vec<String> {
        let spans = Vec::from_iter(cells.iter().map(|&cell| (cell, cell_span(self.picture, cell, self.colour))));
        let width = spans.iter().map(|(_, span)| span.width).fold(self.digit_width, usize::max);
        let row = |row: &[(Cell, Span)]| row.iter().map(|(cell, span)| self.bracketed(*cell, span, width)).join("");
        spans.chunks(columns).map(|cells| " ".repeat(self.margin + 2) + &row(cells)).collect()
    }

    /// A cell's content in a column of that width, between its tone's brackets or spaces.
    fn bracketed(&self, cell: Cell, span: &Span, width: usize) -> String {
        let (style, brackets, _) = self.picture.cell_tones.get(&cell).map_or(("", [" ", " "], ""), |&tone| look(tone));
        let [open, close] = brackets.map(|bracket| paint(bracket, style, self.colour));
        // Numbers line up on their last digit, and lists of candidates on their first.
        let before = self.digit_width.saturating_sub(span.width);
        let after = width - span.width - before;
        format!("{:before$}{open}{}{close}{:after$}", "", span.text, "")
    }
}
