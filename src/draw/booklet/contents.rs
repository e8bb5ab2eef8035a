//! What a booklet holds.

use super::layout::Paper;
use super::paper::{Gutter, Trim};
use super::words::tidy;
use crate::draw::drawing::Drawing;
use crate::draw::medium::{LEAST_TYPE, Medium};
use crate::draw::picture::{Picture, not_read};
use crate::draw::shapes::SIDE;
use crate::prose::{Ink, how_to_play};
use crate::puzzle::{Grid, Puzzle};
use std::sync::Arc;

const MOST_PER_PAGE: usize = 12;

/// A book to print, as HTML or PDF: several puzzles a page, with the solutions at the back.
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
    pub(super) title: String,
    pub(super) per_page: Option<usize>,
    pub(super) paper: Paper,
    /// The names of the sections so far.
    pub(super) sections: Vec<String>,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub number: usize,
    /// How many sections had been started when it was added.
    pub section: usize,
    pub title: String,
    pub grade: String,
    pub how_to_play: Arc<str>,
    /// What it was read without.
    pub unread: Vec<String>,
    pub puzzle: Puzzle,
    pub solution: Result<Grid, String>,
    /// The width and the height of its drawing, in cells.
    pub extent: (f32, f32),
    /// The least side of a cell, in points, at which all its type can be read.
    pub least_cell: f32,
}

impl Booklet {
    /// An empty booklet with this title at the head of every page.
    pub fn new(title: &str) -> Self {
        Self { title: tidy(title), per_page: None, paper: Paper::default(), sections: Vec::new(), entries: Vec::new() }
    }

    /// How many puzzles share a page, from 1 to 12. By default 6 up to 6x6, 4 up to 12x12, 2 up to 16x16, and then 1;
    /// fewer if type would be under 7 points or, on a trimmed page, cells under 8 mm.
    #[must_use]
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles.clamp(1, MOST_PER_PAGE)), ..self }
    }

    /// The size of the pages. By default they fit both A4 and US Letter.
    #[must_use]
    pub fn trim(self, trim: Trim) -> Self {
        Self { paper: Paper { trim: Some(trim), ..self.paper }, ..self }
    }

    /// Room for the binding: on the left of odd pages, and on the right of even ones.
    #[must_use]
    pub fn gutter(self, gutter: Gutter) -> Self {
        Self { paper: Paper { gutter, ..self.paper }, ..self }
    }

    /// The puzzles that are added next start a new page under this name. A booklet with sections opens with its
    /// title and contents.
    pub(crate) fn start_section(&mut self, name: &str) {
        self.sections.push(tidy(name));
    }

    /// Adds a puzzle with its solution, or with the words to print in the solution's place.
    /// Puzzles are numbered from 1, and the title may be empty.
    pub fn add(&mut self, title: &str, puzzle: &Puzzle, solution: Result<&Grid, &str>) {
        self.add_graded(title, "", &[], puzzle, solution);
    }

    /// As [`Booklet::add`], with a grade to print above the puzzle, and what was not read to print under it.
    pub(crate) fn add_graded(
        &mut self,
        title: &str,
        grade: &str,
        unread: &[String],
        puzzle: &Puzzle,
        solution: Result<&Grid, &str>,
    ) {
        let words = how_to_play(puzzle.rules(), Ink::Black).join(" ");
        let shared = self.entries.last().map(|last| last.how_to_play.clone()).filter(|last| **last == words);
        // In cells this small, all type is as large as there is room for.
        let tiny = |picture: &Picture| Drawing::of(picture, Medium::Paper(1.0));
        let question = tiny(&Picture::new(puzzle));
        let answer = solution.ok().map(|grid| tiny(&Picture::new(puzzle).filled(grid)));
        let smallest = [&question].into_iter().chain(&answer).filter_map(Drawing::smallest_type).min_by(f32::total_cmp);
        self.entries.push(Entry {
            number: self.entries.len() + 1,
            section: self.sections.len(),
            title: tidy(title),
            grade: tidy(grade),
            how_to_play: shared.unwrap_or_else(|| words.into()),
            unread: unread.to_vec(),
            puzzle: puzzle.clone(),
            solution: solution.cloned().map_err(tidy),
            extent: (question.width as f32 / SIDE as f32, question.height as f32 / SIDE as f32),
            least_cell: smallest.map_or(0.0, |size| LEAST_TYPE * SIDE as f32 / size),
        });
    }
}

impl Entry {
    /// The sentence on what it was read without.
    pub fn not_read(&self) -> String {
        tidy(&not_read(&self.unread))
    }

    /// How many cells span the longer side of the board, with all that stands below it unless it is plain.
    pub fn span(&self) -> usize {
        self.puzzle
            .geometry()
            .plain_size()
            .filter(|_| self.puzzle.is_plain())
            .unwrap_or(self.extent.0.max(self.extent.1) as usize)
    }

    /// The side of a cell in points, where the drawing has that much room.
    pub fn cell_within(&self, width: f32, height: f32) -> f32 {
        let exact = (width / self.extent.0).min(height / self.extent.1);
        ((exact * 100.0).floor() / 100.0).max(0.01)
    }
}
