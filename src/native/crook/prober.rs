//! Many searches in one puzzle, which share its set-up and what each learns about where to guess.

use super::bits::bits;
use super::board::Board;
use super::deducer::Stop;
use super::layout::Layout;
use super::lower::{lower, markup_of};
use super::search::{Bounds, FIRST_RESTART, Search};
use crate::puzzle::{Digits, Geometry, Grid, Puzzle};
use crate::search::{Answer, Deadline};

/// One search.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    /// Only solutions with this digit, at face value, in the cell at this place in board order count.
    pub assuming: Option<(usize, u8)>,
    /// It stops at this many solutions.
    pub limit: u64,
    /// It gives up after this many guesses.
    pub guesses: u64,
}

pub(crate) struct Prober<'a> {
    search: Search<'a>,
    /// All that is known without a guess; `None` if that is a contradiction.
    root: Option<Board<'a>>,
    deadline: &'a Deadline,
}

impl<'a> Prober<'a> {
    /// Lends a prober to `work`. `None` if time ran out before it was ready.
    pub fn with<T>(puzzle: &Puzzle, deadline: &Deadline, work: impl FnOnce(&mut Prober<'_>) -> T) -> Option<T> {
        let model = lower(puzzle, deadline)?;
        let layout = Layout::new(&model);
        let mut search = Search::new(puzzle, model, &layout, deadline)?;
        let root = match search.deduce(deadline) {
            Ok(()) => Some(search.board.clone()),
            Err(Stop::Contradiction(_)) => None,
            Err(Stop::OutOfTime) => return None,
        };
        Some(work(&mut Prober { search, root, deadline }))
    }

    /// The digits of a cell that are not yet known to be in no solution.
    pub fn open_digits(&self, cell: usize) -> Digits {
        let (markup, lowest) = (self.root.as_ref().map_or(0, |root| root.markup(cell)), self.geometry().lowest());
        if lowest == 1 { Digits::from_bits(markup) } else { bits(markup).map(|digit| digit as u8).collect() }
    }

    /// Steers later searches to solutions that have these digits, given for each cell.
    pub fn favour(&mut self, digits: impl Iterator<Item = Digits>) {
        self.search.guesser.favoured.clear();
        let geometry = self.geometry();
        self.search.guesser.favoured.extend(digits.map(|digits| markup_of(digits, geometry)));
    }

    fn geometry(&self) -> &'a Geometry {
        &self.search.board.layout.geometry
    }

    /// Shows each solution to `found`. The answer lists none. An assumption that has none is remembered.
    pub fn probe(&mut self, probe: Probe, mut found: impl FnMut(Grid)) -> Answer {
        let Some(root) = &self.root else { return Answer::default() };
        let bounds = Bounds { solutions: probe.limit, guesses: probe.guesses, first_restart: FIRST_RESTART };
        self.search.start_from(root);
        let assuming = probe.assuming.map(|(cell, digit)| (cell, markup_of(Digits::only(digit), self.geometry())));
        if let Some((cell, digit)) = assuming {
            self.search.board.keep(cell, digit);
            self.search.interchangeable &= !digit;
        }
        let answer = self.search.explore(bounds, self.deadline, |board| found(board.solution()));
        if let Some((cell, digit)) = assuming.filter(|_| answer.count == 0 && !answer.gave_up) {
            self.rule_out(cell, digit);
        }
        answer
    }

    fn rule_out(&mut self, cell: usize, digit: u32) {
        let Some(root) = &self.root else { return };
        self.search.start_from(root);
        self.search.board.keep(cell, !digit);
        match self.search.deduce(self.deadline) {
            Ok(()) => self.root = Some(self.search.board.clone()),
            Err(Stop::Contradiction(_)) => self.root = None,
            Err(Stop::OutOfTime) => {}
        }
    }
}
