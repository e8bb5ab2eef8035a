//! Everything that follows without a guess: the rules take turns, cheapest first, until none has more to say.

use super::agenda::Agenda;
use super::bits::bits;
use super::board::{Board, Contradiction};
use super::propagators::{Propagator, Scratch};
use super::sight::Sight;
use crate::search::Deadline;

/// A propagator's turn counts as its cells times those of the board, since large digits make for dearer turns.
const WORK_PER_LOOK_AT_THE_CLOCK: usize = 100_000;
/// An implied propagator is judged after this many turns.
const TURNS_ON_TRIAL: u64 = 300;
/// It is kept while it finds something at least once in this many turns.
const MOST_TURNS_PER_FIND: u64 = 10;
/// A contradiction is worth this many other finds.
const FINDS_PER_CONTRADICTION: u64 = 4;

/// For all the automata of a puzzle. It bounds their memory too.
const MOST_STEPS_TO_SHARPEN: usize = 2_000_000;

/// Why deduction ended early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Contradiction(Contradiction),
    OutOfTime,
}

impl From<Contradiction> for Stop {
    fn from(contradiction: Contradiction) -> Self {
        Self::Contradiction(contradiction)
    }
}

/// What a propagator has cost, and what it was good for.
#[derive(Clone, Copy, Default)]
struct Record {
    turns: u64,
    finds: u64,
}

pub(super) struct Deducer {
    pub propagators: Vec<Propagator>,
    /// The propagators from this one on are implied by those before it.
    first_implied: usize,
    records: Vec<Record>,
    agenda: Agenda,
    /// Room for the markups of any propagator.
    markups: Vec<u32>,
    scratch: Scratch,
}

impl Deducer {
    pub fn new(propagators: Vec<Propagator>, cell_count: usize) -> Self {
        let longest = propagators.iter().map(|propagator| propagator.cells.len()).fold(cell_count, usize::max);
        Self {
            first_implied: propagators.len(),
            records: vec![Record::default(); propagators.len()],
            agenda: Agenda::new(&propagators, cell_count),
            propagators,
            markups: vec![0; longest],
            scratch: Scratch::default(),
        }
    }

    /// None of them may name a cell twice.
    pub fn add_implied(&mut self, implied: impl IntoIterator<Item = Propagator>, cell_count: usize) {
        self.propagators.extend(implied);
        self.records.resize(self.propagators.len(), Record::default());
        self.agenda = Agenda::new(&self.propagators, cell_count);
    }

    /// Which cells of the propagator that failed last were the cause, as places in its list. Empty if it cannot tell.
    pub fn culprits(&self) -> &[usize] {
        &self.scratch.culprits
    }

    /// Makes the automata see that their cells differ. The markups must allow every solution.
    pub fn sharpen(&mut self, markups: &[u32], sight: &Sight, deadline: &Deadline) {
        let mut steps = MOST_STEPS_TO_SHARPEN;
        let propagators = self.propagators.iter_mut().take_while(|_| !deadline.passed());
        propagators.for_each(|propagator| propagator.sharpen(markups, sight, &mut steps));
        self.agenda = Agenda::new(&self.propagators, markups.len());
    }

    /// Gives up the implied propagators that have seldom had anything to say.
    pub fn retire_idle(&mut self) {
        for (index, &Record { turns, finds }) in self.records.iter().enumerate().skip(self.first_implied) {
            if turns > TURNS_ON_TRIAL.max(finds * MOST_TURNS_PER_FIND) {
                self.agenda.retire(index, &self.propagators[index].cells);
            }
        }
    }

    pub fn deduce(&mut self, board: &mut Board<'_>, deadline: &Deadline) -> Result<(), Stop> {
        let has_only_houses = self.propagators.is_empty() && board.layout.links.is_empty();
        loop {
            if has_only_houses {
                board.fill_singles()?;
            } else {
                self.run_propagators(board, deadline).inspect_err(|_| self.agenda.excuse_all())?;
            }
            if !(board.lock_candidates() || board.apply_preemptive_sets()?) {
                return Ok(());
            }
        }
    }

    fn run_propagators(&mut self, board: &mut Board<'_>, deadline: &Deadline) -> Result<(), Stop> {
        self.pass_on_changes(board)?;
        while let Some(index) = self.agenda.take_next() {
            self.records[index].turns += 1;
            let Some(has_found) = self.propagate(index, board) else {
                self.records[index].finds += FINDS_PER_CONTRADICTION;
                return Err(Contradiction::Propagator(index).into());
            };
            if has_found {
                self.records[index].finds += 1;
                // What it struck is seldom news to itself. It must check the cells that it filled, though.
                if !board.has_singles() {
                    board.take_changed(|cell| self.agenda.wake(cell))?;
                    self.agenda.excuse(index);
                }
                self.pass_on_changes(board)?;
            }
            if self.scratch.work > WORK_PER_LOOK_AT_THE_CLOCK {
                self.scratch.work = 0;
                if deadline.passed() {
                    return Err(Stop::OutOfTime);
                }
            }
        }
        Ok(())
    }

    /// Fills the singles, and tells each changed cell's related cells and propagators.
    fn pass_on_changes(&mut self, board: &mut Board<'_>) -> Result<(), Contradiction> {
        loop {
            if board.has_singles() {
                board.fill_singles()?;
            }
            let Some(cell) = board.next_changed() else { return Ok(()) };
            self.agenda.wake(cell);
            board.follow_links(cell)?;
        }
    }

    /// Returns whether it changed the board, or `None` if its rule cannot be met.
    #[inline]
    fn propagate(&mut self, index: usize, board: &mut Board<'_>) -> Option<bool> {
        let propagator = &self.propagators[index];
        let cells = &propagator.cells[..];
        self.scratch.work += cells.len() * board.layout.cell_count;
        let markups = &mut self.markups[..cells.len()];
        markups.iter_mut().zip(cells).for_each(|(markup, &cell)| *markup = board.markup(cell));
        self.scratch.needs.clear();
        self.scratch.culprits.clear();
        propagator.narrow(markups, &board.layout.sight, &mut self.scratch)?;
        let mut has_found = false;
        for (&cell, &markup) in cells.iter().zip(&*markups) {
            if board.keep(cell, markup) {
                if board.markup(cell) == 0 {
                    return None;
                }
                has_found = true;
            }
        }
        for need in &self.scratch.needs {
            for digit in bits(need.digits) {
                has_found |= board.require(digit, cells[need.among.clone()].iter().copied());
            }
        }
        Some(has_found)
    }
}
