//! The digits that each cell holds in some solution.

use super::job::{Job, JobResult, Report, add_verdict, one_by_one};
use super::row::Row;
use crate::draw::{Picture, Tone};
use crate::format::Record;
use crate::puzzle::{Cell, Digits, Puzzle, symbol};
use crate::setter::Candidates;
use crate::verify::{Count, Totals, Verdict, Verifier};
use itertools::Itertools;

/// [`Verifier::candidates`] for records.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct CandidatesJob {
    count_limit: Option<u64>,
}

impl CandidatesJob {
    /// Finds the candidates, and counts nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also counts the solutions that have each candidate, up to `limit`.
    pub fn counts(self, limit: u64) -> Self {
        Self { count_limit: Some(limit) }
    }
}

impl Job for CandidatesJob {
    type Result = Candidates;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Candidates>> {
        one_by_one(verifier, records, |puzzle| match self.count_limit {
            Some(limit) => verifier.count_candidates(puzzle, limit),
            None => verifier.candidates(puzzle),
        })
    }
}

impl Candidates {
    /// Each cell in board order, with its possible digits.
    #[doc(hidden)]
    pub fn by_cell(&self) -> impl Iterator<Item = (Cell, Digits)> {
        self.geometry.cells().zip(self.possible().iter().copied())
    }

    /// The digits that time ran out on, in their cells.
    #[doc(hidden)]
    pub fn unsettled_digits(&self) -> Vec<(Cell, u8)> {
        self.each_digit(self.unsettled())
    }

    /// The clues that would each make a puzzle with several solutions unique. There are none without counts.
    #[doc(hidden)]
    pub fn clues_making_unique(&self) -> Vec<(Cell, u8)> {
        let digits = self.making_unique().filter(|_| matches!(self.verdict(), Verdict::Multiple(..)));
        self.each_digit(digits.unwrap_or_default())
    }

    /// The puzzle with its candidates. Those that make it unique are [`Tone::Placed`], and the unsettled ones are
    /// shown as [`Tone::Focus`].
    #[doc(hidden)]
    pub fn picture(&self, puzzle: &Puzzle) -> Picture {
        let picture = Picture::new(puzzle).candidates(self.possible());
        picture
            .mark_candidates(self.clues_making_unique(), Tone::Placed)
            .mark_candidates(self.unsettled_digits(), Tone::Focus)
    }

    /// The possible digits of each cell in the symbols of the `line` form, with `-` for none.
    #[doc(hidden)]
    pub fn words(&self) -> impl Iterator<Item = String> {
        let word = |digits: &Digits| {
            digits.iter().map(|digit| if digit == 0 { '0' } else { char::from(symbol(digit)) }).collect::<String>()
        };
        self.possible().iter().map(word).map(|word| if word.is_empty() { "-".into() } else { word })
    }

    /// The [words](Self::words) in the rows of the canvas, and then a line for each group of extra cells.
    #[doc(hidden)]
    pub fn plain_grid(&self) -> String {
        let (geometry, words) = (&self.geometry, self.words().collect_vec());
        let width = words[..geometry.grid_cell_count()].iter().map(String::len).max().unwrap_or_default();
        let word = |row: usize, column: usize| {
            format!("{:width$}", geometry.index(Cell::new(row as u8, column as u8)).map_or("", |index| &words[index]))
        };
        let rows = (0..geometry.rows()).map(|row| (0..geometry.columns()).map(|column| word(row, column)).join(" "));
        let groups = geometry.groups().filter(|(group, _)| !group.is_working());
        let groups = groups.map(|(group, places)| format!("  {}: {}", group.name(), words[places].join(" ")));
        rows.chain(groups).map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    fn each_digit(&self, digits: &[Digits]) -> Vec<(Cell, u8)> {
        let cells = self.geometry.cells().zip(digits);
        cells.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit))).collect()
    }

    fn write_counts(&self, row: &mut Row<'_>) {
        let of_cell = |(cell, digits): (Cell, Digits)| digits.iter().flat_map(move |digit| self.count(cell, digit));
        if row.is_json() {
            let number = |count| match count {
                Count::Exactly(number) | Count::AtLeast(number) => Some(number),
                Count::Undecided(_) => None,
            };
            row.json("counts", &self.by_cell().map(|cell| of_cell(cell).map(number).collect_vec()).collect_vec());
        } else {
            let word = |counts: String| if counts.is_empty() { "-".into() } else { counts };
            row.names("counts", self.by_cell().map(|cell| word(of_cell(cell).join("/"))));
        }
        let is_exact = self.by_cell().flat_map(of_cell).all(|count| matches!(count, Count::Exactly(_)));
        row.number("exact", is_exact);
        row.digits("making_unique", &self.clues_making_unique());
    }
}

impl JobResult for Candidates {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "verdict", "candidates", "counts", "exact", "making_unique", "cross_checked",
        "finished", "unsettled", "reason", "error", "unread",
    ];

    fn add_to(&self, totals: &mut Totals) {
        add_verdict(self.verdict(), totals);
        totals.cross_checked += u64::from(self.is_cross_checked());
    }

    fn write(&self, _: &Puzzle, row: &mut Row<'_>) {
        row.text("verdict", self.verdict().name());
        if row.is_json() {
            row.json("candidates", &self.possible().iter().map(|digits| digits.iter().collect_vec()).collect_vec());
        } else {
            row.text("candidates", &self.words().join(" "));
        }
        if self.making_unique().is_some() {
            self.write_counts(row);
        }
        row.number("cross_checked", self.is_cross_checked());
        row.number("finished", self.limit().is_none());
        if let Some(limit) = self.limit() {
            row.digits("unsettled", &self.unsettled_digits());
            row.text("reason", &limit.to_string());
        }
    }
}
