//! Puzzles laid out on pages for printing.

use super::{Picture, page};
use crate::puzzle::{Grid, Puzzle};
use maud::{Markup, PreEscaped, html};

/// The room for boards on a sheet, in millimetres, as `booklet.css` leaves it. It fits both A4 and US Letter.
const WIDTH: usize = 180;
const HEIGHT: usize = 232;
const GUTTER: usize = 8;
/// A board's caption, and the space below it.
const CAPTION: usize = 11;
const MOST_PER_PAGE: usize = 12;

/// A print-ready HTML document: several puzzles a page, with the solutions at the back.
///
/// It prints what it is given and solves nothing, so pass it verified solutions.
///
/// ```
/// use ninefold::{Booklet, Puzzle};
///
/// let mut booklet = Booklet::new("Sunday puzzles");
/// booklet.add("Warm-up", &Puzzle::new(".234341221434321".parse()?)?, Ok(&"1234341221434321".parse()?));
/// booklet.add("", &Puzzle::new("1...............".parse()?)?, Err("It has several solutions."));
/// assert_eq!(booklet.html().matches("<svg").count(), 3);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    per_page: Option<usize>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    number: usize,
    title: String,
    puzzle: Puzzle,
    solution: Result<Grid, String>,
}

impl Booklet {
    /// An empty booklet with this title at the head of every page.
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), per_page: None, entries: Vec::new() }
    }

    /// How many puzzles share a page, from 1 to 12. By default 6 up to 6x6, 4 up to 12x12, 2 up to 16x16, and then 1.
    #[must_use]
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles.clamp(1, MOST_PER_PAGE)), ..self }
    }

    /// Adds a puzzle with its solution, or with the words to print in the solution's place.
    /// Puzzles are numbered from 1, and the title may be empty.
    pub fn add(&mut self, title: &str, puzzle: &Puzzle, solution: Result<&Grid, &str>) {
        let (number, solution) = (self.entries.len() + 1, solution.cloned().map_err(str::to_owned));
        self.entries.push(Entry { number, title: title.to_owned(), puzzle: puzzle.clone(), solution });
    }

    /// The whole document, which needs no other file.
    pub fn html(&self) -> String {
        let (puzzles, solutions) = match self.entries.iter().map(|entry| entry.puzzle.size()).max().unwrap_or(0) {
            ..=6 => (6, 12),
            7..=9 => (4, 12),
            10..=12 => (4, 6),
            13..=16 => (2, 6),
            _ => (1, 4),
        };
        let puzzles = self.per_page.unwrap_or(puzzles);
        let solutions = solutions.max(puzzles);
        let front = self.entries.len().div_ceil(puzzles);
        let body = html! {
            @for (number, entries) in (1..).zip(self.entries.chunks(puzzles)) {
                (self.sheet(number, "Puzzles", puzzles, &html! {
                    @for entry in entries { (entry.question(front + entry.number.div_ceil(solutions))) }
                }))
            }
            @for (number, entries) in (front + 1..).zip(self.entries.chunks(solutions)) {
                (self.sheet(number, "Solutions", solutions, &html! {
                    @for entry in entries { (entry.answer(entry.number.div_ceil(puzzles))) }
                }))
            }
        };
        page(&self.title, include_str!("booklet.css"), &body)
    }

    fn sheet(&self, number: usize, part: &str, boards: usize, figures: &Markup) -> Markup {
        let (columns, rows, side) = arrange(boards);
        let justify =
            if columns > 1 && columns * (side + 2 * GUTTER) > WIDTH { "space-between" } else { "space-evenly" };
        html! {
            section.sheet id={ "page-" (number) } {
                header { @if number == 1 { h1 { (self.title) } } @else { h2 { (self.title) } } span { (part) } }
                .boards style={ "--columns:" (columns) ";--rows:" (rows) ";--side:" (side) "mm;--justify:" (justify) } {
                    (figures)
                }
                footer { (number) }
            }
        }
    }
}

/// The columns and rows that make that many boards on a sheet largest, and their side in millimetres.
fn arrange(boards: usize) -> (usize, usize, usize) {
    let with_columns = |columns: usize| {
        let rows = boards.div_ceil(columns);
        (columns, rows, ((WIDTH + GUTTER) / columns - GUTTER).min(HEIGHT / rows - CAPTION))
    };
    (1..=boards).rev().map(with_columns).max_by_key(|&(_, _, side)| side).unwrap_or((1, 1, WIDTH))
}

impl Entry {
    fn question(&self, solution_page: usize) -> Markup {
        let diagonals = self.puzzle.rules().diagonals();
        html! {
            figure {
                (self.caption("solution p. ", solution_page))
                (PreEscaped(Picture::new(&self.puzzle).svg()))
                @if diagonals.main() || diagonals.anti() { p.rule { "Each shaded diagonal holds every digit." } }
            }
        }
    }

    fn answer(&self, puzzle_page: usize) -> Markup {
        html! {
            figure {
                (self.caption("p. ", puzzle_page))
                @match &self.solution {
                    Ok(grid) => (PreEscaped(Picture::new(&self.puzzle).filled(grid).svg())),
                    Err(why) => p.missing { (why) },
                }
            }
        }
    }

    fn caption(&self, see: &str, page: usize) -> Markup {
        html! {
            figcaption {
                b { (self.number) @if !self.title.is_empty() { ". " (self.title) } }
                a href={ "#page-" (page) } { (see) (page) }
            }
        }
    }
}
