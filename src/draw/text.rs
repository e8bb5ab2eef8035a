//! A picture as terminal text.

use super::outline::{pieces, region_of, regions};
use super::picture::{Content, Picture, Tone};
use crate::puzzle::{Cage, Cell, Constraint, Digits, Rules};
use itertools::Itertools;

/// Where four lines meet, indexed in base 3 by their weights: up, right, down, left.
const JUNCTIONS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

const DIM: &str = "2";

impl Picture {
    /// Lines of Unicode text with row and column numbers, each ending in a newline; `colour` adds ANSI colours.
    pub fn text(&self, colour: bool) -> String {
        render(self, colour)
    }
}

fn render(picture: &Picture, colour: bool) -> String {
    let rules = picture.puzzle.rules();
    let size = rules.size();
    let lattice = Lattice::new(rules);
    let cells: Vec<Span> = picture.cells().map(|cell| cell_span(picture, cell, colour)).collect();
    let narrowest = if rules.cages().next().is_none() { size.to_string().len() } else { 2 };
    let widest = |column| cells.iter().skip(column).step_by(size).map(|span| span.width).fold(narrowest, usize::max);
    let sheet = Sheet {
        widths: (0..size).map(widest).collect(),
        ruled: (0..=size).map(|column| lattice.has_room(|row| lattice.left_of(row, column))).collect(),
        margin: size.to_string().len(),
        picture,
        lattice,
        colour,
    };
    let mut lines = vec![sheet.heading()];
    for (row, cells) in cells.chunks(size).enumerate() {
        lines.extend(sheet.rule(row));
        lines.push(sheet.row(row, cells));
    }
    lines.extend(sheet.rule(size));
    lines.extend(notes(rules));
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
        if span.width > 0 && picture.puzzle.size() > 9 {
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
    let main = rules.has(&Constraint::MainDiagonal {}) && cell.row() == cell.column();
    let anti = rules.has(&Constraint::AntiDiagonal {}) && cell.row() + cell.column() + 1 == rules.size();
    match (main, anti) {
        (true, true) => "╳",
        (true, false) => "╲",
        (false, true) => "╱",
        (false, false) => "·",
    }
}

/// The rules that lines alone cannot show.
fn notes(rules: &Rules) -> Vec<String> {
    let mut notes = Vec::new();
    match (rules.has(&Constraint::MainDiagonal {}), rules.has(&Constraint::AntiDiagonal {})) {
        (true, true) => notes.push("both diagonals hold every digit".to_owned()),
        (true, false) => notes.push("the main diagonal holds every digit".to_owned()),
        (false, true) => notes.push("the anti-diagonal holds every digit".to_owned()),
        (false, false) => {}
    }
    if rules.regions().is_some() {
        let scattered = (1..).zip(regions(rules)).filter(|(_, cells)| pieces(cells).len() > 1);
        notes.extend(scattered.map(|(number, cells)| format!("region {number}: {}", cells.iter().join(" "))));
    }
    let is_plain = |cage: &Cage| {
        let overlaps = |other: &Cage| other != cage && other.cells().iter().any(|cell| cage.cells().contains(cell));
        pieces(cage.cells()).len() == 1 && !rules.cages().any(overlaps)
    };
    for constraint in rules.constraints() {
        match constraint {
            Constraint::Cage(cage) if is_plain(cage) => {}
            Constraint::Cage(cage) => notes.push(format!("cage of {}: {}", cage.sum(), cage.cells().iter().join(" "))),
            Constraint::MainDiagonal {} | Constraint::AntiDiagonal {} | Constraint::Marks { .. } => {}
            // Text cannot draw any other kind, so it says them all in words.
            in_words => notes.push(format!("{in_words:#}")),
        }
    }
    notes
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    None,
    Light,
    Heavy,
    /// A region's border where a cage crosses it.
    Crossed,
}

impl Line {
    fn weight(self) -> usize {
        (self as usize).min(2)
    }

    fn across(self) -> &'static str {
        [" ", "─", "━", "╍"][self as usize]
    }

    fn down(self) -> &'static str {
        [" ", "│", "┃", "╏"][self as usize]
    }
}

/// The lines between cells. With cages, those are light and the regions' are heavy.
struct Lattice<'a> {
    rules: &'a Rules,
    cage_of: Vec<Option<usize>>,
}

impl<'a> Lattice<'a> {
    fn new(rules: &'a Rules) -> Self {
        let mut cage_of = vec![None; rules.size() * rules.size()];
        for (number, cage) in rules.cages().enumerate() {
            cage.cells().iter().for_each(|cell| cage_of[cell.index(rules.size())] = Some(number));
        }
        Self { rules, cage_of }
    }

    /// Whether a line of the lattice takes up room. In a jigsaw all do, or its shapes would be distorted.
    fn has_room(&self, piece: impl Fn(usize) -> Line) -> bool {
        self.rules.regions().is_some() || (0..self.rules.size()).any(|along| piece(along) != Line::None)
    }

    fn above(&self, row: usize, column: usize) -> Line {
        self.between(self.cell(row.wrapping_sub(1), column), self.cell(row, column))
    }

    fn left_of(&self, row: usize, column: usize) -> Line {
        self.between(self.cell(row, column.wrapping_sub(1)), self.cell(row, column))
    }

    /// The junction at the top left of a cell.
    fn junction(&self, row: usize, column: usize) -> char {
        let (up, left) = (self.left_of(row.wrapping_sub(1), column), self.above(row, column.wrapping_sub(1)));
        let lines = [up, self.above(row, column), self.left_of(row, column), left];
        JUNCTIONS.chars().nth(lines.iter().fold(0, |index, line| index * 3 + line.weight())).unwrap_or(' ')
    }

    fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        (row.max(column) < self.rules.size()).then(|| Cell::new(row as u8, column as u8))
    }

    fn between(&self, a: Option<Cell>, b: Option<Cell>) -> Line {
        let region = |cell: Option<Cell>| cell.map(|cell| region_of(self.rules, cell));
        let cage = |cell: Option<Cell>| self.cage_of[cell?.index(self.rules.size())];
        match (region(a) == region(b), cage(a) == cage(b)) {
            (true, true) => Line::None,
            (true, false) => Line::Light,
            (false, _) if self.rules.cages().next().is_none() => Line::Light,
            (false, true) if cage(a).is_some() => Line::Crossed,
            (false, _) => Line::Heavy,
        }
    }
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
    margin: usize,
}

impl Sheet<'_> {
    fn heading(&self) -> String {
        let label = |(column, &width): (usize, &usize)| {
            format!(
                "{} {:>width$} ",
                if self.ruled[column] { " " } else { "" },
                column + 1,
                width = width.min(self.margin)
            ) + &" ".repeat(width.saturating_sub(self.margin))
        };
        let labels: String = self.widths.iter().enumerate().map(label).collect();
        " ".repeat(self.margin + 1) + &paint(labels.trim_end(), DIM, self.colour)
    }

    /// The line above a row, if anything is drawn there. It carries the sums of the cages that start below it.
    fn rule(&self, row: usize) -> Option<String> {
        let size = self.widths.len();
        if !self.lattice.has_room(|column| self.lattice.above(row, column)) {
            return None;
        }
        let mut line = " ".repeat(self.margin + 1);
        for (column, width) in self.widths.iter().enumerate() {
            line.extend(self.ruled[column].then(|| self.lattice.junction(row, column)));
            let here = Cell::new(row as u8, column as u8);
            let cage = self.lattice.rules.cages().find(|cage| cage.cells()[0] == here);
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
            let tone = self.picture.cell_tones.get(&Cell::new(row as u8, column as u8));
            let (style, brackets, _) = tone.map_or(("", [" ", " "], ""), |&tone| look(tone));
            let [open, close] = brackets.map(|bracket| paint(bracket, style, self.colour));
            // Numbers line up on their last digit, and lists of candidates on their first.
            let before = self.margin.saturating_sub(span.width);
            let after = self.widths[column] - span.width - before;
            line += &format!("{:before$}{open}{}{close}{:after$}", "", span.text, "");
        }
        line + self.lattice.left_of(row, cells.len()).down()
    }
}
