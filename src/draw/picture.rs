//! What a picture shows. `text` and `svg` decide how.

use crate::puzzle::{Cell, Constraint, Digits, ExtraCells, Grid, Puzzle};
use std::collections::BTreeMap;

/// Why a cell or a candidate stands out. Every tone has a shape of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// What to look at: a pattern, or the cells where solutions differ. Blue; in text `[5]`, or `*5` for a candidate.
    Focus,
    /// The other half of a pattern, such as a second colour or a fin. Amber; in text `(5)`, or `~5` for a candidate.
    Alternate,
    /// A digit that is placed. Green; in text `<5>`, or `+5` for a candidate.
    Placed,
    /// A given in conflict, or a candidate that is removed. Red; in text `!5!`, or `-5` for a candidate.
    Wrong,
}

/// A board of any size and variant, drawn as terminal text or as SVG.
///
/// Whatever lies off the board is left out of the picture.
///
/// ```
/// use ninefold::{Cell, Picture, Puzzle, internal::Tone};
///
/// let puzzle = Puzzle::new("1..1............".parse()?)?;
/// let picture = Picture::new(&puzzle).mark([Cell::new(0, 0), Cell::new(0, 3)], Tone::Wrong);
/// assert!(picture.text(false).contains("│!1! · │ · !1!│"));
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pub(super) puzzle: Puzzle,
    filled: Option<Grid>,
    candidates: Vec<Digits>,
    pub(super) cell_tones: BTreeMap<Cell, Tone>,
    pub(super) candidate_tones: BTreeMap<(Cell, u8), Tone>,
    pub(super) links: Vec<Link>,
    pub(super) unread: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub from: (Cell, u8),
    pub to: (Cell, u8),
    pub strong: bool,
}

/// What one cell shows.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Given(u8),
    Filled(u8),
    Candidates(Digits),
}

impl Picture {
    /// The puzzle's givens, with its boxes or regions, its extra cells and its constraints. Those that have no mark are
    /// stated in words.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            filled: None,
            candidates: marks_to_show(puzzle),
            cell_tones: BTreeMap::new(),
            candidate_tones: BTreeMap::new(),
            links: Vec::new(),
            unread: String::new(),
        }
    }

    /// Says under the SVG what the puzzle was read without.
    #[doc(hidden)]
    pub fn unread(self, unread: &[String]) -> Self {
        Self { unread: not_read(unread), ..self }
    }

    /// Shows this grid's digits, in a lighter hand, in the cells that have no given.
    pub fn filled(self, grid: &Grid) -> Self {
        Self { filled: Some(grid.clone()), ..self }
    }

    /// Shows these candidates, one set a cell in board order, in the cells that have no digit.
    pub fn candidates(self, candidates: &[Digits]) -> Self {
        Self { candidates: candidates.to_vec(), ..self }
    }

    /// Marks cells. A later mark replaces an earlier one.
    #[doc(hidden)]
    pub fn mark(mut self, cells: impl IntoIterator<Item = Cell>, tone: Tone) -> Self {
        for cell in cells {
            if self.puzzle.geometry().index(cell).is_some() {
                self.cell_tones.insert(cell, tone);
            }
        }
        self
    }

    /// Marks candidates, and shows them if they were not shown. A later mark replaces an earlier one.
    #[doc(hidden)]
    pub fn mark_candidates(mut self, candidates: impl IntoIterator<Item = (Cell, u8)>, tone: Tone) -> Self {
        for candidate in candidates {
            if self.holds(candidate) {
                self.candidate_tones.insert(candidate, tone);
            }
        }
        self
    }

    /// Draws a solid arrow from one candidate to another: a chain's strong link. Text shows no links.
    #[doc(hidden)]
    pub fn link(self, from: (Cell, u8), to: (Cell, u8)) -> Self {
        self.with_link(Link { from, to, strong: true })
    }

    /// Draws a dashed arrow from one candidate to another: a chain's weak link. Text shows no links.
    pub(crate) fn weak_link(self, from: (Cell, u8), to: (Cell, u8)) -> Self {
        self.with_link(Link { from, to, strong: false })
    }

    fn with_link(mut self, link: Link) -> Self {
        let is_in_grid = |end: (Cell, u8)| self.holds(end) && end.0.extra_number().is_none();
        if is_in_grid(link.from) && is_in_grid(link.to) && link.from != link.to {
            self.links.push(link);
        }
        self
    }

    fn holds(&self, (cell, digit): (Cell, u8)) -> bool {
        let geometry = self.puzzle.geometry();
        geometry.index(cell).is_some() && geometry.digits().contains(&digit)
    }

    /// Each group of extra cells with its title, and the cells to draw. Mere working is no part of a solution, so
    /// it has none unless one of them is given or marked.
    pub(super) fn extra_groups(&self) -> Vec<(ExtraCells, String, Vec<Cell>)> {
        let geometry = self.puzzle.geometry();
        let stands_out = |&cell: &Cell| self.puzzle.givens().get(cell).is_some() || self.cell_tones.contains_key(&cell);
        let groups = geometry.groups().map(|(group, places)| {
            let cells = Vec::from_iter(places.map(|index| geometry.cell(index)));
            let range = match cells[..] {
                [first, .., last] => format!("{first} to {last}"),
                _ => cells[0].to_string(),
            };
            let title = format!("{}: {range}{}", group.name(), if group.is_working() { ", mere working" } else { "" });
            let is_drawn = !group.is_working() || cells.iter().any(stands_out);
            (group.clone(), title, if is_drawn { cells } else { Vec::new() })
        });
        groups.collect()
    }

    pub(super) fn content(&self, cell: Cell) -> Content {
        if let Some(digit) = self.puzzle.givens().get(cell) {
            return Content::Given(digit);
        }
        if let Some(digit) = self.filled.as_ref().and_then(|grid| grid.get(cell)) {
            return Content::Filled(digit);
        }
        let geometry = self.puzzle.geometry();
        let shown = geometry.index(cell).and_then(|index| self.candidates.get(index)).copied().unwrap_or_default();
        let marked = self.candidate_tones.range((cell, 0)..=(cell, u8::MAX)).map(|(&(_, digit), _)| digit);
        Content::Candidates((shown | marked.collect()) & geometry.digit_set())
    }
}

/// A pencil-mark puzzle shows every cell's digits. Where the marks restrict a minority of the cells, they are clues
/// like any other, and setters leave the open cells empty.
fn marks_to_show(puzzle: &Puzzle) -> Vec<Digits> {
    let geometry = puzzle.geometry();
    let open = geometry.digit_set();
    let mut marks = puzzle.rules().marks().unwrap_or_default().to_vec();
    for constraint in puzzle.rules().constraints() {
        if let Constraint::Candidates { cell, digits } = constraint
            && let Some(index) = geometry.index(*cell)
        {
            marks.resize(geometry.cell_count(), open);
            marks[index] = marks[index] & *digits;
        }
    }
    let open_cells = marks.iter().filter(|&&digits| digits == open).count();
    let hides_open = open_cells > marks.len() / 2;
    marks.iter().map(|&digits| if hides_open && digits == open { Digits::NONE } else { digits }).collect()
}

/// The sentence on what a puzzle was read without; nothing if it was read whole.
pub(super) fn not_read(unread: &[String]) -> String {
    if unread.is_empty() {
        String::new()
    } else {
        format!("Not read: {}.", unread.join("; ").replace(char::is_control, " "))
    }
}
