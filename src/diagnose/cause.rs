//! Contradictions that can be seen without a search, and so can be said in a few words.
//!
//! Only units, pencil marks and cages are looked at. Further constraints can only take solutions away, so what is
//! found here holds under any rules.

use crate::check::units::units;
use crate::check::{Clash, Unit, clashes};
use crate::puzzle::{Cage, Cell, Digits, Geometry, Puzzle};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Clash(Clash),
    Unmarked(Cell, u8),
    NoCandidate(Cell),
    NoPlace(u8, Unit),
    Sum(Unit, u32),
}

impl Cause {
    /// Whether the words already name every given behind it.
    pub fn names_its_givens(self) -> bool {
        matches!(self, Self::Clash(_) | Self::Unmarked(..))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash(clash) => clash.fmt(f),
            Self::Unmarked(cell, digit) => write!(f, "{digit} at {cell} is not among that cell's pencil marks"),
            Self::NoCandidate(cell) => write!(f, "{cell} has no candidate"),
            Self::NoPlace(digit, unit) => write!(f, "{digit} has no place in {unit}"),
            Self::Sum(cage, sum) => write!(f, "{cage} cannot add up to {sum}"),
        }
    }
}

/// The plainest contradiction in a puzzle, with givens that are enough to cause it, in row order.
pub(super) fn plain_cause(puzzle: &Puzzle) -> Option<(Cause, Vec<Cell>)> {
    if let Some(&clash) = clashes(puzzle).first() {
        return Some((Cause::Clash(clash), clash.cells().to_vec()));
    }
    let markup = Markup::new(puzzle);
    let (cause, mut givens) = markup
        .unmarked_given()
        .or_else(|| markup.impossible_sum())
        .or_else(|| markup.empty_cell())
        .or_else(|| markup.homeless_digit())?;
    givens.sort_unstable();
    givens.dedup();
    Some((cause, givens))
}

/// What the givens alone leave open in each cell.
struct Markup<'a> {
    puzzle: &'a Puzzle,
    geometry: Geometry,
    units: Vec<(Unit, Vec<Cell>)>,
    /// The digits given in the units of each cell.
    seen: Vec<Digits>,
}

impl<'a> Markup<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let (geometry, units) = (puzzle.geometry(), units(puzzle.rules()));
        let mut seen = vec![Digits::NONE; geometry.cell_count()];
        for (_, cells) in &units {
            let given: Digits = cells.iter().filter_map(|&cell| puzzle.givens().get(cell)).collect();
            cells.iter().filter_map(|&cell| geometry.index(cell)).for_each(|index| seen[index] = seen[index] | given);
        }
        Self { puzzle, geometry, units, seen }
    }

    fn index(&self, cell: Cell) -> usize {
        self.geometry.index(cell).expect("the cell is on the board")
    }

    fn given(&self, cell: Cell) -> Option<u8> {
        self.puzzle.givens().get(cell)
    }

    fn marks(&self, cell: Cell) -> Digits {
        self.puzzle.rules().marks().map_or_else(|| self.geometry.digit_set(), |marks| marks[self.index(cell)])
    }

    fn candidates(&self, cell: Cell) -> Digits {
        self.given(cell).map_or(self.marks(cell) - self.seen[self.index(cell)], Digits::only)
    }

    /// The givens that keep a digit out of a cell.
    fn blockers(&self, cell: Cell, digit: u8) -> impl Iterator<Item = Cell> {
        let peers = self.units.iter().filter(move |(_, cells)| cells.contains(&cell)).flat_map(|(_, cells)| cells);
        let same_digit = peers.copied().filter(move |&peer| self.given(peer) == Some(digit));
        same_digit.chain(self.given(cell).map(|_| cell))
    }

    /// Few givens that between them rule out all these candidates.
    fn blame(&self, candidates: impl Iterator<Item = (Cell, u8)>) -> Vec<Cell> {
        let marked = candidates.filter(|&(cell, digit)| self.marks(cell).contains(digit));
        let mut open: Vec<Vec<Cell>> = marked.map(|(cell, digit)| self.blockers(cell, digit).collect()).collect();
        let mut blamed = Vec::new();
        loop {
            let reach = |given: &Cell| open.iter().filter(|blockers| blockers.contains(given)).count();
            let Some(widest) = open.iter().flatten().copied().rev().max_by_key(reach) else { return blamed };
            open.retain(|blockers| !blockers.contains(&widest));
            blamed.push(widest);
        }
    }

    fn unmarked_given(&self) -> Option<(Cause, Vec<Cell>)> {
        let unmarked = |&(cell, digit): &(Cell, u8)| !self.marks(cell).contains(digit);
        let (cell, digit) = self.puzzle.givens().filled().find(unmarked)?;
        Some((Cause::Unmarked(cell, digit), vec![cell]))
    }

    fn empty_cell(&self) -> Option<(Cause, Vec<Cell>)> {
        let cell = self.geometry.cells().find(|&cell| self.candidates(cell).is_empty())?;
        Some((Cause::NoCandidate(cell), self.blame(self.geometry.digits().map(|digit| (cell, digit)))))
    }

    fn homeless_digit(&self) -> Option<(Cause, Vec<Cell>)> {
        self.units.iter().filter(|(_, cells)| cells.len() == self.geometry.digit_count()).find_map(|(unit, cells)| {
            let missing = cells.iter().fold(self.geometry.digit_set(), |rest, &cell| rest - self.candidates(cell));
            let digit = missing.iter().next()?;
            Some((Cause::NoPlace(digit, *unit), self.blame(cells.iter().map(|&cell| (cell, digit)))))
        })
    }

    fn impossible_sum(&self) -> Option<(Cause, Vec<Cell>)> {
        let cage = self.puzzle.rules().cages().find(|cage| !self.can_add_up(cage))?;
        let givens = cage.cells().iter().copied().filter(|&cell| self.given(cell).is_some());
        Some((Cause::Sum(Unit::Cage(cage.cells()[0]), cage.sum()), givens.collect()))
    }

    /// Whether some digits that are not given in the cage, one for each blank, make up its sum.
    fn can_add_up(&self, cage: &Cage) -> bool {
        let given: Digits = cage.cells().iter().filter_map(|&cell| self.given(cell)).collect();
        let blanks = cage.cells().len() - given.len();
        let most: usize = self.geometry.digits().map(usize::from).sum();
        // reachable[n][sum]: n different digits of those tried so far add up to that sum.
        let mut reachable = vec![vec![false; most + 1]; blanks + 1];
        reachable[0][given.iter().map(usize::from).sum::<usize>()] = true;
        for digit in (self.geometry.digit_set() - given).iter().map(usize::from) {
            for used in (0..blanks).rev() {
                (digit..=most).for_each(|sum| reachable[used + 1][sum] |= reachable[used][sum - digit]);
            }
        }
        reachable[blanks].get(cage.sum() as usize) == Some(&true)
    }
}
